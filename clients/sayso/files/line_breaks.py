"""Keeps subtitles well formed when an edit changes the number of words: no line is left without one."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sayso.errors import InputError
from sayso.files.passage import Entry
from sayso.text.edits import Edit, apply_edits, edits_between

_WORD = re.compile(r"[^\w\s]*\w[^\s'’]*['’]?")
"""A line may break after an elided word."""


def kept_in_lines(entry: Entry, breaks: Sequence[int], edits: Sequence[Edit]) -> Sequence[Edit]:
    """Edits with the same result. `breaks` are the offsets of the spaces that join the entry's lines."""
    old = entry.translation
    if not breaks or all(old.count(" ", edit.start, edit.end) == edit.text.count(" ") for edit in edits):
        return edits
    new = apply_edits(old, edits)
    starts = [word.start() for word in _WORD.finditer(new)]
    lines = list(pairwise([0, *(at + 1 for at in breaks), len(old) + 1]))
    has_word = [bool(_WORD.search(old, start, end - 1)) for start, end in lines]
    if len(starts) < sum(has_word):
        raise InputError(
            f"line {entry.line}: “{new}” is too short for the {len(lines)} lines that it would replace; "
            "use more words, or edit that subtitle itself"
        )
    cuts = _spread(_moved(breaks, edits, starts), has_word, starts)
    return [
        Edit(start + edit.start, start + edit.end, edit.text)
        for (start, end), cut in zip(lines, pairwise([0, *cuts, len(new)]), strict=True)
        for edit in edits_between(old[start : end - 1], new[slice(*cut)].strip())
        if edit.text != old[start + edit.start : start + edit.end]
    ]


def _moved(breaks: Sequence[int], edits: Sequence[Edit], starts: Sequence[int]) -> list[int]:
    """Where each line but the first would begin. One that began in an edit begins with its last word."""
    shifts = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]
    cuts = []
    for at in breaks:
        count = bisect_right(edits, at + 1, key=lambda edit: edit.start)
        if count and at < edits[count - 1].end:
            end = edits[count - 1].end + shifts[count]
            cuts.append(starts[max(bisect_right(starts, end - (at + 1 < edits[count - 1].end)) - 1, 0)])
        else:
            cuts.append(at + 1 + shifts[count])
    return cuts


def _spread(cuts: list[int], has_word: Sequence[bool], starts: Sequence[int]) -> list[int]:
    """A line that would lose its last word takes one from the line before, or else from the one after."""
    bounds = [0, *cuts, starts[-1] + 1 if starts else 0]
    for line in reversed(range(1, len(bounds) - 1)):
        last = starts[max(bisect_right(starts, bounds[line + 1] - 1) - 1, 0)] if has_word[line] else None
        bounds[line] = min(bounds[line], max(bounds[line + 1], *cuts[-1:]) if last is None else last)
    for line in range(len(bounds) - 2):
        first = bisect_right(starts, bounds[line] - 1)
        if has_word[line] and first < len(starts) and starts[first] >= bounds[line + 1]:
            bounds[line + 1] = starts[min(first + 1, len(starts) - 1)]
        bounds[line + 1] = max(bounds[line + 1], bounds[line])
    return bounds[1:-1]
