"""`sayso voices`."""

from __future__ import annotations

import shlex
import sys
from dataclasses import asdict

from rich.table import Table

from sayso.cli import options
from sayso.cli.console import print_json, show
from sayso.errors import InputError
from sayso.files.options import ReadOptions
from sayso.report.terminal import plain
from sayso.results.unchecked import Cause
from sayso.workflows.check.jobs import plan_jobs
from sayso.workflows.check.voices import list_voices


def voices(
    files: options.Files = None,
    diarization: options.Voices = None,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
    track: options.Track = None,
    json: options.Json = False,
) -> None:
    """List who speaks in subtitles, a transcript or RTTM, so that you can declare their genders."""
    if not files and sys.stdin.isatty():
        raise InputError("give a file, or text on standard input")
    reading = ReadOptions(file_format, encoding, track=track)
    jobs = plan_jobs(files or (), reading, voices=diarization)
    if fault := next(
        (each for job in jobs if (each := job.unchecked) and each.cause is Cause.UNREADABLE), None
    ):
        raise InputError(fault.reason)
    found = list_voices([job for job in jobs if not job.unchecked], reading)
    if json:
        for voice in found:
            print_json(asdict(voice))
    elif names := [voice.name for voice in found if voice.name]:
        table = Table("voice", "turns", "words", "first words", box=None, pad_edge=False)
        for voice in found:
            table.add_row(
                plain(voice.name or "(unnamed)"),
                f"{voice.turns:,}",
                f"{voice.words:,}",
                plain(voice.first_words),
            )
        show(table)
        flags = " ".join(f"--speaker {shlex.quote(f'{name}=GENDER')}" for name in names)
        show(plain(f"Declare each with {flags}"), wrap=False)
    else:
        print("No voice is named. Use --speaker GENDER for one speaker, or --voices with a diarizer's turns.")
