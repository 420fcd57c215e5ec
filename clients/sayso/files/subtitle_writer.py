"""Writes audits as SRT or WebVTT, in the gender that the speaker declared."""

from __future__ import annotations

import html
import io
from bisect import bisect_right
from collections.abc import Iterable
from typing import TextIO

from sayso.audio.pauses import stretches_of_sound
from sayso.files.clock import write_clock
from sayso.files.cue_timing import Spoken, timed_cues
from sayso.results.audit import Audit
from sayso.text.sentences import split_sentences

NOT_TRANSLATED = "[Not translated] "


class SubtitleWriter:
    def __init__(self, file: TextIO, *, webvtt: bool) -> None:
        self._file = file
        self._webvtt = webvtt
        self._count = 0
        if webvtt:
            file.write("WEBVTT\n\n")

    def add(self, audit: Audit) -> None:
        if not audit.corrected.strip():
            return
        written, length = (
            NOT_TRANSLATED * audit.is_untranslated + audit.corrected,
            audit.end_seconds - audit.start_seconds,
        )
        for start, end, cue in timed_cues(written, audit.language, _spoken(audit), length):
            # SRT has no escapes, so look-alikes stand for what would open a tag or a timing.
            text = (
                html.escape(cue, quote=False) if self._webvtt else cue.replace("<", "‹").replace("-->", "→")
            )
            self._count += 1
            times = (self._clock(audit.start_seconds + each) for each in (start, end))
            self._file.write(f"{self._count}\n{' --> '.join(times)}\n{text}\n\n")

    def _clock(self, seconds: float) -> str:
        return write_clock(seconds, "." if self._webvtt else ",")


def _spoken(audit: Audit) -> list[Spoken]:
    if not audit.words:
        return [Spoken(start, end, end - start) for start, end in stretches_of_sound(audit.samples)]
    source, done, ends = audit.source or "", 0, []
    for word in audit.words:
        done = max(source.find(word.word, done), done) + len(word.word)
        ends.append(done)
    last = {bisect_right(ends, end) - 1 for _, end in split_sentences(source)}
    return [
        Spoken(each.start_seconds, each.end_seconds, len(each.word) + 1, at in last)
        for at, each in enumerate(audit.words)
    ]


def to_subtitles(audits: Iterable[Audit], *, webvtt: bool = False) -> str:
    """The corrected translations of a recording's audits, as SRT or WebVTT."""
    writer = SubtitleWriter(file := io.StringIO(), webvtt=webvtt)
    for audit in audits:
        writer.add(audit)
    return file.getvalue()
