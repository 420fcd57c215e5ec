"""One thread that runs a model, in the order that work arrives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from sayso.errors import InputError
from sayso_services.models.batch_size import BatchSize
from sayso_services.models.model import SpeechModel
from sayso_services.serving.line import Line

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_REQUESTS = {"cpu": 4, "cuda": 32}


class Worker(Line):
    def __init__(self, model: SpeechModel) -> None:
        super().__init__("model")
        self.model = model


class Batcher(Generic[Item, Result]):
    """Runs `work` on all the items that arrived while the worker was busy. No item waits for company."""

    def __init__(self, worker: Worker, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._worker = worker
        self._work = work
        self._size = BatchSize(_MAX_REQUESTS[worker.model.placement.device.type])

    @property
    def size(self) -> int:
        return self._size.items

    def submit(self, item: Item) -> Future[Result]:
        return self._worker.join(self, item)

    def answer(self, calls: Sequence[tuple[Item, Future[Result]]]) -> None:
        try:
            for batch, results in self._size.run(lambda some: self._work([item for item, _ in some]), calls):
                for (_, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
        except Exception as error:
            for item, future in calls:
                if future.done():
                    continue
                if isinstance(error, InputError) and len(calls) > 1:
                    self.answer([(item, future)])  # One caller's mistake must not fail the others.
                else:
                    future.set_exception(error)
