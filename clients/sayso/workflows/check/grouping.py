"""Proposes which lines of subtitles share a voice, from their recording."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from itertools import groupby
from pathlib import Path

from sayso.audio import Recording, decode, sounding_track
from sayso.audio.speaker_encoder import require_encoder
from sayso.audio.speakers import voices_at
from sayso.errors import InputError
from sayso.files.document import read_passages
from sayso.files.options import ReadOptions
from sayso.files.voices.names import VoiceHints, numbered_voice
from sayso.files.voices.timeline import Diarization

MAX_GROUPED_HOURS = 5


@dataclass(frozen=True)
class VoicedLine:
    """A cue, or one side of a dash cue, with its voice if that is sure."""

    cue: int
    part: int
    voice: str | None
    start_seconds: float
    end_seconds: float
    text: str


def group_voices(
    file: str | Path | bytes,
    recording: Recording,
    *,
    name: str = "file",
    format: str | None = None,
    encoding: str | None = None,
    track: int | None = None,
) -> list[VoicedLine]:
    """Voices are called "Voice 1" and so on. That says nothing of anyone's gender.

    `file` is a path or a file's bytes, and `track` its track of subtitles. It needs the `speakers` extra.
    """
    require_encoder()
    path, data = (Path(name), file) if isinstance(file, bytes) else (Path(file), None)
    options = ReadOptions(format, encoding, VoiceHints((), Diarization((), assigned={})), track=track)
    lines = sorted(_lines(path, options, data), key=lambda line: (line.cue, line.part))
    if not lines:
        raise InputError(f"{path} has no times, so its lines can't be found in a recording; give subtitles")
    if max(line.end_seconds for line in lines) > 3600 * MAX_GROUPED_HOURS:
        raise InputError(f"{path} runs past {MAX_GROUPED_HOURS} hours; split it")
    # Nothing says when the second side of a dash cue begins.
    shared = {line.cue for line in lines if line.part > 1}
    spans = {line.cue: (line.start_seconds, line.end_seconds) for line in lines if line.cue not in shared}
    found = voices_at(decode(recording, sounding_track(recording)), list(spans.values()))
    voices = {
        cue: numbered_voice(voice) for cue, voice in zip(spans, found, strict=True) if voice is not None
    }
    return [VoicedLine(line.cue, line.part, voices.get(line.cue), *astuple(line)[3:]) for line in lines]


def _lines(path: Path, options: ReadOptions, data: bytes | None) -> Iterator[VoicedLine]:
    for entry in (each for passage in read_passages(path, options, data) for each in passage.entries):
        runs = (
            [list(run) for _, run in groupby(entry.lines, key=lambda mark: mark.cue)] if entry.marks else []
        )
        for run, following in zip(runs, [*runs[1:], None], strict=False):
            text = entry.translation[run[0].offset : following[0].offset if following else None].strip()
            yield VoicedLine(run[0].cue, run[0].part, None, run[0].start_seconds, run[-1].end_seconds, text)


def voices_table(lines: Iterable[VoicedLine]) -> str:
    """As CSV, for `--voices` and the page. A line whose voice is unsure has no row."""
    file = io.StringIO()
    rows = ([line.cue, line.part, line.voice, ""] for line in lines if line.voice)
    csv.writer(file).writerows([["cue", "part", "speaker", "addressee"], *rows])
    return file.getvalue()
