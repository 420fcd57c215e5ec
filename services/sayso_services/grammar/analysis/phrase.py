"""An adjective, or a noun with its determiner and adjectives, that could describe a person."""

from __future__ import annotations

from typing import NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.syntax import Argument, Clause, Frame, Word
from sayso_services.grammar.dictionaries.lexicon import Reading


class Member(NamedTuple):
    word: Word
    reading: Reading


class Phrase(NamedTuple):
    members: list[Member]
    """The words that agree, in order: `det`, `amod` and the head."""
    head: Word
    reading: Reading
    """The head's."""
    determiner: Reading | None = None
    group: Phrase | None = None
    """The `nmod` that it picks one of: "las mejores" in "una de las mejores"."""

    @classmethod
    def of(cls, word: Word, reading: Reading) -> Phrase:
        return cls([Member(word, reading)], word, reading)

    @property
    def first(self) -> Word:
        return self.members[0].word

    @property
    def after(self) -> Word:
        """The word after its last."""
        return self.members[-1].word.next

    @property
    def gender(self) -> Gender | None:
        return next((reading.sole_gender for _, reading in self.members if reading.sole_gender), None)

    @property
    def parts(self) -> tuple[Part, ...]:
        """Each member's own forms, for a language in which none depends on its neighbour."""
        return tuple(Part.at(word.id, reading.forms) for word, reading in self.members)

    @property
    def varies(self) -> bool:
        return any(reading.forms.varies for _, reading in self.members)


class Predication(NamedTuple):
    """A phrase that is said of an argument."""

    phrase: Phrase
    argument: Argument
    frame: Frame | None = None
    """What else may be joined to it with "and"; nothing if None."""
    clause: Clause | None = None
    """The clause whose verb says it, if any."""
    doubt: Doubt | None = None
    rule: str | None = None
    """The name of the rule that found it."""


def agree(one: Gender | None, other: Gender | None) -> bool:
    return one is None or other is None or one is other
