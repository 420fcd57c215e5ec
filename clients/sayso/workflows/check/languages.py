"""Asks the grammar service which languages it has."""

from __future__ import annotations

from sayso.results.language import Language
from sayso.transport import rpcs
from sayso.transport.connection import Connection
from sayso.v1 import grammar_pb2


async def list_languages(connection: Connection, timeout: float | None) -> list[Language]:
    deadline = await connection.start_deadline("grammar", timeout)
    response = await connection.call(rpcs.LIST_LANGUAGES, grammar_pb2.ListLanguagesRequest(), deadline)
    return [
        Language(each.code, each.name, tuple(each.neutral_styles), tuple(each.articles))
        for each in response.languages
    ]
