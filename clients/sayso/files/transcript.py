"""Running text with no times, as a speech server answers. A sentence may go on from one line to the next."""

from __future__ import annotations

import re

from sayso.files.passage import Entry, Stretch
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, read_turns

_LINE = re.compile(r"[^\r\n]+")


def read_transcript(whole: Stretch, hints: VoiceHints, line: int = 1) -> list[Entry]:
    """`line` is the number of the line on which it stands in its file."""
    spans = list(whole.escaping.spans(whole.raw, *whole.place))
    lines = (
        whole._replace(text=each[0], start=spans[each.start()][0], end=spans[each.end() - 1][1])
        for each in _LINE.finditer(whole.text)
    )
    return read_turns([Cue([CueLine(line, each)], None) for each in lines], hints)
