"""Divides a row that is too long for one segment into windows, and joins what is found in them.

Windows overlap, and each answers only for its middle. So every word is read with the words around it, and a
cut neither hides nor invents an agreement.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sayso.limits import MAX_PAUSES, MAX_TEXT_CHARACTERS
from sayso.results.check import Row
from sayso.results.finding import PARTLY_WRONG_LANGUAGE, Finding, Person, Verdict
from sayso.results.judging import judge, shifted
from sayso.results.term import Term
from sayso.text.alignment import align_long
from sayso.text.sentences import split_long

_MIDDLE = 4_000
_MARGIN = 800
_LONGEST_SENTENCE = 600
_MOST_UNEVEN = 2


class Window(NamedTuple):
    row: Row
    offset: int
    """Where its text starts in the whole translation."""
    middle: range
    """The offsets in the whole translation that it answers for."""


def fits_one_segment(row: Row) -> bool:
    longest = max(len(row.translation), len(row.source or ""))
    return longest <= MAX_TEXT_CHARACTERS and len(row.pauses) <= MAX_PAUSES


def divide(row: Row) -> list[Window]:
    text, english = row.translation, _English(row.translation, row.source or "")
    starts = [0, *english.starts[1:], len(text)]

    def near(offset: int) -> int:
        return starts[max(bisect_right(starts, offset) - 1, 0)]

    cuts = [*dict.fromkeys([0, *map(near, range(_MIDDLE, len(text), _MIDDLE))]), len(text)]
    windows, pauses = [], sorted(row.pauses)
    for first, stop in pairwise(cuts):
        start, end = near(first - _MARGIN), max(near(stop + _MARGIN + _LONGEST_SENTENCE), stop)
        inside = pauses[bisect_left(pauses, start) : bisect_right(pauses, end)][:MAX_PAUSES]
        part = replace(
            row,
            translation=text[start:end][:MAX_TEXT_CHARACTERS],
            source=english.of(start, end)[:MAX_TEXT_CHARACTERS] or None,
            previous=None if start else row.previous,
            pauses=[each - start for each in inside if each - start <= MAX_TEXT_CHARACTERS],
        )
        windows.append(Window(part, start, range(first, stop)))
    return windows


def join(row: Row, windows: Sequence[Window], findings: Sequence[Finding]) -> Finding:
    if all(each.verdict is Verdict.WRONG_LANGUAGE for each in findings):
        return findings[0]
    terms: list[Term] = []
    people: dict[str, Person] = {}
    for window, finding in zip(windows, findings, strict=True):
        for term in finding.terms:
            start = window.offset + term.start
            if start in window.middle and not (terms and start < terms[-1].end):
                terms.append(shifted(term, window.offset))
        for person in finding.people:
            if person.name not in people or person.verdict is Verdict.MISGENDERED:
                # Each person's rewrites would repeat the whole text.
                people[person.name] = person if person.declared else replace(person, rewrites=None)
    warnings = [warning for each in findings for warning in each.warnings]
    if any(each.verdict is Verdict.WRONG_LANGUAGE for each in findings):
        warnings.append(PARTLY_WRONG_LANGUAGE)
    found = judge(row.translation, terms, row.speaker, list(people.values()), list(dict.fromkeys(warnings)))
    left = (
        replace(word, start=window.offset + word.start, end=window.offset + word.end)
        for window, finding in zip(windows, findings, strict=True)
        for word in finding.left_words or ()
        if window.offset + word.start in window.middle
    )
    return found if findings[0].left_words is None else replace(found, left_words=tuple(left))


class _English:
    """The source of any stretch of a translation: by alignment, or by proportion if it has no sentences."""

    def __init__(self, text: str, source: str) -> None:
        own, self._spans = (list(split_long(each, _LONGEST_SENTENCE)) for each in (text, source))
        self.starts, self._source = [start for start, _ in own], source
        fewer, more = sorted((len(own), len(self._spans)))
        if fewer and more <= _MOST_UNEVEN * fewer:
            self._ranges = align_long([text[a:b] for a, b in own], [source[a:b] for a, b in self._spans])
        else:
            ends, scale = [end for _, end in self._spans], len(source) / max(len(text), 1)
            self._ranges = [
                range(bisect_left(ends, a * scale), bisect_left(ends, b * scale) + 1) for a, b in own
            ]

    def of(self, start: int, end: int) -> str:
        ranges = [
            each
            for each in self._ranges[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
            if each
        ]
        spans = self._spans[ranges[0].start : ranges[-1].stop] if ranges else []
        return self._source[spans[0][0] : spans[-1][1]] if spans else ""
