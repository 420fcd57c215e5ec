"""The one way through a file: its passages, their cast, the grammar, and the corrected bytes."""

from __future__ import annotations

import contextlib
import operator
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.errors import InputError
from sayso.files.decoding import find_encoding
from sayso.files.document import Document, open_document, read_passages
from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Passage
from sayso.files.text import STANDARD_STREAM, name_of, naming
from sayso.files.voices.diarization import read_diarization
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.timeline import Diarization
from sayso.results.check import Check, Row
from sayso.results.unchecked import Cause, Unchecked
from sayso.transport.connection import Connection, in_thread
from sayso.workflows.check.file_check import FileCheck
from sayso.workflows.check.file_options import File, FileArguments
from sayso.workflows.check.passages import CheckedPassage, doubt_cut_words, without_kept
from sayso.workflows.check.project import FILE_NAME, Project, find_project, read_project
from sayso.workflows.check.runner import CheckRunner, parse_pairs
from sayso.workflows.check.sources import with_running_source, with_sources

Result = TypeVar("Result")
CheckRows = Callable[[CheckRunner, Sequence[Row], float | None], Awaitable[list[Check]]]

UNMATCHED_SOURCE = "The source does not match the translation, so it was not used."

_ICU_SELECT = re.compile(r"\{\s*[\w.]+\s*,\s*select\s*,")
_PART_ROWS = 4_000
_PART_CHARACTERS = 4_000_000
_MOST_BYTES_ON_THE_LOOP = 10_000
"""Work on a longer text would hold up the event loop's other callers."""


async def check_parts(
    connection: Connection, check_rows: CheckRows, arguments: FileArguments
) -> AsyncIterator[FileCheck]:
    given = (arguments.file, arguments.source_file or b"", (arguments.source or "").encode(errors="replace"))
    is_small = all(isinstance(each, bytes) and len(each) <= _MOST_BYTES_ON_THE_LOOP for each in given)

    async def run(work: Callable[[], Result]) -> Result:
        return work() if is_small else await in_thread(work)

    reader = await run(partial(_Reader, arguments))
    style, terms = reader.project.neutral_style, [*reader.project.terms, *parse_pairs(arguments.terms)]
    people = reader.cast.declarations.third_persons
    runner = CheckRunner.from_arguments(
        connection, arguments.to, arguments.neutral_style or style, terms, people, arguments.explain
    )
    parts = reader.parts()
    while part := await run(partial(next, parts, None)):
        checks = []
        for at in range(
            0, len(part.rows) or part.is_first, _PART_ROWS
        ):  # With no rows, it tries the language.
            checks += await check_rows(runner, part.rows[at : at + _PART_ROWS], arguments.timeout)
        yield await run(partial(reader.finish, part, checks))


class _Part(NamedTuple):
    document: Document
    passages: list[tuple[int, Passage]]
    rows: list[Row]
    is_first: bool
    is_last: bool


