"""Reads who spoke when, from a diarizer: RTTM, or a table of times or of cue numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sayso.errors import InputError
from sayso.files.clock import read_seconds
from sayso.files.sheets import read_sheet, read_text_lines
from sayso.files.voices.timeline import Assignment, Diarization, Turn

_NAMES = ("speaker", "voice", "name", "label")
_STARTS = ("start", "begin", "from", "start_time", "start time", "start_seconds", "start_ms")
_ENDS = ("end", "stop", "to", "end_time", "end time", "end_seconds", "end_ms")
_CUES = ("cue", "cues", "subtitle", "line", "row")
_CUE_RANGE = re.compile(r"\s*(\d{1,9})(?:[.]0)?(?:\s*[-–]\s*(\d{1,9}))?\s*")
_LONGEST_RANGE = 10_000
_ESCAPED_FORMULA = re.compile(r"^'(?=[=+@-])")


def read_diarization(
    path: Path, recording: str | None = None, encoding: str | None = None, data: bytes | None = None
) -> Diarization:
    """An RTTM file may be about several recordings. Then the name of the `recording` picks one."""
    lines = (
        []
        if path.suffix.lower() == ".xlsx"
        else [(each.number, each.text.split()) for each in read_text_lines(path, encoding, data)]
    )
    lines = [(number, fields) for number, fields in lines if fields and not fields[0].startswith((";;", "#"))]
    if any(fields[0] == "SPEAKER" and len(fields) >= 8 for _, fields in lines):
        return Diarization(_rttm(path, lines, recording))
    if lines and all(len(fields) >= 3 and None not in map(read_seconds, fields[:2]) for _, fields in lines):
        return Diarization(
            _turn(path, number, fields[0], fields[1], " ".join(fields[2:])) for number, fields in lines
        )
    headers: list[Sequence[str]] = []

    def is_header(names: Sequence[str]) -> bool:
        headers.extend([names] * _is_header(names))
        return _is_header(names)

    rows = list(
        read_sheet(path, is_header, encoding, "`speaker`, with `start` and `end` or with `cue`", data)
    )
    if {"part", "addressee"}.intersection(headers[0]) and not set(_STARTS).intersection(headers[0]):
        return Diarization(
            (), assigned=dict(each for number, row in rows for each in _assigned(path, number, row))
        )
    if not rows:
        raise InputError(f"{path} has no turns; give RTTM, or a table of `start`, `end` and `speaker`")
    if _column(rows[0][1], _STARTS):
        return Diarization(_timed(path, number, row) for number, row in rows)
    return Diarization((turn for number, row in rows for turn in _numbered(path, number, row)), by_cue=True)


def recordings_in(rttm: Path, encoding: str | None) -> set[str]:
    lines = (line.text.split() for line in read_text_lines(rttm, encoding))
    return {fields[1] for fields in lines if len(fields) > 1 and fields[0] == "SPEAKER"}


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
    voice = row.get(_column(row, _NAMES), "")
    return (Turn(cues.start, cues.stop, voice) for cues in _cues(path, number, row, bool(voice)))


def _assigned(
    path: Path, number: int, row: Mapping[str, str]
) -> Iterator[tuple[tuple[int, int], Assignment]]:
    names = (
        _ESCAPED_FORMULA.sub("", row.get(each, "")) or None for each in (_column(row, _NAMES), "addressee")
    )
    assignment, part = Assignment(*names), _CUE_RANGE.fullmatch(row.get("part") or "1")
    if not part or part[2]:
        raise InputError(
            f"{path}:{number}: a `part` is a number, such as 2 for the second side of a dash cue"
        )
    for cues in _cues(path, number, row, any(assignment)):
        if len(cues) > _LONGEST_RANGE:
            raise InputError(f"{path}:{number}: a range may hold at most {_LONGEST_RANGE:,} cues; split it")
        yield from (((cue, int(part[1])), assignment) for cue in cues)


def _cues(path: Path, number: int, row: Mapping[str, str], has_name: bool) -> Iterator[range]:
    for each in re.split("[,;]", row.get(_column(row, _CUES), "")):
        if not (numbers := _CUE_RANGE.fullmatch(each)) or not has_name:
            raise InputError(f"{path}:{number}: a turn needs a speaker, and cue numbers such as 3 or 3-7")
        yield range(int(numbers[1]), int(numbers[2] or numbers[1]) + 1)
