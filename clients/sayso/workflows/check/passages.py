"""Checks a file of any length in bounded memory, and writes its corrected copy as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO

from sayso.errors import InputError
from sayso.files.passage import Entry, Passage, UnreadableRow
from sayso.results.check import Check, Row
from sayso.workflows.check.declarations import Declarations

_CHUNK_PASSAGES = 4_000
_CHUNK_CHARACTERS = 4_000_000

Outcome = tuple[Entry, Check] | UnreadableRow


def check_passages(
    passages: Iterable[Passage],
    check_many: Callable[[Sequence[Row]], Sequence[Check]],
    declarations: Declarations,
    corrected: TextIO | None = None,
) -> Iterator[Outcome]:
    """Yield each entry with its check, and each row that can't be checked, in the file's order."""
    for chunk in _chunks(passages):
        prepared = [[_prepare(each, declarations) for each in passage.contents] for passage in chunk]
        checks = iter(check_many([each[1] for some in prepared for each in some if isinstance(each, tuple)]))
        for passage, some in zip(chunk, prepared, strict=True):
            outcomes = [(each[0], next(checks)) if isinstance(each, tuple) else each for each in some]
            if corrected:
                corrected.write(passage.corrected([each for each in outcomes if isinstance(each, tuple)]))
            yield from outcomes


def _prepare(entry: Entry | UnreadableRow, declarations: Declarations) -> tuple[Entry, Row] | UnreadableRow:
    if isinstance(entry, UnreadableRow):
        return entry
    try:
        return entry, Row(entry.translation, entry.source, declarations.of(entry))
    except InputError as error:
        return UnreadableRow(entry.line, str(error))


def _chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    chunk: list[Passage] = []
    characters = 0
    for passage in passages:
        chunk.append(passage)
        characters += len(passage.raw)
        if len(chunk) == _CHUNK_PASSAGES or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    yield chunk
