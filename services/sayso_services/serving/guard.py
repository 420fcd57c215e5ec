"""Stands before every call: bounds the calls in flight, and turns errors into statuses."""

from __future__ import annotations

import logging
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any, TypeVar

import grpc

from sayso.errors import InputError, OverloadedError, SaysoError, ServiceError
from sayso.status import to_status

MAX_CALLS = 128
"""For each service, running and waiting together."""

Result = TypeVar("Result")

_log = logging.getLogger("sayso")


def at_most(limit: int, items: Sized, what: str) -> None:
    if len(items) > limit:
        raise InputError(f"at most {limit:,} {what} are taken at once, not {len(items):,}")


def wait_for(work: Future[Result], context: grpc.ServicerContext) -> Result:
    """The result of queued work, which is dropped if the caller leaves before it starts."""
    if not context.add_callback(work.cancel):  # type: ignore[arg-type]
        work.cancel()
    return work.result()


class Guard(grpc.ServerInterceptor):
    def __init__(self, services: Sequence[str]) -> None:
        self._places = {name: threading.BoundedSemaphore(MAX_CALLS) for name in services}

    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        handler = continuation(handler_call_details)
        service = handler and handler_call_details.method.split("/")[1]
        if service not in self._places:
            return handler

        def answer(request: Any, context: grpc.ServicerContext) -> Any:
            with self._guarding(service, context):
                return (handler.unary_unary or handler.stream_unary)(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._guarding(service, context):
                yield from (handler.unary_stream or handler.stream_stream)(request, context)

        codecs = handler.request_deserializer, handler.response_serializer
        if handler.response_streaming and handler.request_streaming:
            return grpc.stream_stream_rpc_method_handler(stream, *codecs)
        if handler.response_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        if handler.request_streaming:
            return grpc.stream_unary_rpc_method_handler(answer, *codecs)
        return grpc.unary_unary_rpc_method_handler(answer, *codecs)

    @contextmanager
    def _guarding(self, service: str, context: grpc.ServicerContext) -> Iterator[None]:
        if not self._places[service].acquire(blocking=False):
            context.abort_with_status(to_status(OverloadedError(f"{service} has {MAX_CALLS} calls in hand")))
        try:
            yield
        except SaysoError as error:
            context.abort_with_status(to_status(error))
        except (CancelledError, grpc.RpcError):
            context.abort(grpc.StatusCode.CANCELLED, "the caller left")
        except Exception as error:
            # An exception's own message may quote what someone said, so only its type and place are told.
            failure = f"{service} failed with {type(error).__name__}"
            _log.error("%s\n%s", failure, "".join(traceback.format_tb(error.__traceback__)))
            context.abort_with_status(to_status(ServiceError(failure)))
        finally:
            self._places[service].release()
