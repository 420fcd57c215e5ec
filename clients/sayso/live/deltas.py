"""For a text that only ever grows at its end: how much can be sent on, and in which pieces."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from sayso.live.context import LONGEST_UNFINISHED
from sayso.text.edits import common_affixes, edits_between
from sayso.text.growing_alignment import GrowingAlignment
from sayso.text.sentences import ends_sentence, split_sentences

_MAY_GO_ON = re.compile(r"(?:\d\.|\.\.|…)\s*\Z")
"""A number or a hesitation: "3." before "5", and "Estoy..." before "cansada"."""
_CLAUSE = re.compile(r"[^.,!?।\n]*[.,!?।\n]?")
_MOST_SENTENCES = 100
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n\Z")


def end_of_first_sentence(text: str, language: str) -> int:
    """0 if it has not ended within `LONGEST_UNFINISHED`. White space after the last sentence goes with it."""
    opening = text[: LONGEST_UNFINISHED + 1]
    spans = split_sentences(opening, language)
    if len(spans) > 1:
        return spans[0][1]
    if len(opening) < len(text) or not spans:
        return 0
    has_ended = ends_sentence(text) and not _MAY_GO_ON.search(text)
    return len(text) if has_ended or _BLANK_LINE.search(text) else 0


def is_settled(last: str, length: int) -> bool:
    """Whether segments of that total length, which end with `last`, need not wait for more."""
    return ends_sentence(last) or length > LONGEST_UNFINISHED


def shifted_offsets(old: str, new: str, offsets: Iterable[int]) -> list[int]:
    """Where offsets of a text are in its correction."""
    ends, shifts, done = list[int](), [0], 0
    pairs = _CLAUSE.findall(old), _CLAUSE.findall(new)
    for before, after in zip(*pairs, strict=True) if len(pairs[0]) == len(pairs[1]) else [(old, new)]:
        for start, end, text in edits_between(before, after) if before != after else ():
            ends.append(done + end - common_affixes(before[start:end], text)[1])
            shifts.append(shifts[-1] + len(text) - (end - start))
        done += len(before)
    return [offset + shifts[bisect_right(ends, offset)] for offset in offsets]


def cut_like(text: str, deltas: Sequence[str]) -> Iterator[str]:
    """A corrected text, cut at about the places where its deltas were."""
    done = 0
    for cut in shifted_offsets("".join(deltas), text, accumulate(map(len, deltas))):
        yield text[done : (done := max(cut, done))]


class SourceAligner:
    """Gives each stretch of a translation, in turn, its own part of the English."""

    def __init__(self) -> None:
        self._alignment = GrowingAlignment(_MOST_SENTENCES)

    def source_of(self, text: str, source: str) -> str | None:
        spans = split_sentences(text)
        for start, end in spans:
            self._alignment = self._alignment.after(text[start:end], source)
        return self._alignment.source_of_last(len(spans), source)
