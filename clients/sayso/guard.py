"""Corrects what a language model says, as it streams, turn after turn."""

from __future__ import annotations

import inspect
import logging
from collections.abc import AsyncIterable, AsyncIterator, Callable, Sequence
from typing import Any, Generic, TypeVar

from sayso.answers import NOT_CHECKED, AnswerCheck, AnswerStream, Report
from sayso.async_client import AsyncClient
from sayso.cast.declarations import Declarations
from sayso.text.language_tags import primary_language

Item = TypeVar("Item")

_LOG = logging.getLogger("sayso")


def warn_if_unsure(report: Report) -> None:
    """Logs none of the text."""
    if report.outcome == NOT_CHECKED:
        _LOG.warning("Sayso did not check all of an answer (%s).", report.status)
    elif report.needs_review:
        _LOG.warning("An answer needs review. Pass on_report to see its doubts.")


class Guard:
    """Turns deltas into corrected deltas. If the services fail, the text passes, and the report says so.

    Args:
        to: The answers' language.
        on_report: Called with each turn's `Report`, when that turn ends. It may be a coroutine function.
        check_seconds: Text whose check takes longer passes unchecked. By default a turn waits.
        declared: `speaker`, `addressee`, `we`, `listeners` and `people`, as `check_file` takes them.
    """

    def __init__(
        self,
        client: AsyncClient,
        to: str,
        *,
        neutral_style: str | None = None,
        on_report: Callable[[Report], object] = warn_if_unsure,
        check_seconds: float | None = None,
        **declared: Any,
    ) -> None:
        self._client, self._language, self._neutral_style = client, primary_language(to), neutral_style
        self._on_report, self._seconds, self._declared = on_report, check_seconds, declared
        self._declarations = Declarations.parse(**declared)

    def declare(self, **declared: Any) -> None:
        """From the next turn on. What is not named stays, and None withdraws a declaration."""
        self._declarations = Declarations.parse(**self._declared | declared)
        self._declared |= declared

    async def preload(self) -> None:
        """So that the first turn does not wait, and a wrong language or address fails now."""
        await self._client.preload(self._language)
        await self._client.check_many([], self._language, neutral_style=self._neutral_style)

    def turn(self, *, source: str | None = None, messages: Sequence[Any] = ()) -> Turn:
        """For deltas that are pushed. The English is `source`, or is read from a chat's `messages`."""
        check = AnswerCheck(
            self._client,
            self._language,
            self._declarations,
            neutral_style=self._neutral_style,
            source=source,
            seconds=self._seconds,
        )
        if messages:
            check.read_request({"messages": list(messages)})
        return Turn(check, self._on_report)

    async def correct(
        self, deltas: AsyncIterable[str], *, source: str | None = None, messages: Sequence[Any] = ()
    ) -> AsyncIterator[str]:
        """One turn. If `deltas` fails, what it had given comes out before its error does."""
        turn, stream = self.turn(source=source, messages=messages), UntilFailure(deltas)
        async for delta in stream:
            if text := await turn.add(delta):
                yield text
        if text := await turn.finish():
            yield text
        stream.raise_failure()


class UntilFailure(Generic[Item]):
    """A model's stream that ends where it fails, so that the text that is held can be sent first."""

    def __init__(self, items: AsyncIterable[Item]) -> None:
        self._items = items
        self._failure: Exception | None = None

    async def __aiter__(self) -> AsyncIterator[Item]:
        try:
            async for item in self._items:
                yield item
        except Exception as error:
            self._failure = error

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure


class Turn:
    """What `add` and `finish` return adds up to the corrected answer."""

    def __init__(self, check: AnswerCheck, on_report: Callable[[Report], object]) -> None:
        self._check, self._on_report, self._text = check, on_report, AnswerStream(check)

    async def add(self, delta: str) -> str:
        return await self._text.add(delta)

    async def finish(self) -> str:
        if not self._text.received:  # The model only called a tool.
            return ""
        rest = await self._text.finish()
        try:
            if inspect.isawaitable(result := self._on_report(self._check.finish())):
                await result
        except Exception:  # The rest of the answer must still be said.
            _LOG.exception("on_report failed.")
        return rest
