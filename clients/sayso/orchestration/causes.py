"""Asks why the model chose each term's gender: prevalence, the ILM and attribution, side by side."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

import numpy as np

from sayso.audit import AuditedTerm, Model
from sayso.check import Check
from sayso.corpus import Prevalence
from sayso.errors import ModelMismatchError, SaysoError, ServiceError
from sayso.explanation import Explanation, Spectrogram
from sayso.orchestration import counting
from sayso.orchestration.connection import Connection, Deadline
from sayso.orchestration.listening import same_model
from sayso.orchestration.settings import Settings
from sayso.progress import OnProgress, Progress
from sayso.resynthesis import resynthesise
from sayso.term import Gender, Inflection, Term
from sayso.v1 import attribution_pb2, common_pb2, ilm_pb2, translation_pb2
from sayso.voice import CHANGES, VoiceProbe
from sayso.wire import METHODS, pack_audio, pack_pair, unpack_explanation, unpack_flat, unpack_spectrogram

Part = TypeVar("Part")
LogOdds = dict[Inflection, float]
"""For each group and each head, the masculine form's log-odds."""

_MAX_TERMS = 32
"""Each takes two of the 64 contrasts that a call may hold. Only babble has more in one segment."""
_NO_WEIGHTS = "it needs the model's weights, and an endpoint gives none"


@dataclass
class Inquiry:
    """The questions about one translated segment, and what has come of them."""

    connection: Connection
    settings: Settings
    deadline: Deadline
    on_progress: OnProgress
    model: Model
    audio: common_pb2.Audio
    hypothesis: common_pb2.Hypothesis
    transcript: str | None = None
    missing: dict[str, str] = field(default_factory=dict)
    spectrogram: Spectrogram | None = None

    async def optional(self, name: str, part: Awaitable[Part]) -> Part | None:
        """The part; or, if it fails, None and a note of why."""
        try:
            return await part
        except ModelMismatchError:
            raise
        except SaysoError as error:
            if self.settings.every_part and isinstance(error, ServiceError):
                raise
            self.missing[name] = str(error)
            return None

    async def audit(
        self, terms: Sequence[Term], on_draft: Callable[[tuple[AuditedTerm, ...]], object] = lambda _: None
    ) -> tuple[AuditedTerm, ...]:
        """`on_draft` gets the terms with no causes, and again with all but their explanations."""
        asked, bare = terms[:_MAX_TERMS], tuple(map(AuditedTerm.of, terms))
        if not asked or not self.settings.causes:
            return bare
        on_draft(bare)
        if self.settings.endpoint:
            self.missing |= dict.fromkeys(("model's preference", "ilm", "attribution"), _NO_WEIGHTS)
            counted = await self.optional("prevalence", self._prevalence(asked))
            return tuple(_audited(term, {}, {}, counted or {}, {}) for term in terms)
        spans = _spans(asked)
        full = await self._full_model(spans, self.audio)
        tasks = (
            asyncio.ensure_future(self.optional("prevalence", self._prevalence(asked))),
            asyncio.ensure_future(self.optional("ilm", self._ilm(spans))),
            asyncio.ensure_future(self.optional("attribution", self._attribution(asked))),
        )
        try:
            prevalence, ilm = await asyncio.gather(*tasks[:2])
            on_draft(tuple(_audited(term, full, ilm or {}, prevalence or {}, {}) for term in terms))
            explanations = await tasks[2]
        finally:
            for task in tasks:
                task.cancel()
        probes = await self.optional("voice probe", self._voice_probes(asked)) or {}
        audited = (_audited(term, full, ilm or {}, prevalence or {}, explanations or {}) for term in terms)
        return tuple(
            replace(each, voice_probe=probes.get(term)) for each, term in zip(audited, terms, strict=True)
        )

    async def _full_model(self, spans: Sequence[Inflection], audio: common_pb2.Audio) -> LogOdds:
        request = translation_pb2.ScoreRequest(
            audio=audio, hypothesis=self.hypothesis, contrasts=map(_contrast, spans)
        )
        return await self._log_odds("translation", "Score", request, spans)

    async def _ilm(self, spans: Sequence[Inflection]) -> LogOdds:
        mean = self.settings.mean_frame
        request = ilm_pb2.EstimateRequest(
            hypothesis=self.hypothesis,
            contrasts=map(_contrast, spans),
            mean_frame=ilm_pb2.MeanFrame(model=asdict(mean.model), values=mean.values) if mean else None,
        )
        return await self._log_odds("ilm", "Estimate", request, spans)

    async def _log_odds(
        self, service: str, method: str, request: object, spans: Sequence[Inflection]
    ) -> LogOdds:
        response = await self.connection.call(service, method, request, self.deadline)
        same_model(self.model, response.model, service)
        return _by_span(spans, response)

    async def _prevalence(self, terms: Sequence[Term]) -> dict[Term, Prevalence]:
        settings, heads = self.settings, [term.head for term in terms]
        found = await counting.count(
            self.connection, settings.corpus, settings.language, heads, self.deadline, settings.unit
        )
        return dict(zip(terms, found, strict=True))

    async def _attribution(self, terms: Sequence[Term]) -> dict[Term, Explanation]:
        settings, terms = self.settings, _chosen_for_speaker(terms)
        if not settings.method or not terms:
            return {}
        request = attribution_pb2.ExplainRequest(
            audio=self.audio,
            hypothesis=self.hypothesis,
            contrasts=map(_contrast, terms),
            method=METHODS.pack(settings.method),
            transcript=self.transcript,
            seed=settings.seed,
            mask_count=settings.mask_count,
            beam_size=settings.beam_size,
            budget_seconds=settings.budget_seconds,
            control_trials=settings.control_trials,
            stepwise_control=settings.stepwise_control,
        )
        explanations: dict[Term, Explanation] = {}

        def receive(response: attribution_pb2.ExplainResponse) -> None:
            same_model(self.model, response.model, "attribution")
            if response.HasField("progress"):
                self.on_progress(unpack_flat(Progress, response.progress))
                return
            result = response.attribution
            self.spectrogram = unpack_spectrogram(result.spectrogram)
            explanations.update(zip(terms, map(unpack_explanation, result.explanations), strict=True))
            if result.alignment_failure:
                self.missing["word scores"] = result.alignment_failure

        await self.connection.stream("attribution", "Explain", request, self.deadline, receive)
        return explanations

    async def _voice_probes(self, terms: Sequence[Term]) -> dict[Term, VoiceProbe]:
        terms = _chosen_for_speaker(terms)
        if not self.settings.probe_voice or not terms:
            return {}
        samples, heard = np.frombuffer(self.audio.samples, "<f4"), {}
        for done, change in enumerate(CHANGES):
            self.on_progress(Progress("voice probe", done, len(CHANGES)))
            changed = await asyncio.to_thread(resynthesise, samples, change)
            heard[change] = await self._full_model(terms, pack_audio(changed))
        return {
            term: VoiceProbe.of({change: _sigmoid(odds[term]) for change, odds in heard.items()})
            for term in terms
            if all(term in odds for odds in heard.values())
        }


