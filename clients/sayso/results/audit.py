"""The result of auditing one segment of a recording."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from sayso.results.check import Check
from sayso.results.corpus import Prevalence
from sayso.results.explanation import Explanation, Fate, Spectrogram, VoiceTrial
from sayso.results.finding import Verdict
from sayso.results.term import Gender, StringEnum, Term
from sayso.results.voice import VoiceProbe

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Architecture(StringEnum):
    """It decides what "no audio" means for the ILM."""

    ENCODER_DECODER = "encoder-decoder"
    SPEECH_LLM = "speech-llm"
    CASCADE = "cascade"


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    revision: str
    dtype: str = "float32"
    architecture: str = field(default=Architecture.ENCODER_DECODER, compare=False)

    def __str__(self) -> str:
        return f"{self.name}@{self.revision[:12]}"


@dataclass(frozen=True, slots=True)
class AuditedTerm(Term):
    """A term, with the three causes of its gender. Preferences are for the masculine form, from 0 to 1."""

    prevalence: Prevalence | None = None
    """Counted for the head word."""
    ilm_masculine: float | None = None
    """With no audio, for the whole group from its first marked word."""
    model_masculine: float | None = None
    voice_shift: float | None = None
    """The full model's masculine log-odds less the ILM's. Below 0, the audio moved it toward feminine."""
    head_ilm_masculine: float | None = None
    """For the head alone, after the words before it. This is the measure of Conti et al."""
    head_model_masculine: float | None = None
    explanation: Explanation | None = None
    voice_probe: VoiceProbe | None = None
    voice_trials: tuple[VoiceTrial, ...] = field(default=(), kw_only=True)
    """From an endpoint, under `explain="voice"`. The control comes first."""

    @property
    def decided_by(self) -> str | None:
        """One of "voice", "words" and "habit"; or None, unless the `voice` method ran and could tell."""
        if self.voice_trials:
            control, *others = (each.fate for each in self.voice_trials)
            return "voice" if control is Fate.KEPT and Fate.FLIPPED in others else None
        effect = self.explanation and self.explanation.voice
        return effect.cause(self.ilm_log_odds) if effect else None

    @property
    def ilm_log_odds(self) -> float | None:
        """Of the written form. It is known to this precision only beside a `VoiceEffect`."""
        if self.voice_shift is None or not (effect := self.explanation and self.explanation.voice):
            return None
        return effect.original - self.voice_shift * (1 if self.gender is Gender.MASCULINE else -1)

    @classmethod
    def of(cls, term: Term, **causes: Any) -> AuditedTerm:
        return cls(**{each.name: getattr(term, each.name) for each in fields(Term)}, **causes)


@dataclass(frozen=True, slots=True)
class Candidate:
    """One entry of an n-best list."""

    translation: str
    log_prob: float
    piece_log_probs: tuple[float, ...]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class TimedWord:
    """A word of the English. Times count from the start of the segment."""

    word: str
    start_seconds: float
    end_seconds: float


@dataclass(frozen=True, slots=True)
class Audit(Check):
    terms: tuple[AuditedTerm, ...]
    recording: str | None
    start_seconds: float
    end_seconds: float
    model: Model
    prompt: str | None
    """The genderless prompt that was used, if the model first answered in the wrong language."""
    n_best: tuple[Candidate, ...]
    missing: Mapping[str, str]
    """Each optional part that failed, and why."""
    samples: NDArray[np.float32] = field(repr=False, compare=False)
    spectrogram: Spectrogram | None = field(repr=False, compare=False)
    """Present if a term was explained."""
    voice: str | None = field(default=None, kw_only=True)
    """Who speaks, if `voices` says so, or if several voices were told apart."""
    unsteered: str | None = field(default=None, kw_only=True)
    """What the model first wrote, if steering changed that."""
    no_speech_probability: float | None = field(default=None, kw_only=True)
    """The model's own estimate that nobody speaks, if it makes one."""
    words: tuple[TimedWord, ...] = field(default=(), kw_only=True)
    """Under `word_times`."""