class _Reader:
    """Does all that needs no service. A file of rows comes in parts, so that it takes bounded memory."""

    def __init__(self, arguments: FileArguments) -> None:
        find_encoding(arguments.encoding)
        self._arguments, self._notes, self._line = arguments, list[str](), 1
        self._previous: str | None = None
        self._path, self._data = _located(arguments.file, arguments.name or "file")
        self.project = self._find_project()
        self._given = Declarations.parse(
            arguments.speaker, arguments.addressee, arguments.we, arguments.people, arguments.listeners
        )
        self.cast = Cast(self._given, self.project.declarations)
        self.cast.meet(Entry(0, "", (), voice=name) for name in arguments.other_voices or ())
        hints = VoiceHints(self.cast.declarations.names, self._read_voices())
        self._options = ReadOptions(
            arguments.format, arguments.encoding, hints, arguments.to, arguments.track, arguments.joins_lines
        )

    def _read_voices(self) -> Diarization | None:
        if not (voices := self._arguments.voices):
            return None
        path, data = _located(voices, self._arguments.voices_name or "voices")
        return read_diarization(path, self._path.name, self._arguments.encoding, data)

    def _find_project(self) -> Project:
        project = self._arguments.project
        if not isinstance(project, bool):
            return read_project(*_located(project, FILE_NAME))
        found = find_project(self._path) if project and self._data is None else None
        return read_project(found) if found else Project()

    def parts(self) -> Iterator[_Part]:
        with open_document(self._path, self._options, self._data) as document:
            passages, knows_all = enumerate(self._with_english(document.passages)), False
            for number, (some, is_last) in enumerate(_grouped(passages, document)):
                self.cast.meet(entry for _, passage in some for entry in passage.entries)
                knows_all = knows_all or is_last or (not number and self._meet_everyone())
                self.cast.is_open = not knows_all or self._arguments.other_voices is not None
                rows: list[Row] = []
                ready = [(at, self._with_rows(passage, rows)) for at, passage in some]
                yield _Part(document, ready, rows, not number, is_last)

    def _meet_everyone(self) -> bool:
        """Read ahead, since a voice that comes late bears on the first rows. A pipe can't be read twice."""
        declared = self.cast.declarations
        if self._data is None and (self._path == STANDARD_STREAM or not self._path.is_file()):
            return False
        has_bare = any(role.others for role in (declared.speaker, declared.addressee, declared.we))
        if declared.speaker.named or (has_bare and not declared.speaker.is_for_everyone):
            with open_document(self._path, self._options, self._data) as document:
                self.cast.meet(entry for passage in document.passages for entry in passage.entries)
        return True

    def _with_english(self, passages: Iterable[Passage]) -> Iterable[Passage]:
        arguments, hints = self._arguments, replace(self._options.voices, diarization=None)
        if arguments.source_file is not None:
            path, data = _located(arguments.source_file, arguments.source_name or "source_file")
            read = read_passages(
                path,
                ReadOptions(None, arguments.encoding, hints, "en", joins_lines=arguments.joins_lines),
                data,
            )
            english = [entry for passage in read for entry in passage.entries]
            with naming(self._path):
                return with_sources(list(passages), english)
        if arguments.source and arguments.source.strip():
            passages = list(passages)
            with contextlib.suppress(InputError):
                return with_running_source(passages, arguments.source, hints)
            self._notes.append(UNMATCHED_SOURCE)
        return map(_with_own_english, passages)

    def _with_rows(self, passage: Passage, rows: list[Row]) -> Passage:
        """Adds each entry's row to `rows`. One that makes none is not checked."""
        contents = [
            self._with_row(each, rows) if isinstance(each, Entry) else each for each in passage.contents
        ]
        is_same = all(map(operator.is_, contents, passage.contents))
        return passage if is_same else replace(passage, contents=contents)

    def _with_row(self, entry: Entry, rows: list[Row]) -> Entry | Unchecked:
        previous, self._previous = self._previous, None
        if _ICU_SELECT.search(entry.translation):
            reason = "it has ICU's `select`, whose branches Sayso doesn't read; compare each with its case"
            return Unchecked(entry.line, reason, Cause.UNSUPPORTED, entry.id)
        try:
            rows.append(self.cast.row(entry, previous))
        except InputError as error:
            return Unchecked(entry.line, error.message, id=entry.id)
        self._previous = entry.translation
        return entry

    def finish(self, part: _Part, checks: Sequence[Check]) -> FileCheck:
        rest, document, arguments = iter(checks), part.document, self._arguments
        passages = [
            CheckedPassage(
                number,
                passage,
                [(entry, self._revised(entry, next(rest))) for entry in passage.entries],
                [each for each in passage.contents if isinstance(each, Unchecked)],
            )
            for number, passage in part.passages
        ]
        line, self._line = self._line, self._line + sum(each.passage.raw.count("\n") for each in passages)
        inputs = (arguments.source_file, arguments.voices, self.project.path)
        return FileCheck(
            name_of(self._path),
            self._options.language,
            document,
            passages,
            self._given,
            self.cast,
            fingerprint=document.fingerprint if part.is_last else "",
            first_line=line,
            notes=self._notes * part.is_first,
            left_out=document.left_out if part.is_first else (),
            path=self._path if self._data is None else None,
            companions=[Path(each) for each in inputs if each and not isinstance(each, bytes)],
        )

    def _revised(self, entry: Entry, check: Check) -> Check:
        if not check.terms:
            return check
        return self.cast.revise(entry, doubt_cut_words(entry, without_kept(entry, check, self.project.keep)))


def _located(file: File, name: str) -> tuple[Path, bytes | None]:
    return (Path(name), file) if isinstance(file, bytes) else (Path(file), None)


def _with_own_english(passage: Passage) -> Passage:
    with contextlib.suppress(InputError):  # The English is then of too few of its cues.
        return with_sources([passage], passage.english)[0] if passage.english else passage
    return passage


def _grouped(
    passages: Iterable[tuple[int, Passage]], document: Document
) -> Iterator[tuple[list[tuple[int, Passage]], bool]]:
    """Each group, and whether it is the last. What has come down a pipe is not kept waiting."""
    group, characters = [], 0
    for each in passages:
        group.append(each)
        characters += len(each[1].raw)
        is_full = len(group) == _PART_ROWS or characters > _PART_CHARACTERS
        if not document.is_whole and (is_full or document.is_waiting()):
            yield group, False
            group, characters = [], 0
    yield group, True
