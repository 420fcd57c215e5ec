"""Checks translations through the grammar service."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sayso.limits import validate_text
from sayso.results.check import Check, Row
from sayso.results.term import FormPair, Gender
from sayso.text.language_tags import primary_language
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import GENDERS, pack_pair, unpack_finding
from sayso.v1 import grammar_pb2
from sayso.version import __version__

Pairs = Sequence[FormPair | str]
People = bool | Mapping[str, Gender | str | None]

_BATCH_ROWS = 250
_BATCH_CHARACTERS = 250_000
_BATCHES_IN_FLIGHT = 2
"""So that the service works on one batch while the client unpacks another."""


def signature(**settings: object) -> str:
    """`sayso:0.1.0|model:...|seed:0`: the version, and each setting that applies."""
    named = {"sayso": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in named.items() if value is not None)


@dataclass(frozen=True)
class CheckRunner:
    connection: Connection
    language: str
    neutral_style: str | None
    pairs: Sequence[FormPair]
    people: Mapping[str, Gender | None] | None = None
    """None unless third persons are asked for."""

    @classmethod
    def from_arguments(
        cls,
        connection: Connection,
        to: str,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
    ) -> CheckRunner:
        """From arguments as users give them. See `AsyncClient.check`."""
        validate_text(neutral_style or "", "neutral style")
        return cls(connection, primary_language(to), neutral_style, parse_pairs(terms), _parse_people(people))

    async def style(self, deadline: Deadline) -> str:
        """The neutral style that will be used. Fails, as a check would, for an unknown language or style."""
        return (await self._call([], deadline)).neutral_style

    async def check(self, rows: Sequence[Row], deadline: Deadline) -> list[Check]:
        batches = list(_batches(rows))
        if len(batches) == 1:
            return await self._check_batch(rows, deadline)
        checked: list[list[Check]] = [[] for _ in batches]
        waiting = enumerate(batches)

        async def work() -> None:
            for number, batch in waiting:
                checked[number] = await self._check_batch(batch, deadline)

        await asyncio.gather(*(work() for _ in range(_BATCHES_IN_FLIGHT)))
        return [check for batch in checked for check in batch]

    async def _check_batch(self, rows: Sequence[Row], deadline: Deadline) -> list[Check]:
        response = await self._call(rows, deadline)
        signed = signature(
            neutral=response.neutral_style or None, people=None if self.people is None else "on"
        )
        checks = []
        for row, message in zip(rows, response.findings, strict=True):
            found = unpack_finding(message, row.translation)
            fields = row.source or None, row.translation, self.language, row.declared, signed
            checks.append(
                Check(
                    found.verdict,
                    found.terms,
                    found.rewrites,
                    *fields,
                    people=found.people,
                    needs_review=found.needs_review,
                    warnings=found.warnings,
                )
            )
        return checks

    async def _call(self, rows: Sequence[Row], deadline: Deadline) -> grammar_pb2.CheckResponse:
        request = grammar_pb2.CheckRequest(
            language=self.language, neutral_style=self.neutral_style, pairs=map(pack_pair, self.pairs)
        )
        request.people = self.people is not None
        for name, gender in (self.people or {}).items():
            request.persons.add(name=name, gender=GENDERS.pack(gender))
        for row in rows:
            request.segments.add(
                translation=row.translation, source=row.source, speaker=GENDERS.pack(row.declared)
            )
        return await self.connection.call(rpcs.CHECK, request, deadline)


def parse_pairs(pairs: Pairs) -> list[FormPair]:
    listed = [pairs] if isinstance(pairs, str) else pairs
    for pair in listed:
        validate_text(pair if isinstance(pair, str) else "", "pair of forms")
    return [FormPair.parse(pair) if isinstance(pair, str) else pair for pair in listed]


def _parse_people(people: People) -> dict[str, Gender | None] | None:
    if isinstance(people, bool):
        return {} if people else None
    for name in people:
        validate_text(name, "person's name")
    return {name.strip(): Gender.parse(gender) if gender else None for name, gender in people.items()}


def _batches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    first = characters = 0
    for at, row in enumerate(rows):
        if at - first == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield rows[first:at]
            first, characters = at, 0
        characters += len(row.translation) + len(row.source or "")
    yield rows[first:]
