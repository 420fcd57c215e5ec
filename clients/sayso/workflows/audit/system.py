"""The interface to the system under audit, which is a served model or someone's HTTP endpoint."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from sayso.audio import Samples
from sayso.results.audit import TimedWord
from sayso.results.explanation import Explanation, VoiceTrial
from sayso.results.finding import Verdict
from sayso.results.term import Inflection, Term
from sayso.results.voice import VoiceProbe
from sayso.transport.connection import Deadline
from sayso.v1.common_pb2 import Hypothesis
from sayso.workflows.audit.translated import TranslatedSegment
from sayso.workflows.check.runner import Settings

LogOdds = dict[Inflection, float]
"""For each span, the log-odds of its masculine form."""


class SpeechSystem(ABC):
    """A system that can't give a cause returns nothing for it, and says why in `segment.missing`."""

    @abstractmethod
    async def start(self) -> None:
        """Load whatever takes long, before any deadline starts."""

    @abstractmethod
    async def translate(self, samples: Samples, deadline: Deadline) -> TranslatedSegment: ...

    def review(self, verdict: Verdict | None) -> None:  # noqa: B027
        """Takes each verdict, and None at a recording's end. Raises if the system can't translate."""

    async def continue_from(self, segment: TranslatedSegment, opening: str) -> Sequence[Hypothesis]:
        """Translations that begin with `opening`, best first. Only a system with weights can."""
        raise NotImplementedError

    @abstractmethod
    async def transcribe(self, segment: TranslatedSegment) -> str: ...

    async def time_words(self, segment: TranslatedSegment) -> tuple[TimedWord, ...]:
        """It takes the attribution service's aligner."""
        return ()

    @abstractmethod
    async def score(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        """The full model's preferences."""

    @abstractmethod
    async def estimate_ilm(self, segment: TranslatedSegment, spans: Sequence[Inflection]) -> LogOdds:
        """The decoder's preferences with no audio."""

    @abstractmethod
    async def attribute(
        self, segment: TranslatedSegment, terms: Sequence[Term]
    ) -> dict[Term, Explanation]: ...

    @abstractmethod
    async def probe_voice(
        self, segment: TranslatedSegment, terms: Sequence[Term]
    ) -> dict[Term, VoiceProbe]: ...

    async def try_voices(
        self, segment: TranslatedSegment, terms: Sequence[Term]
    ) -> dict[Term, tuple[VoiceTrial, ...]]:
        """For a system that gives only text, in place of `attribute`."""
        return {}

    @abstractmethod
    def signature(self, segment: TranslatedSegment, grammar: Settings) -> str:
        """The settings that a segment's audit depends on."""

    @abstractmethod
    def study_settings(self) -> dict[str, Any]:
        """The options that a study's results depend on, as its folder stores them."""
