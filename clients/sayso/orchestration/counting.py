"""Stores corpora and counts in them, through the prevalence service."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sayso.corpus import Corpus, Prevalence
from sayso.errors import InputError
from sayso.orchestration.connection import Connection, Deadline
from sayso.term import FormPair, Inflection
from sayso.v1 import prevalence_pb2 as pb
from sayso.wire import pack_pair, unpack_flat

_UNITS = {"occurrences": pb.UNIT_OCCURRENCES, "lines": pb.UNIT_LINES}
_BATCH_CHARACTERS = 1_000_000


async def count(
    connection: Connection,
    corpus: str,
    language: str,
    pairs: Sequence[FormPair | Inflection],
    deadline: Deadline,
    unit: str = "occurrences",
) -> list[Prevalence]:
    if unit not in _UNITS:
        raise InputError(f"unknown unit {unit!r}; count occurrences or lines")
    request = pb.CountRequest(
        corpus=corpus, language=language, pairs=map(pack_pair, pairs), unit=_UNITS[unit]
    )
    response = await connection.call("prevalence", "Count", request, deadline)
    return [unpack_flat(Prevalence, message) for message in response.prevalences]


async def corpora(connection: Connection, deadline: Deadline) -> list[Corpus]:
    response = await connection.call("prevalence", "ListCorpora", pb.ListCorporaRequest(), deadline)
    return [unpack_flat(Corpus, message) for message in response.corpora]


async def add(
    connection: Connection, name: str, language: str, lines: Iterable[str], replace: bool, deadline: Deadline
) -> Corpus:
    failures: list[Exception] = []

    def requests() -> Iterator[pb.AddCorpusRequest]:
        yield pb.AddCorpusRequest(name=name, language=language, replace=replace)
        request, characters = pb.AddCorpusRequest(), 0
        try:
            for line in lines:
                request.lines.append(line)
                if (characters := characters + len(line) + 1) > _BATCH_CHARACTERS:
                    yield request
                    request, characters = pb.AddCorpusRequest(), 0
        except Exception as error:  # gRPC would only log this. Ending early makes the service store nothing.
            failures.append(error)
            return
        request.complete = True
        yield request

    try:
        response = await connection.call("prevalence", "AddCorpus", requests(), deadline)
    except InputError as refusal:
        raise (failures[0] if failures else refusal) from None
    return unpack_flat(Corpus, response.corpus)
