"""Checks the passages of a file a chunk at a time, so that a file of rows takes bounded memory."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sayso.errors import InputError
from sayso.files.editing import edited
from sayso.files.passage import Entry, Passage, UnreadableRow
from sayso.results.check import Check, Row
from sayso.results.judging import doubting, with_terms
from sayso.results.records import to_record
from sayso.results.term import Referent
from sayso.text.edits import corrections
from sayso.workflows.check.declarations import Declarations

UNKNOWN_VOICE = (
    "It describes whoever speaks here, and the file doesn't say who that is. "
    "A label, --voices, or a --speaker with no name would settle it."
)

_CHUNK_ROWS = 4_000
_CHUNK_CHARACTERS = 4_000_000

Outcome = tuple[Entry, Check] | UnreadableRow


class CheckedPassage(NamedTuple):
    passage: Passage
    outcomes: list[Outcome]

    @property
    def checked(self) -> list[tuple[Entry, Check]]:
        return [each for each in self.outcomes if isinstance(each, tuple)]

    def corrected(self) -> str:
        edits = [(entry, own) for entry, check in self.checked if check.terms and (own := corrections(check))]
        return edited(self.passage, edits) if edits else self.passage.raw


def row_record(entry: Entry, check: Check) -> dict[str, object]:
    """A check's JSON, with its place in a file."""
    return {"id": entry.id, "line": entry.line, "voice": entry.voice, **to_record(check)}


@dataclass(frozen=True)
class PassageChecker:
    check_many: Callable[[Sequence[Row]], Sequence[Check]]
    declarations: Declarations
    keep: Sequence[str] = ()
    """Words and phrases that are never corrected."""

    def check(
        self, passages: Iterable[Passage], is_waiting: Callable[[], bool] = bool
    ) -> Iterator[CheckedPassage]:
        """For the passages of one file. What has come is checked at once whenever the reader `is_waiting`."""
        self.declarations.begin_conversation()
        for chunk in _chunks(passages, is_waiting):
            self.declarations.meet(entry for passage in chunk for entry in passage.entries)
            prepared = [[self._prepare(each) for each in passage.contents] for passage in chunk]
            rows = [each[1] for some in prepared for each in some if isinstance(each, tuple)]
            batches = (rows[at : at + _CHUNK_ROWS] for at in range(0, len(rows) or 1, _CHUNK_ROWS))
            checks = iter([check for batch in batches for check in self.check_many(batch)])
            for passage, some in zip(chunk, prepared, strict=True):
                outcomes = [
                    (each[0], self._revise(each[0], next(checks))) if isinstance(each, tuple) else each
                    for each in some
                ]
                yield CheckedPassage(passage, outcomes)

    def _prepare(self, entry: Entry | UnreadableRow) -> tuple[Entry, Row] | UnreadableRow:
        if isinstance(entry, UnreadableRow):
            return entry
        try:
            return entry, self.declarations.row(entry)
        except InputError as error:
            return UnreadableRow(entry.line, str(error))

    def _revise(self, entry: Entry, check: Check) -> Check:
        if check.terms and self.keep:
            check = self._without_kept(check)
        return doubt_speaker(check) if entry.is_voice_unsure and self.declarations.speakers.names else check

    @cached_property
    def _kept(self) -> re.Pattern[str]:
        phrases = (
            r"\s+".join(map(re.escape, each.split())) for each in sorted(self.keep, key=len, reverse=True)
        )
        return re.compile(rf"(?<!\w)(?:{'|'.join(filter(None, phrases)) or '(?!)'})(?!\w)", re.IGNORECASE)

    def _without_kept(self, check: Check) -> Check:
        spans = [each.span() for each in self._kept.finditer(check.translation)]
        ends = [0, *accumulate((end for _, end in spans), max)]
        terms = [term for term in check.terms if ends[bisect_left(spans, (term.end,))] <= term.start]
        return with_terms(check, terms) if len(terms) < len(check.terms) else check


def doubt_speaker(check: Check) -> Check:
    """Where voices are declared by name and it is not known whose this is, its gender may be wrong."""
    if check.speaker or not any(term.marks_speaker for term in check.terms):
        return check
    return doubting(check, lambda term: term.referent is Referent.SPEAKER, UNKNOWN_VOICE)


def _chunks(passages: Iterable[Passage], is_waiting: Callable[[], bool]) -> Iterator[list[Passage]]:
    chunk: list[Passage] = []
    characters = 0
    for passage in passages:
        chunk.append(passage)
        characters += len(passage.raw)
        if len(chunk) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS or is_waiting():
            yield chunk
            chunk, characters = [], 0
    yield chunk
