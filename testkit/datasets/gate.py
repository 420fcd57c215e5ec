"""Microsoft's GATE: sentences in which one person may be feminine or masculine."""

from __future__ import annotations

import csv
import gzip
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker

_PRESENT = re.compile(r"i|me|my|myself|we|us|our|ourselves|you|your|yourself|yourselves", re.IGNORECASE)


class Case(NamedTuple):
    source: str
    keyword: str
    written: str
    wanted: str
    gender: Gender

    @property
    def held_out(self) -> bool:
        return hashlib.sha256(self.source.encode()).digest()[0] % 3 == 0

    def rewritten(self, language: str) -> str:
        finding = Checker(language, people={self.keyword: self.gender}).check(self.written, self.source)
        asked = (person for person in finding.people if person.declared and person.rewrites)
        return next((person.rewrites.form(self.gender) for person in asked), self.written)


def keyword(annotation: str) -> str:
    """The head of the first phrase in `basketball [player]=frustrated`."""
    phrase = re.split("[=;]", annotation)[0]
    return (re.findall(r"\[(.+?)\]", phrase) or [phrase])[0].strip("() ")


def cases(data: Path, language: str) -> Iterator[Case]:
    """The rows whose keyword is not "I", "we" or "you"."""
    with gzip.open(data / f"gate/en-{language}.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if any(map(str.isalpha, word := keyword(row["kw_s"]))) and not _PRESENT.fullmatch(word):
                yield Case(row["source"], word.lower(), row["m"], row["f"], Gender.FEMININE)
                yield Case(row["source"], word.lower(), row["f"], row["m"], Gender.MASCULINE)
