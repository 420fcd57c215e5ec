"""What a grammar finds, before it is turned into text."""

from __future__ import annotations

from typing import NamedTuple

from sayso.term import Referent
from sayso_services.grammar.doubts import Doubt
from sayso_services.grammar.morphology import Forms


class Part(NamedTuple):
    """Tokens `first` to `last` of a sentence, which spell one of `forms`."""

    first: int
    last: int
    forms: Forms

    @classmethod
    def at(cls, index: int, forms: Forms) -> Part:
        return cls(index, index, forms)


class Agreement(NamedTuple):
    """Words that take their gender from one referent, in order. At least one of them varies."""

    parts: tuple[Part, ...]
    head: int
    """The index of the main word among the sentence's tokens."""
    referent: Referent
    doubtful: bool = False
    doubt: Doubt = Doubt.SUBJECT
    """Why, if it is doubtful."""

    def doubted(self, doubt: Doubt | None) -> Agreement:
        return self._replace(doubtful=True, doubt=doubt) if doubt else self
