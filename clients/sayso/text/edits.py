"""Changes to a text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from sayso.results.check import Check

_WORD = re.compile(r"\S+\s*|\s+")


class Edit(NamedTuple):
    """`translation[start:end]` becomes `text`."""

    start: int
    end: int
    text: str


def corrections(check: Check) -> list[Edit]:
    edits = (Edit(word.start, word.end, word.form(gender)) for word, gender in check.corrections)
    return [edit for edit in edits if edit.text != check.translation[edit.start : edit.end]]


def edits_between(old: str, new: str) -> Iterator[Edit]:
    """Word by word where that can be done, so that the tags and line breaks between words stay."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    if len(before) == len(after):
        blocks = [(at, at + 1, at, at + 1) for at in range(len(before))]
    else:
        blocks = [each[1:] for each in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()]
    starts = [0, *accumulate(map(len, before))]
    for first, stop, new_first, new_stop in blocks:
        yield Edit(starts[first], starts[stop], "".join(after[new_first:new_stop]))


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The edits are in order."""
    parts, done = [], 0
    for start, end, new in edits:
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    """How many characters two texts, or how many items two lists, begin with in common."""
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def common_affixes(old: str, new: str) -> tuple[int, int]:
    """How many characters two texts begin with in common, and how many of the rest they end with."""
    before = common_prefix_length(old, new)
    return before, common_prefix_length(old[before:][::-1], new[before:][::-1])
