"""Polish subtitle lines, with the genders that a detector found for the speaker and the addressee."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.results.term import Gender, Referent
from sayso_services.grammar.checker import Checker
from testkit.datasets.splits import read_table

_REFERENTS = {"speaker": Referent.SPEAKER, "addressee": Referent.YOU}


WRONG_LABELS = (830, 1332, 1342, 1561, 3053, 4767)
"""Lines that are model-labelled as wrong."""


class Outcome(NamedTuple):
    line: int
    source: str
    translation: str
    role: str
    label: str
    found: frozenset[str]
    """The genders of the terms, doubtful ones too."""

    @property
    def kind(self) -> str:
        if not self.found:
            return "not found" if self.label else "agree"
        return "agree" if self.label in self.found else "contradict" if self.label else "not labelled"


def outcomes(data: Path, step: int = 1) -> Iterator[Outcome]:
    """Of every `step`th line. A mixed group has no gender to compare, so it is left out."""
    checker = Checker("pl")
    for line, row in list(enumerate(read_table(data / "polish-context/en-pl.tsv.gz"), 2))[::step]:
        terms = checker.check(row["translation"], row["source"], addressee=Gender.FEMININE).terms
        for role, referent in _REFERENTS.items():
            if row[role] != "mixed":
                found = frozenset(str(term.gender) for term in terms if term.referent is referent)
                yield Outcome(line, row["source"], row["translation"], role, row[role], found)
