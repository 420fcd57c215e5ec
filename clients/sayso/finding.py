"""What the grammar finds in one translation."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.term import Gender, Name, Term


class Verdict(Name):
    """How a translation treats its speaker."""

    UNMARKED = "unmarked"
    """Nothing marks the speaker."""
    ASSUMED = "assumed"
    """The speaker is marked, and declared nothing."""
    CONSISTENT = "consistent"
    MISGENDERED = "misgendered"
    WRONG_LANGUAGE = "wrong_language"
    NO_SPEECH = "no_speech"


@dataclass(frozen=True, slots=True)
class Rewrites:
    """The whole translation, with the speaker's terms in each gender."""

    feminine: str
    masculine: str
    neutral: str

    def form(self, gender: Gender) -> str:
        form: str = getattr(self, gender.value)
        return form


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    terms: tuple[Term, ...]
    rewrites: Rewrites | None
    """None if there was no speech, or the language is wrong."""
