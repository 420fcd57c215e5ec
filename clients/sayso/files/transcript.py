"""Running text with no times, as a speech server answers. A sentence may go on from one line to the next."""

from __future__ import annotations

import re

from sayso.files.options import ReadOptions
from sayso.files.passage import VERBATIM, Entry, Passage, Stretch
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, read_turns

_LINE = re.compile(r"(?P<line>[^\r\n]+)(?P<blank>\r?\n[ \t]*\r?\n)?")


def read(raw: str, options: ReadOptions) -> Passage:
    whole = Stretch.at(raw, int(raw.startswith("\ufeff")), len(raw), VERBATIM)
    return Passage(raw, read_transcript(whole, options.voices))


def read_transcript(
    whole: Stretch, hints: VoiceHints, line: int = 1, keeps_spaces: bool = False
) -> list[Entry]:
    """`line` is the number of the line on which it begins in its file. A blank line ends a sentence."""
    spans = list(whole.escaping.spans(whole.raw, *whole.place))
    cues, paragraph, done = [], 0, 0
    for found in _LINE.finditer(whole.text):
        start, end = found.span("line")
        stretch = whole._replace(text=found["line"], start=spans[start][0], end=spans[end - 1][1])
        line, done = line + whole.raw.count("\n", done or whole.start, stretch.start), stretch.start
        cues.append(Cue([CueLine(line, stretch)], None, track=str(paragraph)))
        paragraph += bool(found["blank"])
    return read_turns(cues, hints, keeps_spaces)
