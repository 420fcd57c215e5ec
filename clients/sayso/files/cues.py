"""Divides SRT and WebVTT into cues and the text between them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sayso.files.passage import Passage, UnreadableRow
from sayso.files.text import TextLine

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?"
TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_NOT_A_CUE = re.compile(r"\s*(WEBVTT|NOTE|STYLE|REGION)\b")
_MAX_BLOCK_LINES = 1_000


@dataclass(frozen=True)
class Cue:
    heading: str
    """Its number or name, and its timing, as they stand in the file."""
    lines: Sequence[TextLine]
    start_seconds: float
    end_seconds: float


def read_cues(lines: Iterable[TextLine]) -> Iterator[Cue | Passage]:
    for blank, run in itertools.groupby(lines, key=lambda line: not line.text.strip()):
        while block := list(itertools.islice(run, _MAX_BLOCK_LINES)):
            yield from [Passage(_raw(block))] if blank else _parse(block)


def _parse(block: list[TextLine]) -> Iterator[Cue | Passage]:
    """A block is one cue, unless the blank lines between cues were left out."""
    timings = [(at, match) for at, line in enumerate(block) if (match := TIMING.match(line.text))]
    starts = [at - _is_label(block, at - 1) for at, _ in timings]
    if before := block[: starts[0]] if timings else block:
        problem = UnreadableRow(before[0].number, "text with no timing line that can be read")
        yield Passage(_raw(before), () if _NOT_A_CUE.match(before[0].text) else [problem])
    for (at, match), start, end in zip(timings, starts, [*starts[1:], len(block)], strict=False):
        times = match.groups("0")
        yield Cue(
            _raw(block[start : at + 1]), block[at + 1 : end], _seconds(*times[:4]), _seconds(*times[4:])
        )


def _is_label(block: list[TextLine], at: int) -> bool:
    """Whether the line before a timing numbers or names that cue."""
    return at >= 0 and (block[at].text.strip().isdigit() or (at == 0 and not TIMING.match(block[0].text)))


def _seconds(*clock: str) -> float:
    hours, minutes, seconds, fraction = clock
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _raw(lines: Sequence[TextLine]) -> str:
    return "".join(line.raw for line in lines)
