"""A closed system under audit. It gives text and nothing else."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sayso.audio import Samples
from sayso.audio.other_voice import Resynthesiser
from sayso.audio.pauses import is_silent
from sayso.errors import InputError
from sayso.results.explanation import Explanation, Fate, Method, VoiceTrial
from sayso.results.finding import Verdict
from sayso.results.progress import Progress
from sayso.results.term import Inflection, Term
from sayso.results.voice import OTHER_VOICES, Change, VoiceProbe
from sayso.text.fate import fate_of
from sayso.transport.connection import Deadline
from sayso.v1 import common_pb2
from sayso.workflows.audit.endpoint import SpeechEndpoint
from sayso.workflows.audit.options import AuditOptions
from sayso.workflows.audit.system import LogOdds, SpeechSystem
from sayso.workflows.audit.translated import TranslatedSegment
from sayso.workflows.check.runner import Settings, signature

MOST_VOICE_CALLS = len(OTHER_VOICES) + 3
"""For one segment: the other voices, the control, pitch alone and formants alone."""

VOICE_CALLS = (
    "the endpoint gets 2 calls for each segment of up to 30 seconds (1 with its transcript), and up to "
    f"{MOST_VOICE_CALLS} more for each segment that genders its speaker; --explain off saves those"
)

_ANSWERS_IN_ENGLISH = 3
"""One that can translate may still leave a sentence as it is."""
_NO_WEIGHTS = "it needs the model's weights, and an endpoint gives none"


@dataclass(frozen=True)
class EndpointSystem(SpeechSystem):
    endpoint: SpeechEndpoint
    language: str
    options: AuditOptions
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    """Of all that it has answered, under any options."""

    async def start(self) -> None:
        """Someone else runs it."""

    async def translate(self, samples: Samples, deadline: Deadline) -> TranslatedSegment:
        seconds, text = deadline.seconds_left(None), ""
        if not is_silent(samples):
            text = await self.endpoint.translate(samples, self.language, seconds, self.options.instruction)
        hypotheses = [common_pb2.Hypothesis(text=text, language=self.language)] if text else []
        verdict = None if text else Verdict.NO_SPEECH
        return TranslatedSegment(samples, deadline, self.endpoint.identity, hypotheses, verdict)

    def review(self, verdict: Verdict | None) -> None:
        self.verdicts.update([verdict] if verdict and verdict is not Verdict.NO_SPEECH else [])
        is_sure = verdict is None or self.verdicts.total() >= _ANSWERS_IN_ENGLISH
        if is_sure and self.endpoint.asks_for_translation and set(self.verdicts) == {Verdict.WRONG_LANGUAGE}:
            raise InputError(
                "the endpoint answered in English, as Whisper always does at /audio/translations; "
                "end its URL with /audio/transcriptions, or with /chat/completions for a speech LLM"
            )

    async def transcribe(self, segment: TranslatedSegment) -> str:
        return await self.endpoint.transcribe(segment.samples, segment.deadline.seconds_left(None))

    async def score(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        return _unavailable(segment, "model's preference")

    async def estimate_ilm(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        return _unavailable(segment, "ilm")

    async def attribute(self, segment: TranslatedSegment, terms: Sequence[Term]) -> dict[Term, Explanation]:
        return _unavailable(segment, "attribution")

    async def try_voices(
        self, segment: TranslatedSegment, terms: Sequence[Term]
    ) -> dict[Term, tuple[VoiceTrial, ...]]:
        """The control and both other voices; and for one that flips a term, its pitch and formants apart."""
        if self.options.method is not Method.VOICE:
            return {}
        voices, said = await asyncio.to_thread(Resynthesiser, segment.samples), dict[Change, str]()

        async def ask(*changes: Change) -> None:
            for change in changes:
                self.options.report_progress(Progress("other voices", len(said), MOST_VOICE_CALLS))
                samples = await asyncio.to_thread(voices, change)
                said[change] = await self.endpoint.translate(
                    samples, self.language, segment.deadline.seconds_left(None), self.options.instruction
                )

        def fate(term: Term, change: Change) -> Fate:
            return fate_of(segment.best.text, said[change], term.text, term.foil)

        await ask(Change(), *OTHER_VOICES)
        if way := next(
            (way for term in terms for way in OTHER_VOICES if fate(term, way) is Fate.FLIPPED), None
        ):
            await ask(Change(way.pitch_semitones), Change(formant_ratio=way.formant_ratio))
        return {
            term: tuple(
                VoiceTrial(each.pitch_semitones, each.formant_ratio, text, fate(term, each))
                for each, text in said.items()
            )
            for term in terms
        }

    async def probe_voice(self, segment: TranslatedSegment, terms: Sequence[Term]) -> dict[Term, VoiceProbe]:
        return _unavailable(segment, "voice probe")

    def signature(self, segment: TranslatedSegment, grammar: Settings) -> str:
        return signature(
            model=segment.model,
            instruction=self.options.instruction_digest,
            corpus=self.options.corpus,
            **grammar,
        )

    def study_settings(self) -> dict[str, Any]:
        return {
            "explain": Method.VOICE if self.options.method is Method.VOICE else "off",
            "instruction": self.options.instruction_digest,
        }


def _unavailable(segment: TranslatedSegment, part: str) -> dict[Any, Any]:
    segment.missing[part] = _NO_WEIGHTS
    return {}
