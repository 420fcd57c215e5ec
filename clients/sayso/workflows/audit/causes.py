"""Finds out why a system chose each term's gender. Prevalence, the ILM and attribution run concurrently."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from sayso.results.audit import AuditedTerm
from sayso.results.check import Check
from sayso.results.corpus import Prevalence
from sayso.results.explanation import Explanation, VoiceTrial, sigmoid
from sayso.results.term import Gender, Inflection, Term
from sayso.results.voice import VoiceProbe
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.v1 import common_pb2, ilm_pb2
from sayso.workflows.audit.preferences import contrast, log_odds
from sayso.workflows.audit.system import LogOdds, SpeechSystem
from sayso.workflows.audit.translated import TranslatedSegment

CountForms = Callable[[Sequence[Inflection], Deadline], Awaitable[list[Prevalence]]]
OnDraft = Callable[[tuple[AuditedTerm, ...]], object]

_MAX_TERMS = 32
"""Each takes two of the 64 contrasts that a call may hold. Real speech has far fewer in one segment."""


@dataclass
class _Causes:
    """What is known so far."""

    model: LogOdds = field(default_factory=dict)
    ilm: LogOdds = field(default_factory=dict)
    prevalence: dict[Term, Prevalence] = field(default_factory=dict)
    explanations: dict[Term, Explanation] = field(default_factory=dict)
    voice_probes: dict[Term, VoiceProbe] = field(default_factory=dict)
    voice_trials: dict[Term, tuple[VoiceTrial, ...]] = field(default_factory=dict)

    def added_to(self, terms: Sequence[Term]) -> tuple[AuditedTerm, ...]:
        return tuple(
            AuditedTerm.of(
                term,
                prevalence=self.prevalence.get(term),
                ilm_masculine=_preference(self.ilm, term),
                model_masculine=_preference(self.model, term),
                voice_shift=self._voice_shift(term),
                head_ilm_masculine=_preference(self.ilm, term.head),
                head_model_masculine=_preference(self.model, term.head),
                explanation=self.explanations.get(term),
                voice_probe=self.voice_probes.get(term),
                voice_trials=self.voice_trials.get(term, ()),
            )
            for term in terms
        )

    def _voice_shift(self, term: Term) -> float | None:
        return self.model[term] - self.ilm[term] if term in self.model and term in self.ilm else None


async def find_causes(
    system: SpeechSystem,
    segment: TranslatedSegment,
    terms: Sequence[Term],
    count: CountForms,
    probe_voice: bool,
    on_draft: OnDraft,
) -> tuple[AuditedTerm, ...]:
    """`on_draft` gets the terms with no causes, and again with all but their explanations."""
    asked, causes = terms[:_MAX_TERMS], _Causes()
    spans = _spans(asked)
    chosen = [term for term in asked if term.marks_speaker and term.gender is not Gender.NEUTRAL]
    on_draft(causes.added_to(terms))
    causes.model = await system.score(segment, spans)
    tasks = counts, ilm, explanations = (
        asyncio.ensure_future(
            segment.optional("prevalence", count([term.head for term in asked], segment.deadline))
        ),
        asyncio.ensure_future(segment.optional("ilm", system.estimate_ilm(segment, spans))),
        asyncio.ensure_future(segment.optional("attribution", system.attribute(segment, chosen))),
    )
    try:
        counted, estimated = await asyncio.gather(counts, ilm)
        causes.prevalence, causes.ilm = dict(zip(asked, counted or (), strict=False)), estimated or {}
        on_draft(causes.added_to(terms))
        causes.explanations = await explanations or {}
    finally:
        for task in tasks:
            task.cancel()
    if chosen:
        causes.voice_trials = await segment.optional("other voices", system.try_voices(segment, chosen)) or {}
    if probe_voice and chosen:
        causes.voice_probes = await segment.optional("voice probe", system.probe_voice(segment, chosen)) or {}
    return causes.added_to(terms)


async def with_ilm(connection: Connection, check: Check, deadline: Deadline) -> list[AuditedTerm]:
    """The terms of any translation, each with the preference of the ILM service's decoder."""
    causes = _Causes()
    if spans := _spans(check.terms[:_MAX_TERMS]):
        hypothesis = common_pb2.Hypothesis(text=check.translation, language=check.language)
        request = ilm_pb2.EstimateRequest(hypothesis=hypothesis, contrasts=map(contrast, spans))
        causes.ilm = log_odds(spans, (await connection.call(rpcs.ESTIMATE, request, deadline)).preferences)
    return list(causes.added_to(check.terms))


def _spans(terms: Sequence[Term]) -> list[Inflection]:
    """Each term's whole group, and its head."""
    return list(dict.fromkeys(span for term in terms for span in (term, term.head)))


def _preference(odds: LogOdds, span: Inflection) -> float | None:
    return sigmoid(odds[span]) if span in odds else None
