from __future__ import annotations

import itertools
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial

import grpc

from sayso.errors import InputError
from sayso.limits import (
    MAX_MINED_CHARACTERS,
    MAX_PAIRS,
    MAX_PAIRS_MINED,
    MAX_PERSONS,
    MAX_ROW_CHARACTERS,
    MAX_SEGMENTS,
    MAX_TEXT_CHARACTERS,
    at_most,
)
from sayso.live.captions import Captioner
from sayso.results.caption import Caption, Partial
from sayso.results.check import Check, Row
from sayso.results.finding import Verdict
from sayso.text.language_tags import primary_language
from sayso.transport.wire import pack_finding, unpack_declarations, unpack_pair, unpack_row
from sayso.v1 import grammar_pb2 as pb
from sayso.v1 import grammar_pb2_grpc
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.tagger.model import tagger_version
from sayso_services.mining.names import mine
from sayso_services.serving import metrics
from sayso_services.serving.caller import Caller
from sayso_services.serving.context import ServiceContext
from sayso_services.serving.pool import ProcessPool
from sayso_services.serving.work_queue import WorkQueue
from sayso_services.text.profiles import languages, profile

_TIME_SLICE_SECONDS = 0.01


class GrammarServicer(grammar_pb2_grpc.GrammarServiceServicer):
    def __init__(self, pipelines: Mapping[str, str]) -> None:
        self._miners = ProcessPool(partial(mine, dict(pipelines)))
        self._queue = WorkQueue("grammar")

    def Check(self, request: pb.CheckRequest, context: grpc.ServicerContext) -> pb.CheckResponse:
        at_most(MAX_SEGMENTS, request.segments, "segments")
        at_most(MAX_PAIRS, request.pairs, "pairs")
        pairs = [unpack_pair(pair) for pair in request.pairs]
        at_most(MAX_PERSONS, request.persons, "persons")
        declared = unpack_declarations(request.persons)
        people = declared if request.people or declared else None
        checker = Checker(primary_language(request.language), request.neutral_style or None, pairs, people)
        response = pb.CheckResponse(neutral_style=checker.neutral_style, tagger=tagger_version())
        caller, segments = Caller(context), map(unpack_row, request.segments)
        if request.preload:
            caller.wait_for(self._queue.submit(checker.preload))
        while len(response.findings) < len(request.segments):
            response.findings.extend(
                caller.wait_for(self._queue.submit(_check_time_slice, checker, segments, request.explain))
            )
        return response

    def Caption(
        self, requests: Iterator[pb.CaptionRequest], context: grpc.ServicerContext
    ) -> Iterator[pb.CaptionResponse]:
        if not (first := next(requests, None)):
            return
        checker = Checker(primary_language(first.language), first.neutral_style or None)
        caller, captioner = Caller(context), Captioner(checker.language)
        for request in itertools.chain([first], requests):
            caption = caller.wait_for(self._queue.submit(_caption, checker, captioner, request))
            yield pb.CaptionResponse(**asdict(caption))

    def Screen(self, request: pb.ScreenRequest, context: grpc.ServicerContext) -> pb.ScreenResponse:
        at_most(MAX_TEXT_CHARACTERS, request.text, "characters of a text")
        screening = self._queue.submit(
            Checker(primary_language(request.language)).invariable_length, request.text
        )
        return pb.ScreenResponse(invariable_length=Caller(context).wait_for(screening))

    def Mine(self, request: pb.MineRequest, context: grpc.ServicerContext) -> pb.MineResponse:
        if len(request.sources) != len(request.translations):
            raise InputError("there must be as many sources as translations")
        at_most(MAX_PAIRS_MINED, request.sources, "sentence pairs")
        longest = max([*request.sources, *request.translations], key=len, default="")
        at_most(MAX_MINED_CHARACTERS, longest, "characters of a sentence")
        response = pb.MineResponse.FromString(self._miners.run(request.SerializeToString(), context))
        response.workers = self._miners.size
        return response

    def ListLanguages(
        self, request: pb.ListLanguagesRequest, context: grpc.ServicerContext
    ) -> pb.ListLanguagesResponse:
        response = pb.ListLanguagesResponse()
        for code in languages():
            own = profile(code)
            response.languages.add(
                code=code, name=own.name, neutral_styles=own.neutral_styles, articles=own.articles.split()
            )
        return response


def _caption(checker: Checker, captioner: Captioner, request: pb.CaptionRequest) -> Caption:
    segment = request.segment
    update = Partial(segment.translation, segment.source or None, request.ends)
    row = captioner.row(update, unpack_row(segment, MAX_ROW_CHARACTERS))
    return captioner.caption(update, Check.of(row, checker.check_row(row), checker.language))


def _check_time_slice(checker: Checker, segments: Iterator[Row], explain: bool) -> list[pb.Finding]:
    """A large batch is checked in short time slices, so that other calls are not kept waiting."""
    language = checker.language if checker.language in languages() else "other"
    findings, end = [], time.monotonic() + _TIME_SLICE_SECONDS
    verdicts = Counter[Verdict]()
    for segment in segments:
        finding = checker.check_row(segment)
        if explain:
            finding = replace(finding, left_words=checker.left_words(segment, finding))
        verdicts[finding.verdict] += 1
        findings.append(pack_finding(finding))
        if time.monotonic() > end:
            break
    for verdict, count in verdicts.items():
        metrics.VERDICTS.labels(language, verdict.value).inc(count)
    return findings


def add_to(server: grpc.Server, shared: ServiceContext) -> None:
    grammar_pb2_grpc.add_GrammarServiceServicer_to_server(
        GrammarServicer(shared.deployment.pipelines), server
    )
