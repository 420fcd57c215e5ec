from __future__ import annotations

import grpc

from sayso.errors import InputError, UnsupportedError
from sayso.limits import at_most
from sayso.text.language_tags import primary_language
from sayso.v1 import translation_pb2 as pb
from sayso.v1 import translation_pb2_grpc
from sayso_services.models import wire
from sayso_services.models.worker import Batcher, ModelWorker, shared_worker
from sayso_services.serving.caller import Caller
from sayso_services.serving.context import ServiceContext
from sayso_services.translation.continuation import ContinuationTask
from sayso_services.translation.translator import ScoringTask, TranslationTask, Translator


class TranslationServicer(translation_pb2_grpc.TranslationServiceServicer):
    def __init__(self, worker: ModelWorker) -> None:
        translator = Translator(worker.model)
        self._model = worker.model
        self._translations = Batcher(worker, translator.translate)
        self._continuations = Batcher(worker, translator.continue_from)
        self._scores = Batcher(worker, translator.score)
        self._frames = Batcher(worker, translator.frames)

    def Translate(self, request: pb.TranslateRequest, context: grpc.ServicerContext) -> pb.TranslateResponse:
        beam_size = _beam_size(request)
        language = primary_language(request.language)
        task = TranslationTask(wire.unpack_audio(request.audio), language, beam_size, request.unprompted)
        translation = Caller(context).wait_for(self._translations.submit(task))
        outcome = pb.OUTCOME_WRONG_LANGUAGE if translation.wrong_language else pb.OUTCOME_TRANSLATED
        return pb.TranslateResponse(
            model=wire.pack_model(self._model),
            outcome=outcome if translation.hypotheses else pb.OUTCOME_NO_SPEECH,
            hypotheses=map(wire.pack_hypothesis, translation.hypotheses[: request.n_best or 1]),
            no_speech_probability=translation.no_speech_probability,
        )

    def Continue(self, request: pb.ContinueRequest, context: grpc.ServicerContext) -> pb.ContinueResponse:
        at_most(wire.MAX_TEXT_CHARACTERS, request.opening, "characters of an opening")
        if not 0 <= request.ilm_weight <= 1:
            raise InputError(f"the ILM's weight must be from 0 to 1, not {request.ilm_weight}")
        task = ContinuationTask(
            wire.unpack_audio(request.audio),
            wire.unpack_hypothesis(request.hypothesis, self._model),
            request.opening,
            _beam_size(request),
            request.ilm_weight,
            list(request.ilm_frame) or None,
        )
        hypotheses = Caller(context).wait_for(self._continuations.submit(task))[: request.n_best or 1]
        return pb.ContinueResponse(
            model=wire.pack_model(self._model), hypotheses=map(wire.pack_hypothesis, hypotheses)
        )

    def Transcribe(
        self, request: pb.TranscribeRequest, context: grpc.ServicerContext
    ) -> pb.TranscribeResponse:
        if "en" not in (self._model.languages or ()):
            raise UnsupportedError(
                f"{self._model.checkpoint.name} only translates; give the transcript if you have it"
            )
        task = TranslationTask(wire.unpack_audio(request.audio), "en")
        hypotheses = Caller(context).wait_for(self._translations.submit(task)).hypotheses
        transcript = hypotheses[0].text if hypotheses else ""
        return pb.TranscribeResponse(model=wire.pack_model(self._model), transcript=transcript)

    def Score(self, request: pb.ScoreRequest, context: grpc.ServicerContext) -> pb.ScoreResponse:
        task = ScoringTask(
            wire.unpack_audio(request.audio),
            wire.unpack_hypothesis(request.hypothesis, self._model),
            wire.unpack_contrasts(request.contrasts),
        )
        log_probs = Caller(context).wait_for(self._scores.submit(task))
        return pb.ScoreResponse(
            model=wire.pack_model(self._model), preferences=wire.pack_preferences(log_probs)
        )

    def SumFrames(self, request: pb.SumFramesRequest, context: grpc.ServicerContext) -> pb.SumFramesResponse:
        frames = Caller(context).wait_for(self._frames.submit(wire.unpack_audio(request.audio)))
        total = frames.double().sum(dim=0).tolist()
        return pb.SumFramesResponse(model=wire.pack_model(self._model), sum=total, frame_count=len(frames))

    def GetModel(self, request: pb.GetModelRequest, context: grpc.ServicerContext) -> pb.GetModelResponse:
        return pb.GetModelResponse(model=wire.pack_model(self._model))


def _beam_size(request: pb.TranslateRequest | pb.ContinueRequest) -> int:
    beam_size = wire.unpack_beam_size(request.beam_size)
    if not 0 <= request.n_best <= beam_size:
        raise InputError(f"n-best must be from 1 to the beam size, {beam_size}, not {request.n_best}")
    return beam_size


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    servicer = TranslationServicer(shared_worker(shared, "translation"))
    translation_pb2_grpc.add_TranslationServiceServicer_to_server(servicer, server)
