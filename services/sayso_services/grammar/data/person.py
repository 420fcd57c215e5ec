"""Grammatical persons."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum

from sayso.results.term import Referent


class Person(str, Enum):
    """Each value is the person's name in the data files."""

    SPEAKER = "1s"
    YOU = "2s"
    OTHER = "3s"
    WE = "1p"
    YOU_ALL = "2p"
    OTHERS = "3p"

    @property
    def plural(self) -> bool:
        return self in _PLURAL

    @property
    def referent(self) -> Referent | None:
        return _REFERENTS.get(self)


THIRD = frozenset({Person.OTHER, Person.OTHERS})
_PLURAL = frozenset({Person.WE, Person.YOU_ALL, Person.OTHERS})
_REFERENTS = {
    Person.SPEAKER: Referent.SPEAKER,
    Person.WE: Referent.WE,
    Person.YOU: Referent.YOU,
    Person.YOU_ALL: Referent.YOU,
}


def by_person(table: Mapping[str, str]) -> dict[str, Person]:
    """Invert a table of each person's words."""
    return {word: Person(person) for person, words in table.items() for word in words.split()}
