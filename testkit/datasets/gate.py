"""Sentences whose third persons may have either gender: Microsoft's GATE, and Apple's alternatives for it."""

from __future__ import annotations

import csv
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.results.finding import Finding
from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.english.vocabulary import ENGLISH
from testkit.datasets.splits import read_table, split_of

_IN_GATE = ("es", "fr", "it")
LANGUAGES = (*_IN_GATE, "pt", "de", "ru")

_MISTAKES = Path(__file__).with_name("gate_mistakes.tsv")
_PRESENT = re.compile(r"i|me|my|myself|we|us|our|ourselves|you|your|yourself|yourselves")
_NOT_OPEN = {"he", "him", "his", "she", "her", "it", *ENGLISH.gendered_in_any_number}
_SPAN = re.compile(r"\[\[(.*?)/(.*?)\]\]")
_HEAD = re.compile(r"\[\[(.*?)\]\]")


class Pair(NamedTuple):
    language: str
    source: str
    people: tuple[str, ...]
    """The English words for those whose gender the English leaves open."""
    feminine: str
    masculine: str
    is_held_out: bool

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.language}\t{self.source}\t{self.masculine}".encode()).hexdigest()[:12]

    def rewrites(self) -> Iterator[Rewrite]:
        """In both directions, with the same gender declared for all its people."""
        for gender, written, wanted in (
            (Gender.FEMININE, self.masculine, self.feminine),
            (Gender.MASCULINE, self.feminine, self.masculine),
        ):
            checker = Checker(self.language, people=dict.fromkeys(self.people, gender))
            finding = checker.check(written, self.source)
            asked = (each.rewrites.form(gender) for each in finding.people if each.declared and each.rewrites)
            yield Rewrite(written, wanted, next(asked, written), finding)


class Rewrite(NamedTuple):
    written: str
    wanted: str
    result: str
    finding: Finding

    @property
    def is_right(self) -> bool:
        return self.result == self.wanted

    @property
    def is_silent(self) -> bool:
        """Wrong, with no flag and no warning."""
        return not (self.is_right or self.finding.needs_review or self.finding.warnings)

    @property
    def is_damaged(self) -> bool:
        """Whether it has a word that neither reference has."""
        return not set(self.result.split()) <= {*self.written.split(), *self.wanted.split()}


def read_pairs(data: Path, language: str) -> Iterator[Pair]:
    pairs = (_of_gate if language in _IN_GATE else _of_alternatives)(data, language)
    return (pair for pair in pairs if pair.people)


def mistaken_references() -> set[str]:
    """The keys of the held-out pairs that are model-labelled as wrong in themselves."""
    with _MISTAKES.open(encoding="utf-8", newline="") as file:
        return {row["row"] for row in csv.DictReader(file, delimiter="\t")}


def _of_gate(data: Path, language: str) -> Iterator[Pair]:
    for row in read_table(data / f"gate/en-{language}.tsv.gz"):
        phrase = re.split("[=;]", row["kw_s"])[0]  # basketball [player]=frustrated
        head = (re.findall(r"\[(.+?)\]", phrase) or [phrase])[0].strip("() ").lower()
        is_held_out = hashlib.sha256(row["source"].encode()).digest()[0] % 3 == 0
        if _is_third_person(head):
            yield Pair(language, row["source"], (head,), row["f"], row["m"], is_held_out)


def _of_alternatives(data: Path, language: str) -> Iterator[Pair]:
    for row in read_table(data / f"gate-alternatives/en-{language}.tsv.gz"):
        if set(row["span_heads"].split(";")) == {"other"}:
            heads = dict.fromkeys(
                head.lower().removesuffix("'s") for head in _HEAD.findall(row["source_heads"])
            )
            people = tuple(head for head in heads if _is_third_person(head) and head not in _NOT_OPEN)
            masculine, feminine = (_SPAN.sub(side, row["target"]) for side in (r"\1", r"\2"))
            is_held_out = split_of(row["source"]) == "held-out"
            yield Pair(language, row["source"], people, feminine, masculine, is_held_out)


def _is_third_person(word: str) -> bool:
    return any(map(str.isalpha, word)) and not _PRESENT.fullmatch(word)
