from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import grpc

from sayso.errors import InputError, UnsupportedError
from sayso.limits import MAX_FORM_CHARACTERS, at_most, in_range
from sayso.results.corpus import BUILT_IN_CORPUS, MAX_EXAMPLES
from sayso.text.language_tags import primary_language
from sayso.transport.wire import unpack_pair
from sayso.v1 import prevalence_pb2 as pb
from sayso.v1 import prevalence_pb2_grpc
from sayso_services.prevalence import general
from sayso_services.prevalence.building import Batch
from sayso_services.prevalence.store import CorpusStore
from sayso_services.serving.context import ServiceContext

MAX_PAIRS = 1_000


class PrevalenceServicer(prevalence_pb2_grpc.PrevalenceServiceServicer):
    def __init__(self) -> None:
        self._store = CorpusStore()

    def Count(self, request: pb.CountRequest, context: grpc.ServicerContext) -> pb.CountResponse:
        at_most(MAX_PAIRS, request.pairs, "pairs")
        if request.unit not in pb.Unit.values():
            raise InputError(f"unknown unit {request.unit}; count occurrences or lines")
        language, pairs = primary_language(request.language), [unpack_pair(pair) for pair in request.pairs]
        by_lines = request.unit == pb.UNIT_LINES
        if request.corpus not in ("", BUILT_IN_CORPUS):
            found = self._store.prevalences(request.corpus, language, pairs, by_lines)
        elif by_lines:
            raise UnsupportedError(f"{BUILT_IN_CORPUS} has no lines to count; name a corpus of your own")
        else:
            found = [general.prevalence(language, pair) for pair in pairs]
        return pb.CountResponse(prevalences=map(asdict, found))

    def FindExamples(
        self, request: pb.FindExamplesRequest, context: grpc.ServicerContext
    ) -> pb.FindExamplesResponse:
        if request.corpus in ("", BUILT_IN_CORPUS):
            raise UnsupportedError(f"{BUILT_IN_CORPUS} has no lines to show; name a corpus of your own")
        in_range("number of examples", request.limit, 1, MAX_EXAMPLES)
        at_most(MAX_FORM_CHARACTERS, request.form, "characters of a form")
        corpus = self._store.open(request.corpus, primary_language(request.language))
        return pb.FindExamplesResponse(examples=map(asdict, corpus.examples(request.form, request.limit)))

    def ListCorpora(
        self, request: pb.ListCorporaRequest, context: grpc.ServicerContext
    ) -> pb.ListCorporaResponse:
        return pb.ListCorporaResponse(corpora=map(asdict, [*general.corpora(), *self._store.corpora()]))

    def AddCorpus(
        self, requests: Iterator[pb.AddCorpusRequest], context: grpc.ServicerContext
    ) -> pb.AddCorpusResponse:
        first = next(requests, pb.AddCorpusRequest())
        batches = _until_complete(itertools.chain([first], requests))
        corpus = self._store.add(first.name, primary_language(first.language), batches, first.replace)
        return pb.AddCorpusResponse(corpus=asdict(corpus))


def _until_complete(requests: Iterable[pb.AddCorpusRequest]) -> Iterator[Batch]:
    for request in requests:
        yield _unpack_batch(request)
        if request.complete:
            return
    raise InputError("the corpus ended before its last message, so nothing was stored; add it again")


def _unpack_batch(request: pb.AddCorpusRequest) -> Batch:
    lines = list(request.lines)
    if request.sources and len(request.sources) != len(lines):
        raise InputError(
            f"a message has {len(lines):,} lines and {len(request.sources):,} sources; "
            "give one source for each line, or none"
        )
    terms: dict[int, list[tuple[int, int]]] = {}
    for term in request.speaker_terms:
        if not (0 <= term.line < len(lines) and 0 <= term.start < term.end <= len(lines[term.line])):
            raise InputError("a speaker term lies outside its line; correct its offsets")
        terms.setdefault(term.line, []).append((term.start, term.end))
    return Batch(lines, request.sources, terms, request.has_speaker_terms)


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    prevalence_pb2_grpc.add_PrevalenceServiceServicer_to_server(PrevalenceServicer(), server)
