"""A model under audit whose weights the translation, ILM and attribution services have loaded."""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from sayso.audio import Samples
from sayso.audio.resynthesis import resynthesise
from sayso.errors import AudioError, InputError, SaysoError
from sayso.results.audit import Architecture, Model, TimedWord
from sayso.results.explanation import DEFAULT_CONTROL_TRIALS, Explanation, sigmoid
from sayso.results.finding import Verdict
from sayso.results.progress import Progress
from sayso.results.term import Inflection, Term
from sayso.results.voice import CHANGES, VoiceProbe
from sayso.transport import rpcs
from sayso.transport.audio_wire import (
    METHODS,
    pack_audio,
    pack_digest,
    unpack_explanation,
    unpack_spectrogram,
)
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import optional_field, unpack_flat
from sayso.v1 import attribution_pb2, common_pb2, ilm_pb2, translation_pb2
from sayso.workflows.audit.options import AuditOptions
from sayso.workflows.audit.preferences import contrast, log_odds, require_same_model
from sayso.workflows.audit.system import LogOdds, SpeechSystem
from sayso.workflows.audit.translated import TranslatedSegment
from sayso.workflows.check.runner import Settings, signature

Response = TypeVar(
    "Response",
    translation_pb2.ContinueResponse,
    translation_pb2.TranscribeResponse,
    translation_pb2.ScoreResponse,
)

_VERDICTS = {
    translation_pb2.OUTCOME_NO_SPEECH: Verdict.NO_SPEECH,
    translation_pb2.OUTCOME_WRONG_LANGUAGE: Verdict.WRONG_LANGUAGE,
}


