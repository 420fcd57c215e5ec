"""A real server in this process, so that its model's passes can be counted."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

import grpc
import pytest

from sayso.v1 import attribution_pb2 as pb
from sayso.v1 import attribution_pb2_grpc
from sayso_services.attribution.servicer import AttributionServicer
from sayso_services.models.backends import load_model
from sayso_services.models.placement import Placement
from sayso_services.models.worker import ModelWorker
from testkit.messages import VALID


class Watched(AttributionServicer):
    """Has its caller leave during a given pass of the encoder or the decoder."""

    def __init__(self, folder):
        model = load_model(str(folder), Placement.parse("cpu"))
        self.worker, self.passes, self.leave_at, self.call = ModelWorker(model), 0, None, Future()
        super().__init__(self.worker, aligner=str(folder))
        decoder = model.decoder
        model.encode = self._counted(model.encode)
        model.decoder = lambda *arguments: self._counted(decoder(*arguments))

    def Explain(self, request, context):
        self.context = context
        return super().Explain(request, context)

    def _counted(self, network):
        def run(*arguments):
            self.passes += 1
            if self.passes == self.leave_at:
                self.context.add_callback((noticed := threading.Event()).set)
                self.call.result().cancel()
                assert noticed.wait(60)
            return network(*arguments)

        return run


@pytest.mark.parametrize("method", [pb.METHOD_FAST, pb.METHOD_REFERENCE])
def test_whenever_its_caller_leaves_an_attribution_makes_no_further_pass(cue_model, method):
    servicer, server = Watched(cue_model), grpc.server(ThreadPoolExecutor(4))
    attribution_pb2_grpc.add_AttributionServiceServicer_to_server(servicer, server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    request = pb.ExplainRequest(**VALID["AttributionService/Explain"] | {"method": method, "mask_count": 3})
    with grpc.insecure_channel(address) as channel:
        explain = attribution_pb2_grpc.AttributionServiceStub(channel).Explain
        assert list(explain(request))[-1].attribution.explanations
        assert servicer.passes > 12
        for leave_at in range(1, servicer.passes):
            servicer.passes, servicer.leave_at, servicer.call = 0, leave_at, Future()
            servicer.call.set_result(call := explain(request))
            assert call.code() is grpc.StatusCode.CANCELLED
            for _ in range(2):  # Its next step, were there one, would be in line by the second turn.
                servicer.worker.submit(int).result()
            assert servicer.passes == leave_at
    server.stop(0).wait()
