"""A gRPC interceptor that limits concurrent calls, records each one, and turns errors into statuses."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from sayso.errors import InputError, OverloadedError, SaysoError, ServiceError
from sayso.transport.deployment import ServerSettings
from sayso.transport.status import code_of, to_status
from sayso_services.serving import metrics
from sayso_services.serving.calls import CallRecorder
from sayso_services.serving.logs import describe_failure

MAX_CALLS = ServerSettings.max_calls


class AdmissionInterceptor(grpc.ServerInterceptor):
    """Takes every request as a stream of bytes, so that a call is refused before its body is read."""

    def __init__(self, services: Sequence[str], max_calls: int = MAX_CALLS) -> None:
        self._max_calls = max_calls
        self._slots = {name: threading.BoundedSemaphore(max_calls) for name in services}
        for name in services:
            metrics.CALLS_LIMIT.labels(_short(name)).set(max_calls)
            metrics.CALLS_IN_FLIGHT.labels(_short(name))

    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        if not (handler := continuation(handler_call_details)):
            return None
        _, service, method = handler_call_details.method.split("/")
        if service not in self._slots:
            return handler
        work = handler.unary_unary or handler.unary_stream or handler.stream_unary or handler.stream_stream

        def answer(messages: Iterator[bytes], context: grpc.ServicerContext) -> Any:
            with self._admitted(service, method, context):
                return work(_request(handler, messages), context)

        def stream(messages: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[Any]:
            with self._admitted(service, method, context):
                yield from work(_request(handler, messages), context)

        if handler.response_streaming:
            return grpc.stream_stream_rpc_method_handler(stream, None, handler.response_serializer)
        return grpc.stream_unary_rpc_method_handler(answer, None, handler.response_serializer)

    @contextmanager
    def _admitted(self, service: str, method: str, context: grpc.ServicerContext) -> Iterator[None]:
        headers = {name: value for name, value in context.invocation_metadata() if isinstance(value, str)}
        with CallRecorder(_short(service), method, headers) as call:
            try:
                with self._slot_for(service):
                    yield
                call.code = "OK"
            except (CancelledError, grpc.RpcError):
                context.abort(grpc.StatusCode.CANCELLED, "the caller cancelled the call")
            except Exception as error:
                reported = (
                    error if isinstance(error, SaysoError) else ServiceError(describe_failure(service, error))
                )
                call.code = code_of(reported).name
                context.abort_with_status(to_status(reported))

    @contextmanager
    def _slot_for(self, service: str) -> Iterator[None]:
        if not self._slots[service].acquire(blocking=False):
            raise OverloadedError(
                f"too many calls to {service} at once (the limit is {self._max_calls}); retry later"
            )
        try:
            with metrics.CALLS_IN_FLIGHT.labels(_short(service)).track_inprogress():
                yield
        finally:
            self._slots[service].release()


def _request(handler: Any, messages: Iterator[bytes]) -> Any:
    def parse(message: bytes) -> Any:
        try:
            return handler.request_deserializer(message)
        except (DecodeError, UnicodeError):
            raise InputError(
                "the request is not a valid message for this method; build it from Sayso's protos"
            ) from None

    if handler.request_streaming:
        return map(parse, messages)
    if (message := next(messages, None)) is None:
        raise InputError("the call has no request message; send one")
    return parse(message)


def _short(service: str) -> str:
    """`grammar` for `sayso.v1.GrammarService`."""
    return service.rpartition(".")[2].removesuffix("Service").lower()
