"""Stands before every call: bounds the calls in flight, notes each, and turns errors into statuses."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from sayso.deployment import Operation
from sayso.errors import InputError, OverloadedError, SaysoError, ServiceError
from sayso.status import code_of, to_status
from sayso_services.serving import metrics
from sayso_services.serving.calls import Call
from sayso_services.serving.logs import describe_failure

MAX_CALLS = Operation.max_calls


def at_most(limit: int, items: Sized, what: str) -> None:
    if len(items) > limit:
        raise InputError(f"at most {limit:,} {what} are taken at once, not {len(items):,}")


class Guard(grpc.ServerInterceptor):
    """Takes every request as a stream of bytes, so that a call is refused before its body is read."""

    def __init__(self, services: Sequence[str], max_calls: int = MAX_CALLS) -> None:
        self._max_calls = max_calls
        self._places = {name: threading.BoundedSemaphore(max_calls) for name in services}
        for name in services:
            metrics.CALLS_LIMIT.labels(_short(name)).set(max_calls)
            metrics.CALLS_IN_HAND.labels(_short(name))

    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        if not (handler := continuation(handler_call_details)):
            return None
        _, service, method = handler_call_details.method.split("/")
        if service not in self._places:
            return handler
        work = handler.unary_unary or handler.unary_stream or handler.stream_unary or handler.stream_stream

        def answer(messages: Iterator[bytes], context: grpc.ServicerContext) -> Any:
            with self._guarding(service, method, context):
                return work(_request(handler, messages), context)

        def stream(messages: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[Any]:
            with self._guarding(service, method, context):
                yield from work(_request(handler, messages), context)

        if handler.response_streaming:
            return grpc.stream_stream_rpc_method_handler(stream, None, handler.response_serializer)
        return grpc.stream_unary_rpc_method_handler(answer, None, handler.response_serializer)

    @contextmanager
    def _guarding(self, service: str, method: str, context: grpc.ServicerContext) -> Iterator[None]:
        headers = {name: value for name, value in context.invocation_metadata() if isinstance(value, str)}
        with Call(_short(service), method, headers) as call:
            try:
                with self._place_at(service):
                    yield
                call.code = "OK"
            except (CancelledError, grpc.RpcError):
                context.abort(grpc.StatusCode.CANCELLED, "the caller left")
            except Exception as error:
                told = (
                    error if isinstance(error, SaysoError) else ServiceError(describe_failure(service, error))
                )
                call.code = code_of(told).name
                context.abort_with_status(to_status(told))

    @contextmanager
    def _place_at(self, service: str) -> Iterator[None]:
        if not self._places[service].acquire(blocking=False):
            raise OverloadedError(f"{service} has {self._max_calls} calls in hand")
        try:
            with metrics.CALLS_IN_HAND.labels(_short(service)).track_inprogress():
                yield
        finally:
            self._places[service].release()


def _request(handler: Any, messages: Iterator[bytes]) -> Any:
    def parse(message: bytes) -> Any:
        try:
            return handler.request_deserializer(message)
        except (DecodeError, UnicodeError):
            raise InputError("the request is not a valid message of this method's") from None

    if handler.request_streaming:
        return map(parse, messages)
    if (message := next(messages, None)) is None:
        raise InputError("the call brought no request")
    return parse(message)


def _short(service: str) -> str:
    """`grammar` for `sayso.v1.GrammarService`."""
    return service.rpartition(".")[2].removesuffix("Service").lower()
