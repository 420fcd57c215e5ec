from __future__ import annotations

import grpc

from sayso.check import MAX_SEGMENTS, MAX_TEXT_CHARACTERS
from sayso.languages import primary_language
from sayso.v1 import grammar_pb2 as pb
from sayso.v1 import grammar_pb2_grpc
from sayso.wire import GENDERS, pack_finding, unpack_pair
from sayso_services.grammar.checker import Checker
from sayso_services.serving.guard import at_most
from sayso_services.serving.host import Host

MAX_PAIRS = 64


class GrammarServicer(grammar_pb2_grpc.GrammarServiceServicer):
    def Check(self, request: pb.CheckRequest, context: grpc.ServicerContext) -> pb.CheckResponse:
        at_most(MAX_SEGMENTS, request.segments, "segments")
        at_most(MAX_PAIRS, request.pairs, "pairs")
        pairs = [unpack_pair(pair) for pair in request.pairs]
        checker = Checker(primary_language(request.language), request.neutral_style or None, pairs)
        response = pb.CheckResponse(neutral_style=checker.neutral_style)
        for segment in request.segments:
            at_most(
                MAX_TEXT_CHARACTERS, max(segment.translation, segment.source, key=len), "characters of text"
            )
            finding = checker.check(
                segment.translation, segment.source or None, GENDERS.unpack(segment.speaker)
            )
            response.findings.append(pack_finding(finding))
        return response


def add_to(server: grpc.Server, host: Host) -> None:
    grammar_pb2_grpc.add_GrammarServiceServicer_to_server(GrammarServicer(), server)
