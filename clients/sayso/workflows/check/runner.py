"""Checks translations through the grammar service."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sayso.cast.declarations import Declarations, People
from sayso.files.rows import ROLES
from sayso.limits import validate_text
from sayso.results.check import Check, Row
from sayso.results.finding import Finding
from sayso.results.term import FormPair, Gender
from sayso.text.language_tags import primary_language
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import GENDERS, pack_pair, pack_row, unpack_finding, unpack_left_words
from sayso.v1 import grammar_pb2
from sayso.version import __version__
from sayso.workflows.check import windows

Pairs = Sequence[FormPair | str]
Settings = Mapping[str, str | None]
"""The grammar service's part of a signature: the neutral style, and the tagger's version."""

_BATCH_ROWS = 250
_BATCH_CHARACTERS = 250_000
_BATCHES_IN_FLIGHT = 2
"""So that the service works on one batch while the client unpacks another."""


def signature(**settings: object) -> str:
    """`sayso:0.2.0|model:...|seed:0`: the version, and each setting that applies."""
    named = {"sayso": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in named.items() if value is not None)


@dataclass(frozen=True)
class CheckRunner:
    connection: Connection
    language: str
    neutral_style: str | None
    pairs: Sequence[FormPair]
    declarations: Declarations
    """Its third persons, and the genders of rows that have none."""
    explain: bool = False

    @classmethod
    def from_arguments(
        cls,
        connection: Connection,
        to: str,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
        explain: bool = False,
    ) -> CheckRunner:
        """From arguments as users give them. See `AsyncClient.check`."""
        validate_text(neutral_style or "", "neutral style")
        declarations = Declarations.parse(people=people)
        return cls(connection, primary_language(to), neutral_style, parse_pairs(terms), declarations, explain)

    @property
    def people(self) -> Mapping[str, Gender | None] | None:
        return self.declarations.people

    @cached_property
    def defaults(self) -> Mapping[str, Gender]:
        roles = {role: getattr(self.declarations, role).others for role in ROLES}
        return {role: gender for role, gender in roles.items() if gender}

    async def settings(self, deadline: Deadline) -> Settings:
        """Fails, as a check would, for an unknown language or style."""
        return _settings(await self._call([], deadline))

    async def preload(self, deadline: Deadline) -> None:
        """Have the service load the language, which the first check would otherwise wait for."""
        request = grammar_pb2.CheckRequest(language=self.language, preload=True)
        await self.connection.call(rpcs.CHECK, request, deadline)

    async def invariable_length(self, text: str, deadline: Deadline) -> int:
        validate_text(text, "text")
        request = grammar_pb2.ScreenRequest(language=self.language, text=text)
        return (await self.connection.call(rpcs.SCREEN, request, deadline)).invariable_length

    async def check(self, rows: Sequence[Row], deadline: Deadline) -> list[Check]:
        rows = [self.with_defaults(row) for row in rows] if self.defaults else rows
        divided = [None if windows.fits_one_segment(row) else windows.divide(row) for row in rows]
        segments = [
            segment
            for row, parts in zip(rows, divided, strict=True)
            for segment in ([part.row for part in parts] if parts else [row])
        ]
        findings, settings = await self._find(segments, deadline)
        signed = signature(**settings, people=None if self.people is None else "on")
        checks, rest = [], iter(findings)
        for row, parts in zip(rows, divided, strict=True):
            found = windows.join(row, parts, [next(rest) for _ in parts]) if parts else next(rest)
            checks.append(Check.of(row, found, self.language, signed))
        return checks

    def with_defaults(self, row: Row) -> Row:
        absent: dict[str, Any] = {
            role: each for role, each in self.defaults.items() if not getattr(row, role)
        }
        return replace(row, **absent)

    async def _find(self, rows: Sequence[Row], deadline: Deadline) -> tuple[list[Finding], Settings]:
        """Each row's finding, and what the service used."""
        batches = list(_batches(rows))
        found: list[tuple[list[Finding], Settings]] = [([], {})] * len(batches)
        waiting = enumerate(batches)

        async def work() -> None:
            for number, batch in waiting:
                response = await self._call(batch, deadline)
                pairs = zip(response.findings, batch, strict=True)
                findings = [self._unpack(message, row.translation) for message, row in pairs]
                found[number] = findings, _settings(response)

        await (work() if len(batches) == 1 else asyncio.gather(*(work() for _ in range(_BATCHES_IN_FLIGHT))))
        return [finding for findings, _ in found for finding in findings], found[0][1]

    def _unpack(self, message: grammar_pb2.Finding, translation: str) -> Finding:
        finding = unpack_finding(message, translation)
        return (
            replace(finding, left_words=unpack_left_words(message, translation)) if self.explain else finding
        )

    async def _call(self, rows: Sequence[Row], deadline: Deadline) -> grammar_pb2.CheckResponse:
        request = grammar_pb2.CheckRequest(
            language=self.language,
            neutral_style=self.neutral_style,
            pairs=map(pack_pair, self.pairs),
            segments=map(pack_row, rows),
            explain=self.explain,
        )
        request.people = self.people is not None
        for name, gender in (self.people or {}).items():
            request.persons.add(name=name, gender=GENDERS.pack(gender))
        return await self.connection.call(rpcs.CHECK, request, deadline)


def _settings(response: grammar_pb2.CheckResponse) -> Settings:
    return {"neutral": response.neutral_style or None, "tagger": response.tagger or None}


def parse_pairs(pairs: Pairs) -> list[FormPair]:
    listed = [pairs] if isinstance(pairs, str) else pairs
    for pair in listed:
        validate_text(pair if isinstance(pair, str) else "", "pair of forms")
    return [FormPair.parse(pair) if isinstance(pair, str) else pair for pair in listed]


def _batches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    first = characters = 0
    for at, row in enumerate(rows):
        if at - first == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield rows[first:at]
            first, characters = at, 0
        characters += len(row.translation) + len(row.source or "")
    yield rows[first:]
