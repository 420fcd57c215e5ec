"""Lists who speaks in some files, so that their genders can be declared."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sayso.files.document import ReadOptions
from sayso.files.voices.names import name_key
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.files import open_job
from sayso.workflows.check.jobs import Job

_LONGEST_QUOTE = 60


@dataclass
class Voice:
    name: str | None
    """None for whatever no label gives to anyone."""
    turns: int
    words: int
    first_words: str


def list_voices(jobs: Iterable[Job], options: ReadOptions) -> list[Voice]:
    """In the order in which they first speak. A row whose `speaker` is a gender names nobody."""
    voices, nobody_declared = dict[str, Voice](), Declarations()
    for job in jobs:
        with open_job(job, options) as (document, _):
            for entry in (entry for passage in document.passages for entry in passage.entries):
                name = (entry.voice or entry.speaker) if nobody_declared.name_of(entry) else None
                quote = entry.translation[:_LONGEST_QUOTE] + "…" * (len(entry.translation) > _LONGEST_QUOTE)
                voice = voices.setdefault(name_key(name or ""), Voice(name, 0, 0, quote))
                voice.turns += 1
                voice.words += len(entry.translation.split())
    return list(voices.values())
