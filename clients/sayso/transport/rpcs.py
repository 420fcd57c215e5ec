"""Every RPC of the services, with the types of its request and its response."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc
from google.protobuf.message import Message

from sayso.v1 import attribution_pb2, grammar_pb2, ilm_pb2, prevalence_pb2, translation_pb2

Request = TypeVar("Request")
RequestMessage = TypeVar("RequestMessage", bound=Message)
Response = TypeVar("Response", bound=Message)


@dataclass(frozen=True)
class Rpc(Generic[Request, Response]):
    service: str
    method: str
    kind: str
    """The name of gRPC's factory for it, such as "unary_stream"."""
    request_type: type[Message]
    response_type: type[Response]

    def __str__(self) -> str:
        return f"{self.service}/{self.method}"

    def bind(self, channel: grpc.Channel) -> Any:
        """gRPC's callable for this method on a channel."""
        path = f"/sayso.v1.{self.service.capitalize()}Service/{self.method}"
        factory = getattr(channel, self.kind)
        return factory(path, self.request_type.SerializeToString, self.response_type.FromString)


class SingleResponseRpc(Rpc[Request, Response]):
    """For `Connection.call`."""


class StreamingRpc(Rpc[Request, Response]):
    """For `Connection.stream`."""


def _unary(
    service: str, method: str, request: type[RequestMessage], response: type[Response]
) -> SingleResponseRpc[RequestMessage, Response]:
    return SingleResponseRpc(service, method, "unary_unary", request, response)


def _client_streaming(
    service: str, method: str, request: type[RequestMessage], response: type[Response]
) -> SingleResponseRpc[Iterator[RequestMessage], Response]:
    return SingleResponseRpc(service, method, "stream_unary", request, response)


def _server_streaming(
    service: str, method: str, request: type[RequestMessage], response: type[Response]
) -> StreamingRpc[RequestMessage, Response]:
    return StreamingRpc(service, method, "unary_stream", request, response)


def _bidirectional(
    service: str, method: str, request: type[RequestMessage], response: type[Response]
) -> StreamingRpc[Iterator[RequestMessage], Response]:
    return StreamingRpc(service, method, "stream_stream", request, response)


CHECK = _unary("grammar", "Check", grammar_pb2.CheckRequest, grammar_pb2.CheckResponse)
CAPTION = _bidirectional("grammar", "Caption", grammar_pb2.CaptionRequest, grammar_pb2.CaptionResponse)
SCREEN = _unary("grammar", "Screen", grammar_pb2.ScreenRequest, grammar_pb2.ScreenResponse)
MINE = _unary("grammar", "Mine", grammar_pb2.MineRequest, grammar_pb2.MineResponse)
LIST_LANGUAGES = _unary(
    "grammar", "ListLanguages", grammar_pb2.ListLanguagesRequest, grammar_pb2.ListLanguagesResponse
)
TRANSLATE = _unary(
    "translation", "Translate", translation_pb2.TranslateRequest, translation_pb2.TranslateResponse
)
CONTINUE = _unary(
    "translation", "Continue", translation_pb2.ContinueRequest, translation_pb2.ContinueResponse
)
TRANSCRIBE = _unary(
    "translation", "Transcribe", translation_pb2.TranscribeRequest, translation_pb2.TranscribeResponse
)
SCORE = _unary("translation", "Score", translation_pb2.ScoreRequest, translation_pb2.ScoreResponse)
SUM_FRAMES = _unary(
    "translation", "SumFrames", translation_pb2.SumFramesRequest, translation_pb2.SumFramesResponse
)
GET_MODEL = _unary(
    "translation", "GetModel", translation_pb2.GetModelRequest, translation_pb2.GetModelResponse
)
ESTIMATE = _unary("ilm", "Estimate", ilm_pb2.EstimateRequest, ilm_pb2.EstimateResponse)
EXPLAIN = _server_streaming(
    "attribution", "Explain", attribution_pb2.ExplainRequest, attribution_pb2.ExplainResponse
)
ALIGN = _unary("attribution", "Align", attribution_pb2.AlignRequest, attribution_pb2.AlignResponse)
COUNT = _unary("prevalence", "Count", prevalence_pb2.CountRequest, prevalence_pb2.CountResponse)
FIND_EXAMPLES = _unary(
    "prevalence", "FindExamples", prevalence_pb2.FindExamplesRequest, prevalence_pb2.FindExamplesResponse
)
LIST_CORPORA = _unary(
    "prevalence", "ListCorpora", prevalence_pb2.ListCorporaRequest, prevalence_pb2.ListCorporaResponse
)
ADD_CORPUS = _client_streaming(
    "prevalence", "AddCorpus", prevalence_pb2.AddCorpusRequest, prevalence_pb2.AddCorpusResponse
)
