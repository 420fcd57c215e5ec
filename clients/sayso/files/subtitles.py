"""SRT and WebVTT."""

from __future__ import annotations

import html
import itertools
import re
from collections.abc import Iterator, Sequence

from sayso.files.clock import read_seconds
from sayso.files.cues import read_cues
from sayso.files.options import ReadOptions
from sayso.files.passage import Escaping, Passage, Stretch
from sayso.files.text import PlacedLine, placed_lines
from sayso.files.voices.turns import Cue, CueLine
from sayso.results.unchecked import Unchecked
from sayso.text.markup import TAG

_TIME = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?)"
TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_NOT_A_CUE = re.compile(r"\s*(WEBVTT|NOTE|STYLE|REGION)\b")
_MARKUP = re.compile(rf"{TAG}|&#?\w{{1,8}};")
_OPENS_MARKUP = re.compile(r"<(?=[/\w])|\{(?=\\)|&(?=#?\w+;)|(?<=--)>")


def _decode(raw: str) -> str:
    return html.unescape(raw) if raw.startswith("&") else ""


_WEBVTT = Escaping(_MARKUP, _decode, lambda text: html.escape(text, quote=False).replace("{\\", "&#123;\\"))
_SRT = Escaping(
    _MARKUP,
    _decode,
    lambda text: _OPENS_MARKUP.sub(lambda sign: "&#123;" if sign[0] == "{" else html.escape(sign[0]), text),
)
"""Most players show a reference as it is written, so only what would be read as markup gets one."""


def read(raw: str, options: ReadOptions) -> Passage:
    cues, problems = list[Cue](), list[Unchecked]()
    escaping = _WEBVTT if "WEBVTT" in raw[:100] else _SRT
    for blank, run in itertools.groupby(placed_lines(raw), key=lambda line: not line.text.strip()):
        if blank:
            continue
        block = list(run)
        timings = [at for at, line in enumerate(block) if TIMING.match(line.text)]
        before = block[: timings[0] - _is_heading(block, timings[0] - 1)] if timings else block
        if before and not _NOT_A_CUE.match(before[0].text):
            is_broken_cue = any("->" in line.text for line in before[:2])
            if cues and not cues[-1].lines and not is_broken_cue:  # Its first line was empty, or a space.
                cues[-1] = cues[-1]._replace(lines=_lines(raw, before, escaping))
            else:
                problems.append(Unchecked(before[0].number, "text with no timing line that can be read"))
        cues += _cues(raw, block, timings, escaping)
    return read_cues(raw, cues, options, problems)


def _cues(raw: str, block: Sequence[PlacedLine], timings: Sequence[int], escaping: Escaping) -> Iterator[Cue]:
    """A block is one cue, unless the blank lines between cues were left out."""
    ends = [*(at - _is_heading(block, at - 1) for at in timings[1:]), len(block)]
    for at, end in zip(timings, ends, strict=False):
        start_seconds, end_seconds = (read_seconds(each) or 0 for each in TIMING.findall(block[at].text)[0])
        yield Cue(_lines(raw, block[at + 1 : end], escaping), (start_seconds, end_seconds))


def _lines(raw: str, lines: Sequence[PlacedLine], escaping: Escaping) -> list[CueLine]:
    return [CueLine(line.number, Stretch.at(raw, line.start, line.end, escaping)) for line in lines]


def _is_heading(block: Sequence[PlacedLine], at: int) -> bool:
    """Whether the line before a timing numbers or names that cue."""
    return at >= 0 and (block[at].text.strip().isdigit() or (at == 0 and not TIMING.match(block[0].text)))
