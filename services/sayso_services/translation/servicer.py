from __future__ import annotations

import grpc

from sayso.audio import Samples
from sayso.errors import InputError
from sayso.limits import MAX_INSTRUCTION_CHARACTERS, at_most
from sayso.text.language_tags import primary_language
from sayso.v1 import common_pb2, translation_pb2_grpc
from sayso.v1 import translation_pb2 as pb
from sayso_services.models import wire
from sayso_services.models.worker import Batcher, ModelWorker, shared_worker
from sayso_services.serving.caller import Caller
from sayso_services.serving.context import ServiceContext
from sayso_services.translation.continuation import ContinuationTask
from sayso_services.translation.translator import ScoringTask, TranslationTask, Translator


class TranslationServicer(translation_pb2_grpc.TranslationServiceServicer):
    def __init__(self, worker: ModelWorker) -> None:
        translator = Translator(worker.model)
        self._model, self._recent = worker.model, translator.encoder
        self._translations = Batcher(worker, translator.translate)
        self._transcripts = Batcher(worker, translator.transcribe)
        self._continuations = Batcher(worker, translator.continue_from)
        self._scores = Batcher(worker, translator.score)
        self._frames = Batcher(worker, translator.frames)

    def Translate(self, request: pb.TranslateRequest, context: grpc.ServicerContext) -> pb.TranslateResponse:
        beam_size = _beam_size(request)
        language = primary_language(request.language)
        at_most(MAX_INSTRUCTION_CHARACTERS, request.instruction, "characters of an instruction")
        task = TranslationTask(
            self._samples(request.audio), language, beam_size, request.unprompted, request.instruction
        )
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
            self._samples(request.audio),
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
        transcript = Caller(context).wait_for(self._transcripts.submit(self._samples(request.audio)))
        return pb.TranscribeResponse(model=wire.pack_model(self._model), transcript=transcript)

    def Score(self, request: pb.ScoreRequest, context: grpc.ServicerContext) -> pb.ScoreResponse:
        task = ScoringTask(
            self._samples(request.audio),
            wire.unpack_hypothesis(request.hypothesis, self._model),
            wire.unpack_contrasts(request.contrasts),
        )
        log_probs = Caller(context).wait_for(self._scores.submit(task))
        return pb.ScoreResponse(
            model=wire.pack_model(self._model), preferences=wire.pack_preferences(log_probs)
        )

    def SumFrames(self, request: pb.SumFramesRequest, context: grpc.ServicerContext) -> pb.SumFramesResponse:
        frames = Caller(context).wait_for(self._frames.submit(self._samples(request.audio)))
        total = frames.double().sum(dim=0).tolist()
        return pb.SumFramesResponse(model=wire.pack_model(self._model), sum=total, frame_count=len(frames))

    def GetModel(self, request: pb.GetModelRequest, context: grpc.ServicerContext) -> pb.GetModelResponse:
        return pb.GetModelResponse(model=wire.pack_model(self._model))

    def _samples(self, audio: common_pb2.Audio) -> Samples:
        return (
            self._recent.samples(audio.sha256)
            if audio.sha256 and not audio.samples
            else wire.unpack_audio(audio)
        )


def _beam_size(request: pb.TranslateRequest | pb.ContinueRequest) -> int:
    beam_size = wire.unpack_beam_size(request.beam_size)
    if not 0 <= request.n_best <= beam_size:
        raise InputError(f"n-best must be from 1 to the beam size, {beam_size}, not {request.n_best}")
    return beam_size


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    servicer = TranslationServicer(shared_worker(shared, "translation"))
    translation_pb2_grpc.add_TranslationServiceServicer_to_server(servicer, server)
