"""SRT and WebVTT."""

from __future__ import annotations

import html
import itertools
import re
from collections.abc import Iterator, Sequence

from sayso.files.clock import read_seconds
from sayso.files.passage import Escaping, Passage, Stretch, UnreadableRow
from sayso.files.text import PlacedLine, placed_lines
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.rolling import without_repeats
from sayso.files.voices.turns import Cue, CueLine, read_turns
from sayso.text.markup import TAG

_TIME = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?)"
TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_NOT_A_CUE = re.compile(r"\s*(WEBVTT|NOTE|STYLE|REGION)\b")
_MARKUP = Escaping(
    re.compile(rf"{TAG}|&#?\w{{1,8}};"),
    lambda raw: html.unescape(raw) if raw.startswith("&") else "",
    lambda text: html.escape(text, quote=False).replace("&gt;", ">").replace("-->", "→"),
)


def read(raw: str, hints: VoiceHints) -> Passage:
    cues, problems = list[Cue](), list[UnreadableRow]()
    for blank, run in itertools.groupby(placed_lines(raw), key=lambda line: not line.text.strip()):
        if blank:
            continue
        block = list(run)
        timings = [at for at, line in enumerate(block) if TIMING.match(line.text)]
        before = block[: timings[0] - _is_heading(block, timings[0] - 1)] if timings else block
        if before and not _NOT_A_CUE.match(before[0].text):
            is_broken_cue = any("->" in line.text for line in before[:2])
            if cues and not cues[-1].lines and not is_broken_cue:  # Its first line was empty, or a space.
                cues[-1] = cues[-1]._replace(lines=_lines(raw, before))
            else:
                problems.append(UnreadableRow(before[0].number, "text with no timing line that can be read"))
        cues += _cues(raw, block, timings)
    cues, copies = without_repeats(cues)
    return Passage(raw, sorted([*read_turns(cues, hints), *problems], key=lambda each: each.line), copies)


def _cues(raw: str, block: Sequence[PlacedLine], timings: Sequence[int]) -> Iterator[Cue]:
    """A block is one cue, unless the blank lines between cues were left out."""
    ends = [*(at - _is_heading(block, at - 1) for at in timings[1:]), len(block)]
    for at, end in zip(timings, ends, strict=False):
        start_seconds, end_seconds = (read_seconds(each) or 0 for each in TIMING.findall(block[at].text)[0])
        yield Cue(_lines(raw, block[at + 1 : end]), (start_seconds, end_seconds))


def _lines(raw: str, lines: Sequence[PlacedLine]) -> list[CueLine]:
    return [CueLine(line.number, Stretch.at(raw, line.start, line.end, _MARKUP)) for line in lines]


def _is_heading(block: Sequence[PlacedLine], at: int) -> bool:
    """Whether the line before a timing numbers or names that cue."""
    return at >= 0 and (block[at].text.strip().isdigit() or (at == 0 and not TIMING.match(block[0].text)))
