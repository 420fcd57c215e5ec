from __future__ import annotations

from functools import partial

import grpc

from sayso.errors import InputError
from sayso.v1 import ilm_pb2 as pb
from sayso.v1 import ilm_pb2_grpc
from sayso_services.ilm.estimate import IlmTask, estimate
from sayso_services.models import wire
from sayso_services.models.worker import Batcher, ModelWorker, shared_worker
from sayso_services.serving.caller import Caller
from sayso_services.serving.context import ServiceContext


class IlmServicer(ilm_pb2_grpc.IlmServiceServicer):
    def __init__(self, worker: ModelWorker) -> None:
        self._model = worker.model
        self._estimates = Batcher(worker, partial(estimate, worker.model))

    def Estimate(self, request: pb.EstimateRequest, context: grpc.ServicerContext) -> pb.EstimateResponse:
        model, mean = (
            wire.pack_model(self._model),
            request.mean_frame if request.HasField("mean_frame") else None,
        )
        if mean and mean.model.revision != model.revision:
            raise InputError(
                f"the mean frame was computed with other weights than those of {model.name}; "
                "make one for this model with `sayso mean-frame`"
            )
        task = IlmTask(
            wire.unpack_hypothesis(request.hypothesis, self._model),
            wire.unpack_contrasts(request.contrasts),
            list(mean.values) if mean else None,
        )
        log_probs = Caller(context).wait_for(self._estimates.submit(task))
        return pb.EstimateResponse(model=model, preferences=wire.pack_preferences(log_probs))


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    ilm_pb2_grpc.add_IlmServiceServicer_to_server(IlmServicer(shared_worker(shared, "ilm")), server)
