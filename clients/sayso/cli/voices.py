"""`sayso voices`."""

from __future__ import annotations

import shlex
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.table import Table
from typer import Option

from sayso.cli import options
from sayso.cli.console import print_json, print_message, show
from sayso.errors import InputError
from sayso.files.clock import write_clock
from sayso.files.options import ReadOptions
from sayso.files.outputs import Output, job_of, refuse_inputs
from sayso.report.terminal import plain
from sayso.results.unchecked import Cause
from sayso.workflows.check.jobs import plan_jobs
from sayso.workflows.check.voices import list_voices

if TYPE_CHECKING:
    from sayso.workflows.check.grouping import VoicedLine


def voices(
    files: options.Files = None,
    diarization: options.Voices = None,
    recording: Annotated[
        Path | None, Option(metavar="FILE", help="Group the lines by their voices in this audio or video.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Where --recording writes its table. The default is NAME.voices.csv, beside FILE.",
        ),
    ] = None,
    force: options.Force = False,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
    track: options.Track = None,
    json: options.Json = False,
) -> None:
    """List who speaks in subtitles, a transcript or RTTM, so that you can declare their genders."""
    if not files and sys.stdin.isatty():
        raise InputError("give a file, or text on standard input")
    reading = ReadOptions(file_format, encoding, track=track)
    if recording:
        if not files or len(files) > 1 or diarization:
            raise InputError("--recording goes with one file of subtitles, and without --voices")
        diarization = _group(files[0], recording, out or files[0].with_suffix(".voices.csv"), reading, force)
    elif out:
        raise InputError("--out is for the table that --recording makes; add that, or leave it out")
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
        print(
            "No voice is named. Use --speaker GENDER for one speaker, or --voices or --recording for several."
        )


def _group(file: Path, recording: Path, out: Path, reading: ReadOptions, force: bool) -> Path:
    from sayso.workflows.check.grouping import group_voices, voices_table  # It loads NumPy.

    refuse_inputs([out], [file, recording])
    (output := Output(out, [job_of("voices", file)], force)).refuse_loss()
    lines = group_voices(
        file, recording, format=reading.format, encoding=reading.encoding, track=reading.track
    )
    with output.writing_text() as table:
        table.write(voices_table(lines))
    sure = sum(bool(line.voice) for line in lines)
    print_message(
        f"{sure:,} of {len(lines):,} lines have a voice in {out}; give it to `sayso check` with --voices"
    )
    for line in {each.voice: each for each in sorted(lines, key=_seconds) if each.voice}.values():
        print_message(f"hear {line.voice} at {write_clock(line.start_seconds)}")
    return out


def _seconds(line: VoicedLine) -> float:
    return line.end_seconds - line.start_seconds
