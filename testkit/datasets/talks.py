"""Model-labelled sentences of TED talks, and what the grammar makes of each."""

from __future__ import annotations

import csv
import gzip
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.results.finding import Finding
from sayso.results.term import Gender
from sayso.text.tokens import words
from sayso_services.grammar.checker import Checker
from testkit.datasets.splits import SPLITS

LANGUAGES = ("es", "fr", "it", "de")
_ROWS_OF_A_PART = 150
"""Rows that have no talk's number are divided into parts of about a talk's length."""
_PUNCTUATION = re.compile(r"[^\w\s'’-]|(?<!\w)['’-]")


@dataclass(frozen=True)
class Row:
    line: int
    talk: str
    source: str
    translation: str
    label: str
    written: str
    changes: tuple[tuple[str, str], ...]
    """Each stretch that marks the speaker, as it is written and in the other gender."""

    @property
    def split(self) -> str:
        return SPLITS[hashlib.sha256(self.talk.encode()).digest()[0] % 3 == 0]

    def unpunctuated(self) -> Row:
        """As automatic captions have it. The source keeps its punctuation."""
        return replace(self, translation=" ".join(_PUNCTUATION.sub(" ", self.translation).lower().split()))


def read_rows(data: Path, language: str) -> list[Row]:
    with gzip.open(data / f"talks/en-{language}.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        return [
            Row(
                line,
                row["talk"] or f"part {line // _ROWS_OF_A_PART}",
                *(row[name] for name in ("source", "translation", "label", "written")),
                tuple((old, new) for old, new in re.findall(r"([^\s;>]+)>([^\s;>]+)", row["changes"])),
            )
            for line, row in enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 2)
        ]


def corrected(finding: Finding, text: str, gender: Gender) -> str:
    return finding.rewrites.form(gender) if finding.rewrites else text


def is_as_labelled(row: Row, text: str) -> bool:
    """Whether `text` differs from the translation by the labelled words, and by no others."""
    wanted = Counter(words(row.translation))
    for old, new in row.changes:
        wanted.subtract(words(old.replace("_", " ")))
        wanted.update(words(new.replace("_", " ")))
    return wanted == Counter(words(text))


def outcome(checker: Checker, row: Row) -> tuple[str, str]:
    """What became of a labelled row, and the text that came out."""
    if row.label == "clear":
        other = Gender.MASCULINE if row.written.startswith("f") else Gender.FEMININE
        finding = checker.check(row.translation, row.source, other)
        text = corrected(finding, row.translation, other)
        return "corrected" if is_as_labelled(
            row, text
        ) else "flagged" if finding.needs_review else "missed", text
    finding = checker.check(row.translation, row.source)
    texts = [corrected(finding, row.translation, gender) for gender in Gender]
    if changed := [text for text in texts if text != row.translation]:
        return "changed", changed[0]
    return "flagged" if finding.needs_review else "untouched", row.translation


def outcomes(data: Path, language: str, prepare: Callable[[Row], Row]) -> Iterator[tuple[Row, str, str]]:
    checker = Checker(language)
    for row in read_rows(data, language):
        if row.label in ("clear", "none"):
            yield (row := prepare(row)), *outcome(checker, row)
