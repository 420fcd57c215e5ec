"""Lists who speaks in some files, so that their genders can be declared."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.files.clock import write_clock
from sayso.files.document import read_passages
from sayso.files.options import ReadOptions
from sayso.files.passage import Passage
from sayso.files.voices.diarization import read_diarization
from sayso.files.voices.names import VoiceHints, name_key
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
    """In the order in which they first speak."""
    return _merged(
        turn
        for job in jobs
        for turn in (_diarized_turns if job.path.suffix.lower() == ".rttm" else _written_turns)(job, options)
    )


def voices_of(passages: Iterable[Passage]) -> list[Voice]:
    """The same for a file that is already read."""
    return _merged(_turns(passages))


def _merged(turns: Iterable[Voice]) -> list[Voice]:
    voices: dict[str, Voice] = {}
    for turn in turns:
        voice = voices.setdefault(name_key(turn.name or ""), Voice(turn.name, 0, 0, turn.first_words))
        voice.turns += turn.turns
        voice.words += turn.words
    return list(voices.values())


def _written_turns(job: Job, options: ReadOptions) -> Iterator[Voice]:
    turns = job.voices and read_diarization(job.voices, job.path.name, options.encoding)
    return _turns(read_passages(job.path, replace(options, voices=VoiceHints((), turns or None))))


def _turns(passages: Iterable[Passage]) -> Iterator[Voice]:
    """A row whose `speaker` is a gender names nobody."""
    nobody_declared = Cast(Declarations())
    for entry in (entry for passage in passages for entry in passage.entries):
        name = (entry.voice or entry.speaker) if nobody_declared.name_of(entry) else None
        quote = entry.translation[:_LONGEST_QUOTE] + "…" * (len(entry.translation) > _LONGEST_QUOTE)
        yield Voice(name, 1, len(entry.translation.split()), quote)


def _diarized_turns(job: Job, options: ReadOptions) -> Iterator[Voice]:
    """RTTM has no words, so a time says where to listen."""
    for turn in read_diarization(job.path, job.path.name, options.encoding).turns:
        yield Voice(turn.voice, 1, 0, f"(at {write_clock(turn.start)})")
