from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from functools import cache, partial

import grpc

from sayso.audio import Samples
from sayso.audio.pauses import is_silent
from sayso.errors import AudioError, InputError, ModelError, UnsupportedError
from sayso.limits import at_most, in_range
from sayso.results.audit import TimedWord
from sayso.results.explanation import (
    DEFAULT_CONTROL_TRIALS,
    MAX_CONTROL_TRIALS,
    MAX_MASKS,
    Method,
    Spectrogram,
)
from sayso.results.progress import Progress
from sayso.transport.audio_wire import METHODS, pack_explanation, pack_spectrogram
from sayso.v1 import attribution_pb2 as pb
from sayso.v1 import attribution_pb2_grpc
from sayso_services.attribution.aligner import Aligner
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps, advance
from sayso_services.models import interruption, wire
from sayso_services.models.worker import ModelWorker, shared_worker
from sayso_services.serving.caller import Caller
from sayso_services.serving.context import ServiceContext


class AttributionServicer(attribution_pb2_grpc.AttributionServiceServicer):
    def __init__(self, worker: ModelWorker, aligner: str) -> None:
        self._worker = worker
        self._aligner: Aligner | None = None
        self._no_aligner = ""
        try:
            self._aligner = Aligner(aligner, worker.model.placement.device)
        except (ModelError, OSError) as error:  # Everything but word scores works without one.
            self._no_aligner = str(error)

    def Explain(
        self, request: pb.ExplainRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.ExplainResponse]:
        model, caller = wire.pack_model(self._worker.model), Caller(context)
        take_step = partial(
            interruption.run_cancellable, caller.disconnected, advance, self._attribute(request)
        )
        while isinstance(step := caller.wait_for(self._worker.submit(take_step)), Progress):
            yield pb.ExplainResponse(model=model, progress=asdict(step))
        yield pb.ExplainResponse(model=model, attribution=step)

    def _attribute(self, request: pb.ExplainRequest) -> Steps[pb.Attribution]:
        model, samples = self._worker.model, wire.unpack_audio(request.audio)
        plan = _unpack_plan(request)
        at_most(wire.MAX_TEXT_CHARACTERS, request.transcript, "characters of transcript")
        if is_silent(samples):
            raise AudioError("no speech found; give audio in which someone speaks")
        hypothesis, contrasts = (
            wire.unpack_hypothesis(request.hypothesis, model),
            wire.unpack_contrasts(request.contrasts),
        )
        masked = MaskedModel(model, samples, hypothesis, contrasts, wire.unpack_beam_size(request.beam_size))

        failures = [self._no_aligner]

        @cache
        def align() -> list[TimedWord]:
            try:
                return self._align(samples, request.transcript)
            except InputError as error:
                failures.append(str(error))
                return []

        yield Progress("words", 0, 1)
        explanations = yield from explain(masked, plan, align)
        heard = masked.spectrogram
        return pb.Attribution(
            spectrogram=pack_spectrogram(
                Spectrogram(heard.log_mel.numpy(), tuple(heard.bin_hz), heard.frame_seconds)
            ),
            explanations=map(pack_explanation, explanations),
            alignment_failure=failures[-1],
        )

    def Align(self, request: pb.AlignRequest, context: grpc.ServicerContext) -> pb.AlignResponse:
        at_most(wire.MAX_TEXT_CHARACTERS, request.transcript, "characters of transcript")
        align = partial(self._align, wire.unpack_audio(request.audio), request.transcript)
        return pb.AlignResponse(words=map(asdict, Caller(context).wait_for(self._worker.submit(align))))

    def _align(self, samples: Samples, transcript: str) -> list[TimedWord]:
        if not self._aligner:
            raise UnsupportedError(self._no_aligner)
        if is_silent(samples):
            raise AudioError("no speech found; give audio in which someone speaks")
        return self._aligner.align(samples, transcript)


def _unpack_plan(request: pb.ExplainRequest) -> ExplainOptions:
    trials = request.control_trials or DEFAULT_CONTROL_TRIALS
    if not request.budget_seconds >= 0:
        raise InputError(f"the budget must be more than 0 seconds, not {request.budget_seconds}")
    return ExplainOptions(
        METHODS.unpack(request.method) or Method.FAST,
        request.seed,
        request.mask_count and in_range("number of masks", request.mask_count, 1, MAX_MASKS),
        request.budget_seconds,
        in_range("number of control trials", trials, 1, MAX_CONTROL_TRIALS),
        request.stepwise_control,
    )


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    servicer = AttributionServicer(shared_worker(shared, "attribution"), shared.deployment.aligner)
    attribution_pb2_grpc.add_AttributionServiceServicer_to_server(servicer, server)
