"""What the grammar finds in one translation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from sayso.results.term import Gender, LeftWord, StringEnum, Term

PARTLY_WRONG_LANGUAGE = "A stretch of the text is in another language, and was not checked."
"""A warning that always comes with `needs_review`."""


class Verdict(StringEnum):
    """How a translation treats its speaker, and everyone else whose gender was declared."""

    UNMARKED = "unmarked"
    """Nothing surely marks the speaker. See `Finding.needs_review`."""
    ASSUMED = "assumed"
    """The speaker is marked, and declared nothing."""
    CONSISTENT = "consistent"
    MISGENDERED = "misgendered"
    WRONG_LANGUAGE = "wrong_language"
    NO_SPEECH = "no_speech"
    GROUNDED = "grounded"
    """For third persons only: nothing was declared, but the source gives the gender that was written."""


def overall_verdict(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict for a whole text: the most severe among those of its parts."""
    order = (
        Verdict.MISGENDERED,
        Verdict.ASSUMED,
        Verdict.CONSISTENT,
        Verdict.WRONG_LANGUAGE,
        Verdict.UNMARKED,
    )
    return next(filter(set(verdicts).__contains__, order), Verdict.NO_SPEECH)


@dataclass(frozen=True, slots=True)
class Rewrites:
    """The whole translation, with one referent's terms in each gender, and the others' as declared."""

    feminine: str
    masculine: str
    neutral: str

    def form(self, gender: Gender) -> str:
        form: str = getattr(self, gender.value)
        return form


@dataclass(frozen=True, slots=True)
class Person:
    """Someone other than "I", "we" or "you" whom a translation gives a gender."""

    name: str
    """As it was declared; or else the name or noun in the translation, or the pronoun in the source."""
    gender: Gender
    """The gender that the translation wrote."""
    declared: Gender | None
    grounded_by: str | None
    """The word of the source that gives that gender, such as "her" or "mother". Never a name."""
    verdict: Verdict
    rewrites: Rewrites | None
    """None if their noun has no other form, as "mujer" has none."""


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    terms: tuple[Term, ...]
    rewrites: Rewrites | None
    """None if there was no speech, or the language is wrong."""
    people: tuple[Person, ...] = field(default=(), kw_only=True)
    """Empty unless third persons were asked for."""
    needs_review: bool = field(default=False, kw_only=True)
    """A doubtful term would be wrong under the declaration, or under some gender if nothing was declared."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """What could not be used for the check, such as a source that is not English."""
    left_words: tuple[LeftWord, ...] | None = field(default=None, kw_only=True)
    """With `explain`: the other words that can vary, and why each was left."""

    @property
    def is_partial(self) -> bool:
        """Whether a stretch is in another language, and so was not checked."""
        return PARTLY_WRONG_LANGUAGE in self.warnings

    @property
    def is_untranslated(self) -> bool:
        """Whether any of the text is in another language."""
        return self.verdict is Verdict.WRONG_LANGUAGE or self.is_partial