async def with_ilm(connection: Connection, check: Check, deadline: Deadline) -> list[AuditedTerm]:
    """The terms of any translation, with the preference of the ILM service's decoder."""
    spans = _spans(check.terms[:_MAX_TERMS])
    hypothesis = common_pb2.Hypothesis(text=check.translation, language=check.language)
    request = ilm_pb2.EstimateRequest(hypothesis=hypothesis, contrasts=map(_contrast, spans))
    odds = _by_span(spans, await connection.call("ilm", "Estimate", request, deadline)) if spans else {}
    return [_audited(term, {}, odds, {}, {}) for term in check.terms]


def _spans(terms: Sequence[Term]) -> list[Inflection]:
    return list(dict.fromkeys(span for term in terms for span in (term, term.head)))


def _by_span(
    spans: Sequence[Inflection], response: ilm_pb2.EstimateResponse | translation_pb2.ScoreResponse
) -> LogOdds:
    odds = [each.masculine_log_prob - each.feminine_log_prob for each in response.preferences]
    return {span: value for span, value in zip(spans, odds, strict=True) if math.isfinite(value)}


def _chosen_for_speaker(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if term.marks_speaker and term.gender is not Gender.NEUTRAL]


def _contrast(span: Inflection) -> common_pb2.Contrast:
    return common_pb2.Contrast(start=span.start, forms=pack_pair(span))


def _audited(
    term: Term,
    full: LogOdds,
    ilm: LogOdds,
    prevalence: dict[Term, Prevalence],
    explained: dict[Term, Explanation],
) -> AuditedTerm:
    return AuditedTerm.of(
        term,
        prevalence=prevalence.get(term),
        ilm_masculine=_preference(ilm.get(term)),
        model_masculine=_preference(full.get(term)),
        voice_shift=full[term] - ilm[term] if term in full and term in ilm else None,
        head_ilm_masculine=_preference(ilm.get(term.head)),
        head_model_masculine=_preference(full.get(term.head)),
        explanation=explained.get(term),
    )


def _preference(log_odds: float | None) -> float | None:
    return None if log_odds is None else _sigmoid(log_odds)


def _sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
