"""One translation to check, and the result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sayso.limits import MAX_PREVIOUS_CHARACTERS, MAX_ROW_CHARACTERS, validate_text
from sayso.results.finding import Finding, Verdict
from sayso.results.term import Gender, Inflection, Referent, Term, optional_gender


@dataclass(frozen=True, init=False)
class Row:
    """A translation, the English that it came from, and the genders that were declared."""

    translation: str
    source: str | None
    speaker: Gender | None
    addressee: Gender | None
    """The gender of whoever is spoken to."""
    we: Gender | None
    """The gender in which to write the group that "we" means."""
    listeners: Mapping[str, Gender | None] | None
    """The others in the conversation, by name. One whom a sentence calls by name is its addressee."""
    pauses: Sequence[int]
    """Offsets in the translation at which a silence may have ended a sentence."""
    previous: str | None
    """The translation of the line before. It settles short answers, and quotations that opened there."""

    def __init__(
        self,
        translation: str,
        source: str | None = None,
        speaker: Gender | str | None = None,
        *,
        addressee: Gender | str | None = None,
        we: Gender | str | None = None,
        listeners: Mapping[str, Gender | str | None] | None = None,
        pauses: Sequence[int] = (),
        previous: str | None = None,
    ) -> None:
        validate_text(translation, "translation", MAX_ROW_CHARACTERS)
        validate_text(source or "", "source", MAX_ROW_CHARACTERS)
        validate_text(previous or "", "line before", MAX_ROW_CHARACTERS)
        vars(self).update(
            translation=translation,
            source=source,
            speaker=optional_gender(speaker),
            addressee=optional_gender(addressee),
            we=optional_gender(we),
            listeners=listeners and {name: optional_gender(each) for name, each in listeners.items()},
            pauses=pauses,
            previous=previous and previous[-MAX_PREVIOUS_CHARACTERS:],
        )


@dataclass(frozen=True, slots=True)
class Check(Finding):
    source: str | None
    translation: str
    language: str
    speaker: Gender | None
    """What the speaker declared. Sayso never infers it."""
    signature: str
    """The version and settings that made this result."""
    addressee: Gender | None = field(default=None, kw_only=True)
    we: Gender | None = field(default=None, kw_only=True)

    @staticmethod
    def of(row: Row, found: Finding, language: str, signature: str = "") -> Check:
        return Check(
            found.verdict,
            found.terms,
            found.rewrites,
            row.source or None,
            row.translation,
            language,
            row.speaker,
            signature,
            people=found.people,
            needs_review=found.needs_review,
            warnings=found.warnings,
            left_words=found.left_words,
            addressee=row.addressee,
            we=row.we,
        )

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
        return [(word, gender) for term, gender in self.declared_terms for word in term.words]

    @property
    def declared_terms(self) -> list[tuple[Term, Gender]]:
        """Each certain term of someone who has a declared gender, with that gender."""
        certain = ((term, self.declared_for(term)) for term in self.terms if not term.doubtful)
        return [(term, gender) for term, gender in certain if gender]

    def declared_for(self, term: Term) -> Gender | None:
        """The gender that a term should have, if it describes whom it seems to."""
        if term.referent is Referent.SPEAKER:
            return self.speaker
        if term.person and not term.declared:
            return next(
                (each.declared for each in self.people if each.name == term.person and each.rewrites), None
            )
        return term.declared

    def would_change(self, term: Term) -> bool:
        """Whether a correction rewrites a term."""
        gender = self.declared_for(term)
        return bool(gender and not term.doubtful and term.form(gender) != term.text)

    @property
    def assumed_terms(self) -> int:
        """How many terms have a gender that neither a declaration nor the source gives. 0 is neutral."""
        assumed = {person.name for person in self.people if person.verdict is Verdict.ASSUMED}
        return sum(
            term.person in assumed if term.person else not self.declared_for(term)
            for term in self.terms
            if not term.doubtful and term.gender is not Gender.NEUTRAL
        )


@dataclass(frozen=True, slots=True)
class PlacedCheck(Check):
    """A check of one translation in a file."""

    line: int = field(kw_only=True)
    id: object = field(kw_only=True)
    """As the row or the unit gives it."""
    voice: str | None = field(kw_only=True)
