"""The arguments of `check_file`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from sayso.cast.declarations import Declared, Listeners, People
from sayso.workflows.check.runner import Pairs
from sayso.workflows.option import option

File = str | os.PathLike[str] | bytes
"""A path, or the contents of a file."""


@dataclass(frozen=True)
class FileArguments:
    file: File
    to: str
    _: KW_ONLY
    name: str | None = option(None, "For bytes: the file's name, whose suffix may give the format.")
    source_file: File | None = option(None, "The English, as subtitles or lines.")
    source_name: str | None = option(None, "For `source_file` as bytes: its name.")
    source: str | None = option(None, "The English as running text. If it doesn't fit, it is left out.")
    speaker: Declared = option(
        None, "A gender, `NAME=GENDER` in a list, or genders by name. `*` is everyone."
    )
    addressee: Declared = option(None, "The same, for whomever each voice speaks to.")
    we: Declared = option(None, "The same, for the group that each voice's “we” means.")
    listeners: Listeners = option(
        None, "Who is spoken to, as `check` takes them. The default is the other voices."
    )
    people: People = option(False, "Also report third persons, as `check` does.")
    voices: File | None = option(None, "A file of who spoke when: RTTM, or a table.")
    voices_name: str | None = option(None, "For `voices` as bytes: its name.")
    other_voices: Sequence[str] | None = option(
        None, "For a part of a conversation that goes on: the names of those who have spoken so far."
    )
    project: File | bool = option(
        True, "A `sayso.toml`. The default is the nearest to a path. False uses none."
    )
    terms: Pairs = option((), "Pairs such as perdida/perdido that always count as the speaker's.")
    neutral_style: str | None = option(None, "How neutral forms are written, such as ':in' in German.")
    explain: bool = option(False, "Also give `left_words`, as `check` does.")
    format: str | None = option(None, "The default follows the file's suffix, or its first lines.")
    joins_lines: bool = option(False, "Read plain text as running text, whose sentences may cross lines.")
    encoding: str | None = option(None, "The default is UTF-8, or the one that the file declares.")
    track: int | None = option(
        None, "Which subtitle track of a video, from 1. The default is the language's."
    )
    timeout: float | None = option(None, "Seconds for each batch of rows.")
