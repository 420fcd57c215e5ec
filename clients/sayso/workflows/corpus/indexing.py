"""Stores a corpus, with the speaker terms of each line that has its English."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator, Sequence

from sayso.errors import InputError, LanguageError
from sayso.limits import MAX_TEXT_CHARACTERS
from sayso.results.check import Row
from sayso.results.corpus import Corpus, CorpusLine
from sayso.results.finding import Verdict
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import unpack_flat
from sayso.v1 import prevalence_pb2 as pb
from sayso.workflows.check.runner import CheckRunner

_BATCH_CHARACTERS = 1_000_000
_LINES_TO_JUDGE = 20
"""With fewer, the language of a corpus is not questioned."""


async def add(
    connection: Connection,
    name: str,
    language: str,
    lines: Iterable[CorpusLine],
    replace: bool,
    deadline: Deadline,
) -> Corpus:
    loop, failures = asyncio.get_running_loop(), []
    checker = CheckRunner.from_arguments(connection, language)

    def requests() -> Iterator[pb.AddCorpusRequest]:  # gRPC runs this on a thread of its own.
        yield pb.AddCorpusRequest(name=name, language=language, replace=replace)
        try:
            for number, batch in enumerate(_batches(lines)):
                packing = _pack(checker, batch, deadline, judge=number == 0)
                yield asyncio.run_coroutine_threadsafe(packing, loop).result()
        except Exception as error:  # gRPC would only log this. Ending early makes the service store nothing.
            failures.append(error)
            return
        yield pb.AddCorpusRequest(complete=True)

    try:
        response = await connection.call(rpcs.ADD_CORPUS, requests(), deadline)
    except InputError as refusal:
        raise (failures[0] if failures else refusal) from None
    return unpack_flat(Corpus, response.corpus)


def _batches(lines: Iterable[CorpusLine]) -> Iterator[list[CorpusLine]]:
    batch, characters = [], 0
    for line in lines:
        batch.append(line)
        if (characters := characters + len(line.text) + len(line.source or "") + 1) > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch


async def _pack(
    checker: CheckRunner, batch: Sequence[CorpusLine], deadline: Deadline, judge: bool
) -> pb.AddCorpusRequest:
    request = pb.AddCorpusRequest(lines=[line.text for line in batch])
    rows = {
        at: Row(line.text, line.source)
        for at, line in enumerate(batch)
        if line.source and max(len(line.text), len(line.source)) <= MAX_TEXT_CHARACTERS
    }
    if not rows:
        return request
    request.sources.extend(line.source or "" for line in batch)
    try:
        checks = await checker.check(list(rows.values()), deadline)
    except LanguageError:  # A language with no grammar is still counted.
        return request
    wrong_language = sum(check.verdict is Verdict.WRONG_LANGUAGE for check in checks)
    if judge and len(checks) >= _LINES_TO_JUDGE and 2 * wrong_language > len(checks):
        raise InputError(f"most of the corpus is not in {checker.language}; is the English side given first?")
    request.has_speaker_terms = True
    for at, check in zip(rows, checks, strict=True):
        for term in check.terms:
            if term.marks_speaker:
                request.speaker_terms.add(line=at, start=term.start, end=term.end)
    return request
