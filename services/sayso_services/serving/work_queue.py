"""A FIFO queue with one worker thread. Waiting calls sleep, so a full service still responds."""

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

_QUEUES: weakref.WeakSet[WorkQueue] = weakref.WeakSet()


class BatchHandler(Protocol):
    """A kind of work whose waiting items can be run as one batch."""

    @property
    def size(self) -> int:
        """The most items at once."""

    def run_batch(self, calls: Sequence[tuple[Any, Future[Any]]]) -> None:
        """Resolve each item's future, and raise nothing."""


class _Entry(NamedTuple):
    handler: BatchHandler
    item: Any
    since: float


class _SingleTask:
    size = 1

    def run_batch(self, calls: Sequence[tuple[Callable[[], Any], Future[Any]]]) -> None:
        for work, future in calls:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)


class WorkQueue:
    """Cancelled work is removed at once, so the queue is never longer than the number of calls in flight."""

    def __init__(self, name: str) -> None:
        self._length, self._waits = metrics.QUEUE_LENGTH.labels(name), metrics.QUEUE_SECONDS.labels(name)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._waiting: dict[Future[Any], _Entry] = {}
        self._lock = threading.Lock()
        self.busy_since: float | None = None
        _QUEUES.add(self)

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        return self.submit_to_batch(_SingleTask(), lambda: work(*arguments))

    def submit_to_batch(self, handler: BatchHandler, item: object) -> Future[Any]:
        future: Future[Any] = Future()
        future.add_done_callback(self._remove)
        with self._lock:
            self._waiting[future] = _Entry(handler, item, time.monotonic())
            self._length.inc()
            if self.busy_since is None:
                self.busy_since = time.monotonic()
                self._thread.submit(self._run)
        return future

    def _remove(self, future: Future[Any]) -> None:
        with self._lock:
            if self._waiting.pop(future, None):
                self._length.dec()

    def _run(self) -> None:
        while taken := self._take():
            calls = [(entry.item, future) for future, entry in taken if future.set_running_or_notify_cancel()]
            taken[0][1].handler.run_batch(calls)

    def _take(self) -> list[tuple[Future[Any], _Entry]]:
        """The oldest item, with as many items of the same handler as fit in a batch."""
        with self._lock:
            if not self._waiting:
                self.busy_since = None
                return []
            self.busy_since, handler = time.monotonic(), next(iter(self._waiting.values())).handler
            own = ((future, entry) for future, entry in self._waiting.items() if entry.handler is handler)
            taken = list(itertools.islice(own, handler.size))
            for future, entry in taken:
                del self._waiting[future]
                self._length.dec()
                self._waits.observe(self.busy_since - entry.since)
            return taken


def longest_step_seconds() -> float:
    """The longest time that any queue of this process has spent on its current batch."""
    now = time.monotonic()
    return max((now - (queue.busy_since or now) for queue in list(_QUEUES)), default=0)
