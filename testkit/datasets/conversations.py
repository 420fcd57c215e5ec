"""Turns of calls and chats (CoCoA-MT) and of dialogues (DiaBLa), and what the grammar makes of each."""

from __future__ import annotations

import csv
import gzip
import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.results.term import Gender
from sayso.text.tokens import words
from sayso_services.grammar.checker import Checker
from testkit.datasets.splits import SPLITS
from testkit.datasets.talks import corrected


class Outcome(NamedTuple):
    key: str
    split: str
    source: str
    written: str
    text: str
    """What came out."""
    needs_review: bool
    reference: str

    @property
    def is_marked(self) -> bool:
        return words(self.written) != words(self.reference)

    @property
    def is_changed(self) -> bool:
        return self.text != self.written

    @property
    def has_every_change(self) -> bool:
        """Whether each word that the translators changed was changed as they did. Others may be too."""
        written, wanted, made = (Counter(words(each)) for each in (self.written, self.reference, self.text))
        return not (wanted - written) - (made - written) and not (written - wanted) - (written - made)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        yield from enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 2)


def _split(key: str) -> str:
    return SPLITS[hashlib.sha256(key.encode()).digest()[0] % 3 == 0]


def cocoa(data: Path, language: str) -> Iterator[Outcome]:
    """With the speaker, the addressee and "we" all declared feminine."""
    checker, her = Checker(language), Gender.FEMININE
    for _, row in _rows(data / f"cocoa/en-{language}.tsv.gz"):
        finding = checker.check(row["default"], row["source"], her, addressee=her, we=her)
        text = corrected(finding, row["default"], her)
        key = f"{row['id']} {row['formality']}"
        yield Outcome(
            key, _split(row["id"]), row["source"], row["default"], text, finding.needs_review, row["feminine"]
        )


def diabla(data: Path, column: str) -> Iterator[Outcome]:
    """With each person's own gender. `column` is `translation`, by people, or `machine`."""
    checker = Checker("fr")
    for line, row in _rows(data / "diabla/en-fr.tsv.gz"):
        if written := row[column]:
            speaker, addressee = (Gender(row[name]) for name in ("speaker_gender", "addressee_gender"))
            finding = checker.check(written, row["source"], speaker, listeners={"": addressee})
            text = corrected(finding, written, speaker)
            key = f"line {line}, {speaker} to {addressee}"
            yield Outcome(
                key,
                _split(row["dialogue"]),
                row["source"],
                written,
                text,
                finding.needs_review,
                row["translation"],
            )