@dataclass(frozen=True)
class ServedModel(SpeechSystem):
    connection: Connection
    language: str
    options: AuditOptions
    stepwise_control: bool = False
    """Whether each random control goes through every step of the flip test."""

    async def start(self) -> None:
        await self.connection.open("translation")
        options = self.options
        aligns = options.word_times or (options.causes and options.method)
        for service in ["prevalence", "ilm"] * options.causes + ["attribution"] * bool(aligns):
            with contextlib.suppress(SaysoError):  # The audit reports this later, if it needs the service.
                await self.connection.open(service)

    async def translate(self, samples: Samples, deadline: Deadline) -> TranslatedSegment:
        options = self.options
        request = translation_pb2.TranslateRequest(
            audio=pack_audio(samples),
            language=self.language,
            beam_size=options.beam_size,
            n_best=options.n_best,
            unprompted=options.unprompted,
            instruction=options.instruction,
        )
        response = await self.connection.call(rpcs.TRANSLATE, request, deadline)
        model = unpack_flat(Model, response.model)
        if options.mean_frame and options.mean_frame.model.revision != model.revision:
            raise InputError(
                f"the mean frame is that of {options.mean_frame.model}, not of {model}; "
                "make one for this model with `sayso mean-frame`"
            )
        verdict, no_speech = (
            _VERDICTS.get(response.outcome),
            optional_field(response, "no_speech_probability"),
        )
        return TranslatedSegment(samples, deadline, model, response.hypotheses, verdict, no_speech)

    async def continue_from(
        self, segment: TranslatedSegment, opening: str
    ) -> Sequence[common_pb2.Hypothesis]:
        options = self.options
        request = translation_pb2.ContinueRequest(
            hypothesis=segment.best,
            opening=opening,
            beam_size=options.beam_size,
            n_best=options.n_best,
            ilm_weight=options.ilm_weight,
            ilm_frame=options.mean_frame.values if options.mean_frame else (),
        )
        return (await self._call_again(rpcs.CONTINUE, request, segment)).hypotheses

    async def transcribe(self, segment: TranslatedSegment) -> str:
        return (
            await self._call_again(rpcs.TRANSCRIBE, translation_pb2.TranscribeRequest(), segment)
        ).transcript

    async def time_words(self, segment: TranslatedSegment) -> tuple[TimedWord, ...]:
        request = attribution_pb2.AlignRequest(
            audio=pack_audio(segment.samples), transcript=segment.transcript
        )
        response = await self.connection.call(rpcs.ALIGN, request, segment.deadline)
        return tuple(unpack_flat(TimedWord, each) for each in response.words)

    async def score(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        request = translation_pb2.ScoreRequest(hypothesis=segment.best, contrasts=map(contrast, spans))
        return log_odds(spans, (await self._call_again(rpcs.SCORE, request, segment)).preferences)

    async def _call_again(
        self, rpc: rpcs.SingleResponseRpc[Any, Response], request: Any, segment: TranslatedSegment
    ) -> Response:
        """Names the samples by their digest. A replica that has not just translated them needs them whole."""
        request.audio.CopyFrom((pack_digest if segment.is_remembered else pack_audio)(segment.samples))
        try:
            response = await self.connection.call(rpc, request, segment.deadline)
        except AudioError:
            if not segment.is_remembered:
                raise
            segment.is_remembered = False
            return await self._call_again(rpc, request, segment)
        require_same_model(segment.model, response.model, "translation")
        return response

    async def estimate_ilm(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        mean = self.options.mean_frame
        request = ilm_pb2.EstimateRequest(
            hypothesis=segment.best,
            contrasts=map(contrast, spans),
            mean_frame=ilm_pb2.MeanFrame(model=asdict(mean.model), values=mean.values) if mean else None,
        )
        response = await self.connection.call(rpcs.ESTIMATE, request, segment.deadline)
        require_same_model(segment.model, response.model, "ilm")
        return log_odds(spans, response.preferences)

    async def attribute(self, segment: TranslatedSegment, terms: Sequence[Term]) -> dict[Term, Explanation]:
        options = self.options
        if not options.method or not terms:
            return {}
        request = attribution_pb2.ExplainRequest(
            audio=pack_audio(segment.samples),
            hypothesis=segment.best,
            contrasts=map(contrast, terms),
            method=METHODS.pack(options.method),
            transcript=segment.transcript,
            seed=options.seed,
            mask_count=options.mask_count,
            beam_size=options.beam_size,
            budget_seconds=options.budget_seconds,
            control_trials=options.control_trials,
            stepwise_control=self.stepwise_control,
        )
        explanations: dict[Term, Explanation] = {}
        async with contextlib.aclosing(
            self.connection.stream(rpcs.EXPLAIN, request, segment.deadline)
        ) as stream:
            async for response in stream:
                require_same_model(segment.model, response.model, "attribution")
                if response.HasField("progress"):
                    options.report_progress(unpack_flat(Progress, response.progress))
                    continue
                result = response.attribution
                segment.spectrogram = unpack_spectrogram(result.spectrogram)
                explanations.update(zip(terms, map(unpack_explanation, result.explanations), strict=True))
                if result.alignment_failure:
                    segment.missing["word scores"] = result.alignment_failure
        return explanations

    async def probe_voice(self, segment: TranslatedSegment, terms: Sequence[Term]) -> dict[Term, VoiceProbe]:
        scores = {}
        for done, change in enumerate(CHANGES):
            self.options.report_progress(Progress("voice probe", done, len(CHANGES)))
            changed = await asyncio.to_thread(resynthesise, segment.samples, change)
            scores[change] = await self.score(replace(segment, samples=changed, is_remembered=False), terms)
        return {
            term: VoiceProbe.of({change: sigmoid(odds[term]) for change, odds in scores.items()})
            for term in terms
            if all(term in odds for odds in scores.values())
        }

    def signature(self, segment: TranslatedSegment, grammar: Settings) -> str:
        options, prompt = self.options, segment.retry_prompt
        is_llm = segment.model.architecture == Architecture.SPEECH_LLM
        return signature(
            model=segment.model,
            dtype=segment.model.dtype,
            beam=options.beam_size,
            steer=self._steering or None,
            prompt=hashlib.sha256(prompt.encode()).hexdigest()[:8] if prompt else "none",
            instruction=options.instruction_digest,
            ilm="no-audio" if is_llm and not options.mean_frame else self._ilm_name,
            corpus=options.corpus,
            **grammar,
            explain=options.method or "off",
            masks=options.mask_count,
            budget=options.budget_seconds,
            trials=None if options.control_trials == DEFAULT_CONTROL_TRIALS else options.control_trials,
            seed=options.seed,
        )

    def study_settings(self) -> dict[str, Any]:
        options = self.options
        return {
            "beam": options.beam_size,
            "unprompted": options.unprompted,
            "steer": self._steering,
            "instruction": options.instruction_digest,
            "ilm": self._ilm_name,
            "explain": options.method or "off",
            "masks": options.mask_count,
            "control_trials": options.control_trials,
        }

    @property
    def _steering(self) -> str | bool:
        weight = self.options.ilm_weight
        return self.options.steer and (f"forced-less-{weight:g}-ilm" if weight else "forced")

    @property
    def _ilm_name(self) -> str:
        return f"mean-{self.options.mean_frame.digest}" if self.options.mean_frame else "zero"
