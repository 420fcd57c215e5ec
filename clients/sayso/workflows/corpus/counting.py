"""Counts in corpora, through the prevalence service."""

from __future__ import annotations

from collections.abc import Sequence

from sayso.errors import InputError
from sayso.limits import in_range
from sayso.results.corpus import MAX_EXAMPLES, Corpus, Example, Prevalence
from sayso.results.term import FormPair, Inflection
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import pack_pair, unpack_flat
from sayso.v1 import prevalence_pb2 as pb

_UNITS = {"occurrences": pb.UNIT_OCCURRENCES, "lines": pb.UNIT_LINES}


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
    response = await connection.call(rpcs.COUNT, request, deadline)
    return [unpack_flat(Prevalence, message) for message in response.prevalences]


async def corpora(connection: Connection, deadline: Deadline) -> list[Corpus]:
    response = await connection.call(rpcs.LIST_CORPORA, pb.ListCorporaRequest(), deadline)
    return [unpack_flat(Corpus, message) for message in response.corpora]


async def examples(
    connection: Connection, corpus: str, language: str, form: str, limit: int, deadline: Deadline
) -> list[Example]:
    in_range("number of examples", limit, 1, MAX_EXAMPLES)
    request = pb.FindExamplesRequest(corpus=corpus, language=language, form=form, limit=limit)
    response = await connection.call(rpcs.FIND_EXAMPLES, request, deadline)
    return [unpack_flat(Example, message) for message in response.examples]
