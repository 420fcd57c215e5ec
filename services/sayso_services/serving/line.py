"""One thread, and the work that waits for it in order. Waiting calls sleep, so a full service stays alert."""

from __future__ import annotations

import itertools
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol, TypeVar

from sayso_services.serving import metrics

Result = TypeVar("Result")

_LINES: weakref.WeakSet[Line] = weakref.WeakSet()


class Party(Protocol):
    """A kind of work whose waiting items are served together."""

    @property
    def size(self) -> int:
        """The most items at once."""

    def answer(self, calls: Sequence[tuple[Any, Future[Any]]]) -> None:
        """Settle each item's future, and raise nothing."""


class _Place(NamedTuple):
    party: Party
    item: Any
    since: float


class _Alone:
    size = 1

    def answer(self, calls: Sequence[tuple[Callable[[], Any], Future[Any]]]) -> None:
        for work, future in calls:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)


class Line:
    """Work that is cancelled leaves at once, so the line is never longer than the calls in hand."""

    def __init__(self, name: str) -> None:
        self._length, self._waits = metrics.QUEUE_LENGTH.labels(name), metrics.QUEUE_SECONDS.labels(name)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._waiting: dict[Future[Any], _Place] = {}
        self._lock = threading.Lock()
        self.busy_since: float | None = None
        _LINES.add(self)

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        return self.join(_Alone(), lambda: work(*arguments))

    def join(self, party: Party, item: object) -> Future[Any]:
        future: Future[Any] = Future()
        future.add_done_callback(self._leave)
        with self._lock:
            self._waiting[future] = _Place(party, item, time.monotonic())
            self._length.inc()
            if self.busy_since is None:
                self.busy_since = time.monotonic()
                self._thread.submit(self._serve)
        return future

    def _leave(self, future: Future[Any]) -> None:
        with self._lock:
            if self._waiting.pop(future, None):
                self._length.dec()

    def _serve(self) -> None:
        while taken := self._take():
            calls = [(place.item, future) for future, place in taken if future.set_running_or_notify_cancel()]
            taken[0][1].party.answer(calls)

    def _take(self) -> list[tuple[Future[Any], _Place]]:
        """The first in line, and those of its party who fit with it."""
        with self._lock:
            if not self._waiting:
                self.busy_since = None
                return []
            self.busy_since, party = time.monotonic(), next(iter(self._waiting.values())).party
            own = ((future, place) for future, place in self._waiting.items() if place.party is party)
            taken = list(itertools.islice(own, party.size))
            for future, place in taken:
                del self._waiting[future]
                self._length.dec()
                self._waits.observe(self.busy_since - place.since)
            return taken


def longest_step_seconds() -> float:
    """How long any line of this process has been at its present piece of work."""
    now = time.monotonic()
    return max((now - (line.busy_since or now) for line in list(_LINES)), default=0)
