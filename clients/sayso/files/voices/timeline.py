"""Who speaks at each time, or in each cue."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from sayso.errors import InputError, Setting

_SURE_SHARE = 0.7
"""How much of the speech in a cue must be one voice's."""


class Turn(NamedTuple):
    start: float
    end: float
    voice: str


class Assignment(NamedTuple):
    """Who says one part of a cue, and to whom."""

    voice: str | None = None
    listener: str | None = None


class Diarization:
    """With `by_cue`, cue number N lasts from N to N + 1.

    `assigned` is by cue and part. It overrules the file's own labels there, and says nothing of other cues.
    """

    def __init__(
        self,
        turns: Iterable[Turn],
        by_cue: bool = False,
        assigned: Mapping[tuple[int, int], Assignment] | None = None,
    ) -> None:
        self.turns, self.by_cue, self.assigned = sorted(turns), by_cue or assigned is not None, assigned or {}
        self._latest_ends = list(accumulate((turn.end for turn in self.turns), max))

    def voice_of(self, number: int, times: tuple[float, float] | None) -> str | None:
        """Who says a cue or a row. They are numbered from 1."""
        if not self.by_cue and times is None:
            raise InputError(
                Setting("voices"),
                " gives times, and the file has none; give a table of `cue` and `speaker`",
            )
        return self.voice_at(number, number + 1) if self.by_cue or times is None else self.voice_at(*times)

    def voice_at(self, start: float, end: float) -> str | None:
        """None if nobody speaks then, or if several do."""
        end, heard = max(end, start + 0.001), Counter[str]()
        stop = bisect_left(self.turns, end, key=lambda turn: turn.start)
        for turn in self.turns[bisect_right(self._latest_ends, start) : stop]:
            heard[turn.voice] += round(1000 * max(min(turn.end, end) - max(turn.start, start), 0))
        voice, share = next(iter(heard.most_common(1)), (None, 0))
        return voice if share and share >= _SURE_SHARE * heard.total() else None

    def changes(self) -> list[float]:
        """The times at which the voice changes. A turn inside another's changes nothing."""
        times, last = [], None
        for turn in self.turns:
            if last and turn.end <= last.end:
                continue
            if last and turn.voice != last.voice:
                times.append((last.end + turn.start) / 2)
            last = turn
        return times
