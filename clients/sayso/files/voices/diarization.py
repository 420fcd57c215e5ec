"""Who spoke when, from a diarizer: RTTM, or a table of times or of cue numbers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.clock import read_seconds
from sayso.files.sheets import read_sheet, read_text_lines

_SURE_SHARE = 0.7
"""How much of the speech in a cue must be one voice's."""
_NAMES = ("speaker", "voice", "name", "label")
_STARTS = ("start", "begin", "from", "start_time", "start time", "start_seconds", "start_ms")
_ENDS = ("end", "stop", "to", "end_time", "end time", "end_seconds", "end_ms")
_CUES = ("cue", "cues", "subtitle", "line", "row")
_CUE_RANGE = re.compile(r"\s*(\d{1,9})(?:[.]0)?(?:\s*[-–]\s*(\d{1,9}))?\s*")


class Turn(NamedTuple):
    start: float
    end: float
    voice: str


class Diarization:
    """With `by_cue`, cue number N lasts from N to N + 1."""

    def __init__(self, turns: Iterable[Turn], by_cue: bool = False) -> None:
        self.turns, self.by_cue = sorted(turns), by_cue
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


def read_diarization(path: Path, recording: str | None = None, encoding: str | None = None) -> Diarization:
    """An RTTM file may be about several recordings. Then the name of the `recording` picks one."""
    lines = (
        []
        if path.suffix.lower() == ".xlsx"
        else [(each.number, each.text.split()) for each in read_text_lines(path, encoding)]
    )
    lines = [(number, fields) for number, fields in lines if fields and not fields[0].startswith((";;", "#"))]
    if any(fields[0] == "SPEAKER" and len(fields) >= 8 for _, fields in lines):
        return Diarization(_rttm(path, lines, recording))
    if lines and all(len(fields) >= 3 and None not in map(read_seconds, fields[:2]) for _, fields in lines):
        return Diarization(
            _turn(path, number, fields[0], fields[1], " ".join(fields[2:])) for number, fields in lines
        )
    rows = list(read_sheet(path, _is_header, encoding, "`speaker`, with `start` and `end` or with `cue`"))
    if not rows:
        raise InputError(f"{path} has no turns; give RTTM, or a table of `start`, `end` and `speaker`")
    if _column(rows[0][1], _STARTS):
        return Diarization(_timed(path, number, row) for number, row in rows)
    return Diarization((turn for number, row in rows for turn in _numbered(path, number, row)), by_cue=True)


def _rttm(path: Path, lines: Sequence[tuple[int, list[str]]], recording: str | None) -> list[Turn]:
    by_recording: dict[str, list[Turn]] = {}
    for number, fields in lines:
        if fields[0] == "SPEAKER":
            if len(fields) < 8 or (duration := read_seconds(fields[4])) is None:
                raise InputError(
                    f"{path}:{number}: a turn needs a start, a duration and a speaker; mend the line"
                )
            turn = _turn(path, number, fields[3], fields[3], fields[7])
            by_recording.setdefault(fields[1], []).append(turn._replace(end=turn.start + duration))
    stem = Path(recording or "").stem
    own = [name for name in by_recording if len(by_recording) == 1 or name in (stem, Path(stem).stem)]
    if not own:
        raise InputError(
            f"{path} is about several recordings, and none is called {stem!r}; give one's turns alone"
        )
    return by_recording[own[0]]


def _is_header(names: Sequence[str]) -> bool:
    has = [any(name in names for name in kind) for kind in (_NAMES, _STARTS, _ENDS, _CUES)]
    return has[0] and ((has[1] and has[2]) or (has[3] and not has[1]))


def _column(row: Mapping[str, str], names: Sequence[str]) -> str:
    return next((name for name in names if name in row), "")


def _timed(path: Path, number: int, row: Mapping[str, str]) -> Turn:
    start, end, voice = (row.get(_column(row, names), "") for names in (_STARTS, _ENDS, _NAMES))
    turn, scale = _turn(path, number, start, end, voice), 1000 if "start_ms" in row else 1
    return Turn(turn.start / scale, turn.end / scale, voice)


def _turn(path: Path, number: int, start: str, end: str, voice: str) -> Turn:
    first, last = read_seconds(start), read_seconds(end)
    if first is None or last is None or last < first or not voice:
        raise InputError(
            f"{path}:{number}: a turn needs a speaker, a start and a later end, such as 61.5 or 0:01:01.5"
        )
    return Turn(first, last, voice)


def _numbered(path: Path, number: int, row: Mapping[str, str]) -> Iterator[Turn]:
    cues, voice = (row.get(_column(row, names), "") for names in (_CUES, _NAMES))
    for each in re.split("[,;]", cues):
        if not (numbers := _CUE_RANGE.fullmatch(each)) or not voice:
            raise InputError(f"{path}:{number}: a turn needs a speaker, and cue numbers such as 3 or 3-7")
        yield Turn(int(numbers[1]), int(numbers[2] or numbers[1]) + 1, voice)
