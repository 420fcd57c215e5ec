"""One translation to check, and the result."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.limits import validate_text
from sayso.results.finding import Finding, Verdict
from sayso.results.term import Gender, Inflection


@dataclass(frozen=True, slots=True)
class Row:
    """A translation, the English that it came from, and the gender that its speaker declared."""

    translation: str
    source: str | None = None
    speaker: Gender | str | None = None

    def __post_init__(self) -> None:
        validate_text(self.translation, "translation")
        validate_text(self.source or "", "source")

    @property
    def declared(self) -> Gender | None:
        return Gender.parse(self.speaker) if self.speaker else None


@dataclass(frozen=True, slots=True)
class Check(Finding):
    source: str | None
    translation: str
    language: str
    speaker: Gender | None
    """What the speaker declared. Sayso never infers it."""
    signature: str
    """The version and settings that made this result."""

    @property
    def corrected(self) -> str:
        """The translation in the declared genders; as it was, if nothing was declared."""
        parts, done = [], 0
        for word, gender in self.corrections:
            parts += [self.translation[done : word.start], word.form(gender)]
            done = word.end
        return "".join([*parts, self.translation[done:]])

    @property
    def corrections(self) -> list[tuple[Inflection, Gender]]:
        """Each word that marks someone who has a declared gender, with that gender."""
        declared = {person.name: person.declared for person in self.people if person.rewrites}
        genders = (
            self.speaker if term.marks_speaker else declared.get(term.person or "") for term in self.terms
        )
        return [
            (word, gender)
            for term, gender in zip(self.terms, genders, strict=True)
            if gender
            for word in term.words
        ]

    @property
    def assumed_terms(self) -> int:
        """How many terms have a gender that neither a declaration nor the source gives. 0 is neutral."""
        assumed = {person.name for person in self.people if person.verdict is Verdict.ASSUMED}
        return sum(
            term.person in assumed if term.person else not (term.marks_speaker and self.speaker)
            for term in self.terms
            if not term.doubtful and term.gender is not Gender.NEUTRAL
        )
