"""Sends checks that arrive together to the grammar service in one call, which costs far less than many."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from opentelemetry import trace

from sayso.errors import InputError
from sayso.results.check import Check, Row
from sayso.transport.connection import Deadline
from sayso.workflows.check.runner import CheckRunner

_LONGEST_WAIT_SECONDS = 0.005
_MOST_ROWS = 64
_LONGEST_ROW = 2_000
"""A longer one would keep the others waiting, and so goes alone."""


@dataclass
class _Batch:
    runner: CheckRunner
    rows: list[Row] = field(default_factory=list)
    results: list[asyncio.Future[Check]] = field(default_factory=list)
    timer: asyncio.Handle | None = None


class CheckBatcher:
    """A check that finds the service idle leaves at once. Otherwise it waits for others, 5 ms at most.

    It serves one event loop.
    """

    def __init__(self) -> None:
        self._waiting: dict[Hashable, _Batch] = {}
        self._calls: set[asyncio.Task[None]] = set()

    async def check(self, runner: CheckRunner, rows: Sequence[Row], timeout: float | None) -> list[Check]:
        deadline = await runner.connection.start_deadline("grammar", timeout)
        is_short = len(rows) == 1 and len(rows[0].translation) + len(rows[0].source or "") <= _LONGEST_ROW
        # A call has one trace and one deadline, so a check that has either goes alone.
        if (
            not is_short
            or timeout is not None
            or trace.get_current_span().get_span_context().trace_flags.sampled
        ):
            return await runner.check(rows, deadline)
        loop, key = asyncio.get_running_loop(), _options_of(runner)
        if not (batch := self._waiting.get(key)):
            batch = self._waiting[key] = _Batch(runner)
            batch.timer = (
                loop.call_later(_LONGEST_WAIT_SECONDS, self._send, key)
                if self._calls
                else loop.call_soon(self._send, key)
            )
        batch.rows.append(rows[0])
        batch.results.append(result := loop.create_future())
        if len(batch.rows) == _MOST_ROWS:
            self._send(key)
        return [await result]

    def _send(self, key: Hashable) -> None:
        batch = self._waiting.pop(key)
        assert batch.timer
        batch.timer.cancel()
        call = contextvars.Context().run(asyncio.create_task, _answer(batch))
        self._calls.add(call)
        call.add_done_callback(self._on_answer)

        def cancel_if_unwanted(result: asyncio.Future[Check]) -> None:
            if result.cancelled() and all(each.done() for each in batch.results):
                call.cancel()

        for result in batch.results:
            result.add_done_callback(cancel_if_unwanted)

    def _on_answer(self, call: asyncio.Task[None]) -> None:
        self._calls.discard(call)
        if not self._calls:
            for key in list(self._waiting):
                self._send(key)


async def _answer(batch: _Batch) -> None:
    try:
        checks = await batch.runner.check(batch.rows, Deadline(None))
    except Exception as error:
        if isinstance(error, InputError) and len(batch.rows) > 1:  # One caller's fault is not the others'.
            for row, result in zip(batch.rows, batch.results, strict=True):
                await _answer(_Batch(batch.runner, [row], [result]))
        for result in batch.results:
            if not result.done():
                result.set_exception(error)
    else:
        for result, check in zip(batch.results, checks, strict=True):
            if not result.done():
                result.set_result(check)


def _options_of(runner: CheckRunner) -> Hashable:
    people = None if runner.people is None else tuple(runner.people.items())
    return (
        runner.language,
        runner.neutral_style,
        runner.explain,
        tuple(runner.pairs),
        people,
        tuple(runner.defaults.items()),
    )
