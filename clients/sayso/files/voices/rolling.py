"""Automatic captions roll: each cue repeats the last line of the one before, which may have grown."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from sayso.files.passage import Copy
from sayso.files.voices.turns import VOICE_TAG, Cue, CueLine

_LONGEST_GAP_SECONDS = 1
_MOST_LINES = 4
_LEAST_SHARE = 0.2
"""Of the cues, that must roll. Elsewhere, a line that comes twice was said twice."""


def without_repeats(cues: Sequence[Cue]) -> tuple[list[Cue], list[Copy]]:
    """The cues with only what each adds, and where the rest is a copy."""
    shown = [cue._replace(lines=_written(cue)) for cue in cues]
    counts = [0, *(_repeated_lines(*pair) for pair in pairwise(shown))]
    rolls = sum(
        bool(count) and _texts(before) != _texts(cue)
        for (before, cue), count in zip(pairwise(shown), counts[1:], strict=True)
    )
    if not rolls or rolls < _LEAST_SHARE * len(cues):
        return list(cues), []
    added, copies = [cues[0]], []
    for before, cue, whole, count in zip(shown, shown[1:], cues[1:], counts[1:], strict=False):
        rest = list(cue.lines[count:] if count else whole.lines)
        for old, new in zip(before.lines[len(before.lines) - count :], cue.lines, strict=False):
            length = len(old.stretch.text)
            again, grown = new.stretch.cut((0, length), (length, len(new.stretch.text)))
            copies.append(Copy(old.stretch.place, again.place))
            rest[:0] = [new._replace(stretch=grown)] if grown.text else []
        added.append(cue._replace(lines=rest))
    return added, copies


def _written(cue: Cue) -> list[CueLine]:
    lines = (line for line in cue.lines if line.stretch.text.strip())
    return [line._replace(stretch=line.stretch.stripped(), voice=_tag(line)) for line in lines]


def _tag(line: CueLine) -> str | None:
    tag = VOICE_TAG.search(line.stretch.raw, *line.stretch.place)
    return tag["voice"] if tag else line.voice


def _texts(cue: Cue) -> list[tuple[str | None, str]]:
    return [(line.voice, line.stretch.text) for line in cue.lines]


def _repeated_lines(before: Cue, cue: Cue) -> int:
    """How many of a cue's first lines are the last of the one before. The last of those may have grown."""
    if (
        not before.times
        or not cue.times
        or cue.times[0] - before.times[1] > _LONGEST_GAP_SECONDS
        or before.voice != cue.voice
    ):
        return 0
    old, new = _texts(before), _texts(cue)
    for count in range(min(len(old), len(new), _MOST_LINES), 0, -1):
        (old_voice, last), (voice, grown) = old[-1], new[count - 1]
        if (
            old[len(old) - count : -1] == new[: count - 1]
            and voice == old_voice
            and f"{grown} ".startswith(f"{last} ")
        ):
            return count
    return 0
