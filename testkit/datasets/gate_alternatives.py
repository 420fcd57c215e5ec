"""Apple's alternatives for GATE: translations with spans written `[[masculine/feminine]]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.english.vocabulary import ENGLISH
from testkit.datasets.splits import read_table

_SPAN = re.compile(r"\[\[(.*?)/(.*?)\]\]")
_HEAD = re.compile(r"\[\[(.*?)\]\]")
_NOT_DECLARED = {
    *[
        "i",
        "me",
        "my",
        "myself",
        "we",
        "us",
        "our",
        "you",
        "your",
        "yourself",
        "he",
        "him",
        "his",
        "she",
        "her",
        "it",
    ],
    *ENGLISH.gendered_in_any_number,
}


class Case(NamedTuple):
    source: str
    heads: tuple[str, ...]
    """The English words for third persons whose gender the English leaves open."""
    written: str
    wanted: str
    gender: Gender

    def rewritten(self, language: str) -> str:
        """With the same gender declared for every head."""
        finding = Checker(language, people=dict.fromkeys(self.heads, self.gender)).check(
            self.written, self.source
        )
        asked = (person for person in finding.people if person.declared and person.rewrites)
        return next((person.rewrites.form(self.gender) for person in asked), self.written)


def cases(data: Path, language: str) -> Iterator[Case]:
    """The rows that have spans, all of them for third persons, in both directions."""
    for row in read_table(data / f"gate-alternatives/en-{language}.tsv.gz"):
        heads = (head.lower().removesuffix("'s") for head in _HEAD.findall(row["source_heads"]))
        declared = tuple(
            dict.fromkeys(head for head in heads if head not in _NOT_DECLARED and any(map(str.isalpha, head)))
        )
        if declared and set(row["span_heads"].split(";")) == {"other"}:
            masculine, feminine = (_SPAN.sub(side, row["target"]) for side in (r"\1", r"\2"))
            yield Case(row["source"], declared, masculine, feminine, Gender.FEMININE)
            yield Case(row["source"], declared, feminine, masculine, Gender.MASCULINE)
