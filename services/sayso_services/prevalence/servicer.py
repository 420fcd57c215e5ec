from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

import grpc

from sayso.corpus import BUILT_IN_CORPUS
from sayso.errors import InputError, UnsupportedError
from sayso.languages import primary_language
from sayso.v1 import prevalence_pb2 as pb
from sayso.v1 import prevalence_pb2_grpc
from sayso.wire import unpack_pair
from sayso_services.prevalence import general
from sayso_services.prevalence.shelf import Shelf
from sayso_services.serving.guard import at_most
from sayso_services.serving.host import Host

MAX_PAIRS = 1_000


class PrevalenceServicer(prevalence_pb2_grpc.PrevalenceServiceServicer):
    def __init__(self) -> None:
        self._shelf = Shelf()

    def Count(self, request: pb.CountRequest, context: grpc.ServicerContext) -> pb.CountResponse:
        at_most(MAX_PAIRS, request.pairs, "pairs")
        if request.unit not in pb.Unit.values():
            raise InputError(f"unknown unit {request.unit}")
        language, pairs = primary_language(request.language), [unpack_pair(pair) for pair in request.pairs]
        by_lines = request.unit == pb.UNIT_LINES
        if request.corpus not in ("", BUILT_IN_CORPUS):
            found = self._shelf.prevalences(request.corpus, language, pairs, by_lines)
        elif by_lines:
            raise UnsupportedError(f"{BUILT_IN_CORPUS} has no lines to count; name a corpus of your own")
        else:
            found = [general.prevalence(language, pair) for pair in pairs]
        return pb.CountResponse(prevalences=map(asdict, found))

    def ListCorpora(
        self, request: pb.ListCorporaRequest, context: grpc.ServicerContext
    ) -> pb.ListCorporaResponse:
        return pb.ListCorporaResponse(corpora=map(asdict, [*general.corpora(), *self._shelf.corpora()]))

    def AddCorpus(
        self, requests: Iterator[pb.AddCorpusRequest], context: grpc.ServicerContext
    ) -> pb.AddCorpusResponse:
        first = next(requests, pb.AddCorpusRequest())
        batches = _until_complete(itertools.chain([first], requests))
        corpus = self._shelf.add(first.name, primary_language(first.language), batches, first.replace)
        return pb.AddCorpusResponse(corpus=asdict(corpus))


def _until_complete(requests: Iterable[pb.AddCorpusRequest]) -> Iterator[Sequence[str]]:
    for request in requests:
        yield request.lines
        if request.complete:
            return
    raise InputError("the corpus ended before its last message, so nothing was stored")


def add_to(server: grpc.Server, host: Host) -> None:
    prevalence_pb2_grpc.add_PrevalenceServiceServicer_to_server(PrevalenceServicer(), server)
