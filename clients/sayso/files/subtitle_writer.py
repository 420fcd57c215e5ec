"""Writes audits as SRT or WebVTT, in the gender that the speaker declared."""

from __future__ import annotations

import html
import io
import textwrap
from collections.abc import Iterable
from typing import TextIO

from sayso.files.clock import write_clock
from sayso.results.audit import Audit

_LINE_CHARACTERS = 42
_CUE_LINES = 2

NOT_TRANSLATED = "[Not translated] "


class SubtitleWriter:
    def __init__(self, file: TextIO, *, webvtt: bool) -> None:
        self._file = file
        self._webvtt = webvtt
        self._count = 0
        if webvtt:
            file.write("WEBVTT\n\n")

    def add(self, audit: Audit) -> None:
        """A segment too long for one cue shares its time among several, by their lengths."""
        written = NOT_TRANSLATED * audit.is_untranslated + audit.corrected
        lines = textwrap.wrap(written, _LINE_CHARACTERS, break_long_words=False, break_on_hyphens=False)
        cues = ["\n".join(lines[at : at + _CUE_LINES]) for at in range(0, len(lines), _CUE_LINES)]
        start = audit.start_seconds
        for cue in cues:
            end = start + (audit.end_seconds - audit.start_seconds) * len(cue) / sum(map(len, cues))
            # SRT has no escapes, so look-alikes stand for what would open a tag or a timing.
            text = (
                html.escape(cue, quote=False) if self._webvtt else cue.replace("<", "‹").replace("-->", "→")
            )
            self._count += 1
            self._file.write(f"{self._count}\n{self._clock(start)} --> {self._clock(end)}\n{text}\n\n")
            start = end

    def _clock(self, seconds: float) -> str:
        return write_clock(seconds, "." if self._webvtt else ",")


def to_subtitles(audits: Iterable[Audit], *, webvtt: bool = False) -> str:
    """The corrected translations of a recording's audits, as SRT or WebVTT."""
    writer = SubtitleWriter(file := io.StringIO(), webvtt=webvtt)
    for audit in audits:
        writer.add(audit)
    return file.getvalue()
