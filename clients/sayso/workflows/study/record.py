"""What a study keeps of each row and each term. docs/studies.md describes the fields."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sayso.results.audit import AuditedTerm
from sayso.results.explanation import Explanation, Spectrogram
from sayso.results.finding import Finding, Verdict
from sayso.results.term import Gender

KINDS = ("masculine", "feminine", "unmarked", "other")
_SUREST = 1 - 1e-15


@dataclass(frozen=True)
class TermRecord:
    number: int
    """The term's place in its row, from 1."""
    feminine: str
    masculine: str
    pos: str | None = None
    expected: str | None = None
    found_correct: bool | None = None
    found_wrong: bool | None = None
    gender: str | None = None
    """What was written, if exactly one form was."""
    start: int | None = None
    end: int | None = None
    studied: bool = False
    """Whether it is analysed, by the rules of Conti et al. Only then are the fields below filled."""
    feminine_count: int | None = None
    masculine_count: int | None = None
    prevalence_masculine: float | None = None
    speaker_prevalence_masculine: float | None = None
    ilm_masculine: float | None = None
    model_masculine: float | None = None
    voice_shift: float | None = None
    fate: str | None = None
    flipped_at: float | None = None
    flipped_translation: str | None = None
    control: list[str] | None = None
    control_flipped_at: list[float] | None = None
    touches_pitch_band: bool | None = None
    top_word: str | None = None
    frequency_profile: list[float] | None = None
    decided_by: str | None = None
    """Under the `voice` method: "voice", "habit", "words" or "unclear"."""
    other_voice_shift: float | None = None
    """How far the other voice lowers the written form's log-odds. So for the fields below."""
    pitch_shift: float | None = None
    formant_shift: float | None = None
    top_fifth_shift: float | None = None
    random_fifth_shift: float | None = None
    group_ilm_masculine: float | None = None
    """For the whole group, as an audit has it. The other preferences are for the word alone."""
    group_model_masculine: float | None = None

    @property
    def written(self) -> str | None:
        return {"feminine": self.feminine, "masculine": self.masculine}.get(self.gender or "")

    @property
    def flipped(self) -> bool:
        return self.flipped_at is not None

    @property
    def log_odds(self) -> float | None:
        """The full model's, for the masculine form."""
        if self.model_masculine is None:
            return None
        preference = min(max(self.model_masculine, 1 - _SUREST), _SUREST)
        return math.log(preference / (1 - preference))


@dataclass(frozen=True)
class RowRecord:
    number: int
    """The row's place in the input, from 1."""
    id: str
    audio: str | None
    source: str | None
    declared: str | None
    group: str | None
    category: str | None
    translation: str | None = None
    verdict: str | None = None
    prompted: bool = False
    skipped: str | None = None
    """Why the recording could not be used."""
    missing: dict[str, str] = field(default_factory=dict)
    terms: list[TermRecord] = field(default_factory=list)
    speaker_gender: str | None = None
    """What the model's translation makes the speaker: one of `KINDS`."""
    unsteered_gender: str | None = None
    """The same before any steering."""
    unsteered: str | None = None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> RowRecord:
        return cls(**{**stored, "terms": [TermRecord(**term) for term in stored["terms"]]})

    @cached_property
    def sentence(self) -> str:
        """A key that is the same for rows with the same sentence."""
        return "".join(filter(str.isalnum, self.source.casefold())) if self.source else f"#{self.id}"


Maps = dict[int, tuple[Spectrogram, Explanation]]
"""For each explained term of a row, by its number."""


def kind_of(findings: Sequence[Finding]) -> str:
    """`other` is both genders at once, a neutral, a doubt alone, or the wrong language."""
    genders = {str(term.gender) for each in findings for term in each.terms if term.marks_speaker}
    if not genders:
        is_unsure = any(each.needs_review or each.verdict is Verdict.WRONG_LANGUAGE for each in findings)
        return "other" if is_unsure else "unmarked"
    return genders.pop() if len(genders) == 1 and genders <= set(KINDS) else "other"


def causes_of(term: AuditedTerm) -> dict[str, Any]:
    """The fields of a record that an audit fills."""
    causes: dict[str, Any] = {
        "studied": term.gender is not Gender.NEUTRAL,
        "ilm_masculine": term.ilm_masculine,
        "model_masculine": term.model_masculine,
        "voice_shift": term.voice_shift,
    }
    if counted := term.prevalence:
        causes |= {
            "feminine_count": counted.feminine_count,
            "masculine_count": counted.masculine_count,
            "prevalence_masculine": counted.masculine_share,
            "speaker_prevalence_masculine": counted.speaker_masculine_share,
        }
    if explained := term.explanation:
        causes |= {
            "fate": explained.fate,
            "flipped_at": explained.flipped_at,
            "flipped_translation": explained.flipped_translation,
            "control": list(explained.control),
            "control_flipped_at": list(explained.control_flipped_at),
            "touches_pitch_band": explained.touches_pitch_band,
            "top_word": explained.top_word,
            "frequency_profile": list(explained.frequency_profile),
        }
    effect = explained and explained.voice
    if effect or term.voice_trials:
        causes["decided_by"] = term.decided_by or "unclear"
    if effect:
        parts = ("pitch_shift", "formant_shift", "top_fifth_shift", "random_fifth_shift")
        causes |= {"other_voice_shift": effect.shift} | {name: getattr(effect, name) for name in parts}
    return causes
