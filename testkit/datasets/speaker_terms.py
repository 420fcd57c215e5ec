"""Sentences with a feminine and a masculine human translation, and the measures taken on them."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker
from testkit.datasets.splits import split_of


@dataclass(frozen=True)
class Row:
    line: int
    source: str
    feminine: str
    masculine: str

    @property
    def split(self) -> str:
        return split_of(self.source)

    @property
    def marked(self) -> bool:
        return self.feminine != self.masculine

    def text(self, gender: Gender) -> str:
        return self.feminine if gender is Gender.FEMININE else self.masculine


Miss = str | None
"""What the grammar did instead, if it failed."""
Measure = Callable[[Checker, Row, str | None], Miss]


def rewritten(start: Gender, goal: Gender) -> Measure:
    def measure(checker: Checker, row: Row, source: str | None) -> Miss:
        finding = checker.check(row.text(start), source)
        got = finding.rewrites.form(goal) if finding.rewrites else finding.verdict
        return None if got == row.text(goal) else f"wanted {row.text(goal)!r}, got {got!r}"

    return measure


def untouched(checker: Checker, row: Row, source: str | None) -> Miss:
    finding = checker.check(row.feminine, source)
    return None if finding.verdict is Verdict.UNMARKED else f"{finding.verdict}: {row.feminine!r}"


def settled(checker: Checker, row: Row, source: str | None) -> Miss:
    """Rewriting twice equals rewriting once, and a rewrite checks as consistent."""
    for text in (row.feminine, row.masculine):
        finding = checker.check(text, source)
        if finding.verdict is not Verdict.ASSUMED or not finding.rewrites:
            continue
        for gender in Gender:
            once = finding.rewrites.form(gender)
            again = checker.check(once, source, gender)
            if (
                again.verdict is not Verdict.CONSISTENT
                or not again.rewrites
                or again.rewrites.form(gender) != once
            ):
                return f"{once!r} checks as {again.verdict}"
    return None


def indexed(checker: Checker, row: Row, source: str | None) -> Miss:
    """Offsets index the user's own text, and give the same terms, in NFC and NFD."""
    found = []
    for form in ("NFC", "NFD"):
        text = unicodedata.normalize(form, row.feminine)
        terms = checker.check(text, source).terms
        found.append([unicodedata.normalize("NFC", text[term.start : term.end]) for term in terms])
    return None if found[0] == found[1] else f"{found[0]} in NFC, {found[1]} in NFD"


MEASURES: list[tuple[str, bool, Measure]] = [
    ("to masculine", True, rewritten(Gender.FEMININE, Gender.MASCULINE)),
    ("to feminine", True, rewritten(Gender.MASCULINE, Gender.FEMININE)),
    ("unmarked untouched", False, untouched),
    ("stable and consistent", True, settled),
    ("offsets in NFC and NFD", True, indexed),
]
"""Each with whether it is taken over the marked rows or the unmarked ones."""


def read_rows(data: Path, language: str) -> list[Row]:
    lines = (data / "speaker-terms" / f"en-{language}.tsv").read_text("utf-8").splitlines()
    return [Row(number, *line.split("\t")[:3]) for number, line in enumerate(lines[1:], 2)]
