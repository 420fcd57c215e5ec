"""A passage of a file with its checks, and what the file itself says of them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sayso.files.editing import edited
from sayso.files.passage import Entry, Passage
from sayso.results.check import Check
from sayso.results.judging import doubting, with_terms
from sayso.results.term import Term
from sayso.results.unchecked import Unchecked
from sayso.text.edits import corrections

CUT_WORD = "The next segment may hold the rest of this word."

_FIRST_WORD = re.compile(r" (\w+)")


class CheckedPassage(NamedTuple):
    number: int
    """In its file, from 0."""
    passage: Passage
    checked: list[tuple[Entry, Check]]
    unchecked: list[Unchecked]

    def corrected(self) -> str:
        edits = [(entry, own) for entry, check in self.checked if check.terms and (own := corrections(check))]
        return edited(self.passage, edits) if edits else self.passage.raw


def without_kept(entry: Entry, check: Check, keep: Sequence[str]) -> Check:
    """Without the terms that the file protects, or that are in a phrase to `keep`."""
    if not check.terms or not (keep or entry.protected):
        return check
    spans = sorted([*(each.span() for each in _pattern(*keep).finditer(check.translation)), *entry.protected])
    ends = [0, *accumulate((end for _, end in spans), max)]
    terms = [term for term in check.terms if ends[bisect_left(spans, (term.end,))] <= term.start]
    return with_terms(check, terms) if len(terms) < len(check.terms) else check


@lru_cache(maxsize=16)
def _pattern(*keep: str) -> re.Pattern[str]:
    phrases = (r"\s+".join(map(re.escape, each.split())) for each in sorted(keep, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(filter(None, phrases)) or '(?!)'})(?!\w)", re.IGNORECASE)


def doubt_cut_words(entry: Entry, check: Check) -> Check:
    """Where no space shows whether "profesor" and "a" are two words or one, neither reading is safe."""
    if not check.terms or not (unspaced := set(entry.may_be_cut)):
        return check

    def may_be_cut(term: Term) -> bool:
        return any(
            following.start(1) in unspaced
            and check.translation[word.start : word.end] + following[1]
            in (word.feminine, word.masculine, word.neutral)
            for word in term.words
            if (following := _FIRST_WORD.match(check.translation, word.end))
        )

    return doubting(check, may_be_cut, CUT_WORD)
