"""Checks translations through the grammar service."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sayso.check import Check, Row
from sayso.orchestration.connection import Connection, Deadline
from sayso.term import FormPair, Gender
from sayso.v1 import grammar_pb2
from sayso.version import __version__
from sayso.wire import GENDERS, pack_pair, unpack_finding

_BATCH_ROWS = 250
_BATCH_CHARACTERS = 250_000
_BATCHES_IN_FLIGHT = 2
"""So that the service works on one batch while the client unpacks another."""


def signature(**settings: object) -> str:
    """`sayso:0.1.0|model:...|seed:0`: the version, and each setting that applies."""
    named = {"sayso": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in named.items() if value is not None)


@dataclass(frozen=True)
class Checker:
    connection: Connection
    language: str
    neutral_style: str | None
    pairs: Sequence[FormPair]
    people: Mapping[str, Gender | None] | None = None
    """None unless third persons are asked for."""

    async def style(self, deadline: Deadline) -> str:
        """The neutral style in force. Fails as a check would for an unknown language or style."""
        return str((await self._call([], deadline)).neutral_style)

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
        response: grammar_pb2.CheckResponse = await self.connection.call(
            "grammar", "Check", request, deadline
        )
        return response


def _batches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    first = characters = 0
    for at, row in enumerate(rows):
        if at - first == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield rows[first:at]
            first, characters = at, 0
        characters += len(row.translation) + len(row.source or "")
    yield rows[first:]
