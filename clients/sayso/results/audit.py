"""The result of auditing one segment of a recording."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from sayso.results.check import Check
from sayso.results.corpus import Prevalence
from sayso.results.explanation import Explanation, Spectrogram
from sayso.results.finding import Verdict
from sayso.results.term import Term
from sayso.results.voice import VoiceProbe

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    revision: str
    dtype: str = "float32"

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
    """Who speaks, if `voices` says so."""
    no_speech_probability: float | None = field(default=None, kw_only=True)
    """The model's own estimate that nobody speaks, if it makes one."""
