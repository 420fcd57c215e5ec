"""One thread that runs a model, in the order that work arrives."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from sayso.errors import InputError
from sayso_services.models.batch_size import BatchSize
from sayso_services.models.model import SpeechModel

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_REQUESTS = {"cpu": 4, "cuda": 32}


class Worker:
    def __init__(self, model: SpeechModel) -> None:
        self.model = model
        self.submit = ThreadPoolExecutor(max_workers=1, thread_name_prefix="model").submit


class Batcher(Generic[Item, Result]):
    """Runs `work` on all the items that arrived while the worker was busy. No item waits for company."""

    def __init__(self, worker: Worker, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._worker = worker
        self._work = work
        self._size = BatchSize(_MAX_REQUESTS[worker.model.placement.device.type])
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._lock = threading.Lock()

    def submit(self, item: Item) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            self._waiting.append((item, future))
        self._worker.submit(self._take)
        return future

    def _take(self) -> None:
        with self._lock:
            taken, self._waiting = self._waiting[: self._size.items], self._waiting[self._size.items :]
        self._answer([(item, future) for item, future in taken if future.set_running_or_notify_cancel()])

    def _answer(self, calls: Sequence[tuple[Item, Future[Result]]]) -> None:
        try:
            for batch, results in self._size.run(lambda some: self._work([item for item, _ in some]), calls):
                for (_, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
        except Exception as error:
            for item, future in calls:
                if future.done():
                    continue
                if isinstance(error, InputError) and len(calls) > 1:
                    self._answer([(item, future)])  # One caller's mistake must not fail the others.
                else:
                    future.set_exception(error)
