"""Checks one file, with its English and its voices, and writes its corrected copy."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from sayso.files.document import Document, ReadOptions, open_document, read_passages
from sayso.files.text import STANDARD_STREAM, naming
from sayso.files.voices.diarization import read_diarization
from sayso.files.voices.names import VoiceHints
from sayso.files.writing import locked, unchanged, write_bytes_atomically
from sayso.workflows.check.jobs import Job
from sayso.workflows.check.sources import with_sources


@contextlib.contextmanager
def open_job(job: Job, options: ReadOptions) -> Iterator[tuple[Document, Callable[[str], object] | None]]:
    """The job's file, and a function that takes each corrected passage if it has an `out`.

    The corrected file takes its place only if the block ends well. Another job on it waits until then.
    """
    if job.voices:
        options = replace(
            options,
            voices=replace(
                options.voices, diarization=read_diarization(job.voices, job.path.name, options.encoding)
            ),
        )
    out = job.out if job.out != STANDARD_STREAM else None
    with contextlib.ExitStack() as stack:
        if out:
            stack.enter_context(locked(out))
        file = job.out and stack.enter_context(
            write_bytes_atomically(job.out, parents=bool(out and job.makes_folders))
        )
        if out:
            stack.enter_context(unchanged(out))
        document = stack.enter_context(open_document(job.path, options))
        if job.source:
            add_english(document, job.source, options)
        yield document, stack.enter_context(document.writing(file)) if file else None


def add_english(document: Document, path: Path, options: ReadOptions, data: bytes | None = None) -> None:
    hints = VoiceHints(options.voices.names, lists_voices=options.voices.lists_voices)
    english = read_passages(path, ReadOptions(None, options.encoding, hints), data)
    entries = [entry for passage in english for entry in passage.entries]
    with naming(document.path):
        document.passages = with_sources(list(document.passages), entries)
