"""From the cues of any format of subtitles to a passage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sayso.files import bilingual
from sayso.files.options import ReadOptions
from sayso.files.passage import Copy, Entry, Passage
from sayso.files.voices.rolling import without_repeats
from sayso.files.voices.turns import Cue, read_turns
from sayso.results.unchecked import Cause, Unchecked


def read_cues(
    raw: str,
    cues: Sequence[Cue],
    options: ReadOptions,
    unchecked: Sequence[Unchecked] = (),
    copies: Sequence[Copy] = (),
) -> Passage:
    own, english = bilingual.divide(cues)
    if english and options.language == "en":
        own, english = english, []
    own, repeats = without_repeats(own)
    reason = "it is English, and was read as the source"
    unchecked = [*unchecked, *(Unchecked(cue.lines[0].number, reason, Cause.EXCLUDED) for cue in english)]
    contents: list[Entry | Unchecked] = [*read_turns(own, options.voices), *unchecked]
    contents.sort(key=lambda each: each.line or 0)
    sources = read_turns(english, replace(options.voices, diarization=None))
    return Passage(raw, contents, [*copies, *repeats], sources)
