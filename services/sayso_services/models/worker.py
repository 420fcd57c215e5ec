"""One thread that runs a model, in the order that work arrives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from sayso.errors import InputError
from sayso.transport.deployment import MODEL_SERVICES
from sayso_services.models.backends import load_model
from sayso_services.models.batch_size import BatchSize
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.serving.context import ServiceContext
from sayso_services.serving.work_queue import WorkQueue

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_REQUESTS = {"cpu": 4, "cuda": 32}


class ModelWorker(WorkQueue):
    def __init__(self, model: SpeechModel) -> None:
        super().__init__("model")
        self.model = model


def shared_worker(shared: ServiceContext, service: str) -> ModelWorker:
    """The worker for a service's model. Services with the same device and dtype share one copy."""
    deployment = shared.deployment

    def placement_of(name: str) -> Placement:
        return Placement.parse(deployment.devices.get(name, "auto"), deployment.dtypes.get(name, "float32"))

    placement = placement_of(service)
    if placement not in shared.workers:
        with_encoder = any(
            name in MODEL_SERVICES and name != "ilm" and placement_of(name) == placement
            for name in deployment.services or MODEL_SERVICES
        )
        model = load_model(
            deployment.model,
            placement,
            with_encoder=with_encoder,
            user_dir=deployment.user_dir,
            text_model=deployment.text_model,
        )
        shared.workers[placement] = ModelWorker(model)
    worker: ModelWorker = shared.workers[placement]
    return worker


class Batcher(Generic[Item, Result]):
    """Runs `work` on all the items that arrived while the worker was busy. It never waits to fill a batch."""

    def __init__(self, worker: ModelWorker, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._worker = worker
        self._work = work
        self._size = BatchSize(_MAX_REQUESTS[worker.model.placement.device.type])

    @property
    def size(self) -> int:
        return self._size.items

    def submit(self, item: Item) -> Future[Result]:
        return self._worker.submit_to_batch(self, item)

    def run_batch(self, calls: Sequence[tuple[Item, Future[Result]]]) -> None:
        try:
            for batch, results in self._size.run(lambda some: self._work([item for item, _ in some]), calls):
                for (_, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
        except Exception as error:
            for item, future in calls:
                if future.done():
                    continue
                if isinstance(error, InputError) and len(calls) > 1:
                    self.run_batch([(item, future)])  # One caller's mistake must not fail the others.
                else:
                    future.set_exception(error)
