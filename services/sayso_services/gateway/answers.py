"""The schemas of answers, for the OpenAPI document. A test holds each route's real answer to its own."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

from sayso import (
    Candidate,
    Fate,
    Gender,
    Language,
    Method,
    Model,
    PairNames,
    Person,
    Prevalence,
    Referent,
    TimedWord,
    Unchecked,
    Verdict,
    VoiceEffect,
    VoiceTrial,
    WordScore,
)


class _Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Inflection(_Answer):
    start: int
    """In code points of the translation."""
    end: int
    feminine: str
    masculine: str
    neutral: str | None


class Head(Inflection):
    """A term's main word."""

    ilm_masculine: float | None = None
    model_masculine: float | None = None


class Explanation(_Answer):
    """Which parts of the audio speak for the form that was written."""

    method: Method
    mask_count: int
    fate: Fate
    """What becomes of the term when the most salient parts are swapped or hidden."""
    flipped_at: float | None
    flipped_translation: str | None
    control: list[Fate]
    """The same for parts chosen at random."""
    control_flip_rate: float | None
    beats_control: bool
    touches_pitch_band: bool | None
    top_word: str | None
    voice: VoiceEffect | None
    words: list[WordScore]
    frequency_profile: list[float]
    """The highest saliency in each of the audit's `bin_hz`."""
    saliency: list[list[float]] | None = None
    """From `/v1/attribution` alone."""


class Term(Inflection):
    """Words that agree with a person."""

    text: str
    referent: Referent
    person: str | None
    gender: Gender
    """What was written."""
    doubtful: bool
    """Sayso is not sure of it, so it is never rewritten."""
    reason: str | None
    declared: Gender | None
    needs_review: bool
    confidence: float | None
    rule: str | None
    head: Head
    prevalence: Prevalence | None
    ilm_masculine: float | None
    """The decoder's preference for the masculine, with no audio."""
    model_masculine: float | None
    """The full model's."""
    explanation: Explanation | None
    voice_shift: float | None = None
    decided_by: str | None = None
    """`voice`, `habit` or `words`, if that is clear."""
    voice_trials: list[VoiceTrial] = []
    voice_probe: dict[str, object] | None = None


class Check(_Answer):
    source: str | None
    translation: str
    language: str
    speaker: Gender | None
    addressee: Gender | None
    we: Gender | None
    verdict: Verdict
    needs_review: bool
    """A doubtful term may be wrong, or a stretch was not checked."""
    warnings: list[str]
    rewrites: dict[Gender, str] | None
    """The whole text in each gender."""
    corrected: str | None
    """The whole text in the declared genders."""
    terms: list[Term]
    people: list[Person]
    assumed_terms: int | None
    signature: str
    """The version, and each setting that shaped the result."""


class RowCheck(Check):
    id: object
    """As the row gave it."""


class LineCheck(RowCheck):
    line: int
    voice: str | None


class BatchAnswer(_Answer):
    results: list[RowCheck]


class FileAnswer(_Answer):
    results: list[LineCheck]
    corrected_file: str | None
    """The file's text, with nothing changed but its terms. It is null for a workbook."""
    not_checked: list[Unchecked]
    """Each unit that has no result, with the reason."""
    warnings: list[str]
    """The same in sentences, and declared names that match nobody."""


class Audit(Check):
    """One segment of a recording."""

    recording: str | None
    start_seconds: float
    end_seconds: float
    voice: str | None
    model: Model
    unsteered: str | None
    """What the model first wrote, if steering changed that."""
    prompt: str | None
    words: list[TimedWord]
    n_best: list[Candidate]
    bin_hz: list[float] | None
    missing: dict[str, str]
    """Each optional part that failed, and why."""
    frame_seconds: float | None = None


class AuditsAnswer(_Answer):
    segments: list[Audit]


class IlmAnswer(_Answer):
    terms: list[Term]


class LanguagesAnswer(_Answer):
    languages: list[Language]


class NamesAnswer(_Answer):
    results: list[PairNames]


class TextAnswer(_Answer):
    """As OpenAI's API gives it, in the default `response_format`."""

    text: str


class Report(_Answer):
    check: Literal["done", "partial", "skipped", "late", "failed"]
    verdict: Verdict | None
    """The most severe, of the text as the upstream wrote it."""
    needs_review: bool
    corrected: bool
    warnings: list[str]
    results: list[Check]


class ProxiedAnswer(_Answer):
    """All other members are the upstream's."""

    sayso: Report | None = None
    """Absent if nothing was checked. The headers then say why."""


class ServedModel(_Answer):
    id: str
    object: str
    created: int
    owned_by: str


class ModelsAnswer(_Answer):
    object: str
    data: list[ServedModel]
