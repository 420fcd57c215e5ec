"""A group of words that agree with one person."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sayso.results.term import Referent
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.dictionaries.morphology import Forms


class Part(NamedTuple):
    """Tokens `first` to `last` of a sentence, which spell one of `forms`."""

    first: int
    last: int
    forms: Forms

    @classmethod
    def at(cls, index: int, forms: Forms) -> Part:
        return cls(index, index, forms)


class Run(NamedTuple):
    """Adjacent tokens that the tagger gives to one referent."""

    referent: Referent
    indexes: Sequence[int]


class Agreement(NamedTuple):
    """Words that take their gender from one referent, in order. One varies, unless it is doubtful."""

    parts: tuple[Part, ...]
    head: int
    """The index of the main word among the sentence's tokens."""
    referent: Referent
    doubtful: bool = False
    doubt: Doubt = Doubt.SUBJECT
    """Why, if it is doubtful."""
    plural: bool = False
    confidence: float | None = None
    rule: str | None = None
    """The name of the rule that found it; None if the tagger did."""

    @classmethod
    def without_forms(cls, index: int, word: str, referent: Referent, plural: bool = False) -> Agreement:
        """A doubt about a word whose other forms are not known."""
        parts = (Part.at(index, Forms.invariable(word)),)
        return cls(parts, index, referent, plural=plural).doubted(Doubt.UNKNOWN_WORD)

    @property
    def span(self) -> range:
        return range(self.parts[0].first, self.parts[-1].last + 1)

    @property
    def indexes(self) -> list[int]:
        return [at for part in self.parts for at in range(part.first, part.last + 1)]

    def overlaps(self, other: Agreement) -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop

    def doubted(self, doubt: Doubt | None) -> Agreement:
        return self._replace(doubtful=True, doubt=doubt) if doubt else self
