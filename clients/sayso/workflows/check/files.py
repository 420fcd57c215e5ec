"""Checks one file, with its English and its voices, and writes its corrected copy."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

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
    hints = options.voices
    if job.voices:
        options = replace(
            options,
            voices=replace(hints, diarization=read_diarization(job.voices, job.path.name, options.encoding)),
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
            english = read_passages(job.source, ReadOptions(None, options.encoding, VoiceHints(hints.names)))
            entries = [entry for passage in english for entry in passage.entries]
            with naming(job.path):
                document.passages = with_sources(list(document.passages), entries)
        yield document, stack.enter_context(document.writing(file)) if file else None
