"""Calls to the services, as coroutines with deadlines, retries and typed errors.

They run over gRPC's threaded channels rather than `grpc.aio`, which ties a process to one event loop.
"""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from functools import partial
from typing import Any

import grpc
from opentelemetry.trace import SpanKind

from sayso import tracing
from sayso.errors import UnavailableError
from sayso.orchestration.channels import Channels
from sayso.orchestration.retrying import Patience, is_repeatable
from sayso.status import from_rpc_error
from sayso.tls import Tls
from sayso.v1 import (
    attribution_pb2_grpc,
    grammar_pb2_grpc,
    ilm_pb2_grpc,
    prevalence_pb2_grpc,
    translation_pb2_grpc,
)

_STUBS: dict[str, Callable[[grpc.Channel], Any]] = {
    "translation": translation_pb2_grpc.TranslationServiceStub,
    "ilm": ilm_pb2_grpc.IlmServiceStub,
    "prevalence": prevalence_pb2_grpc.PrevalenceServiceStub,
    "attribution": attribution_pb2_grpc.AttributionServiceStub,
    "grammar": grammar_pb2_grpc.GrammarServiceStub,
}
DEFAULT_CALL_SECONDS = 600
"""For a call that has no deadline of its own. Streams, which may rightly take hours, have no default."""


class Deadline:
    """A moment by which a group of calls must be done."""

    def __init__(self, seconds: float | None) -> None:
        self._at = None if seconds is None else time.monotonic() + min(seconds, 1e8)

    def seconds_left(self, default: float | None) -> float | None:
        return default if self._at is None else max(self._at - time.monotonic(), 0.0)

    def passes_within(self, seconds: float) -> bool:
        return self._at is not None and time.monotonic() + seconds >= self._at


class Connection:
    def __init__(
        self,
        address_of: Callable[[str], str],
        on_close: Callable[[], None] = lambda: None,
        tls: Tls | None = None,
    ) -> None:
        self._address_of = address_of
        self._on_close = on_close
        self._channels = Channels(tls)
        self._addresses: dict[str, str] = {}
        self._stubs: dict[tuple[str, grpc.Channel], Any] = {}
        self._patience = {service: Patience() for service in _STUBS}
        self._closed = False

    async def open(self, service: str) -> None:
        """Find the service, starting it if it is embedded. No deadline covers this."""
        self._refuse_if_closed()
        if service not in self._addresses:
            self._addresses[service] = await _in_thread(lambda: self._address_of(service))

    async def call(self, service: str, method: str, request: Any, deadline: Deadline) -> Any:
        """Call a method that has one response. An iterator as the request is sent as a stream."""
        await self.open(service)
        failures: list[grpc.StatusCode] = []
        with tracing.span(f"{service}/{method}", SpanKind.CLIENT) as span:
            while True:
                timeout = deadline.seconds_left(DEFAULT_CALL_SECONDS if is_repeatable(request) else None)
                call = self._method(service, method).future(request, timeout, tracing.headers_of(span))
                async with self._attempt(service, call, request, deadline, failures):
                    await _ending(call)
                    return call.result()

    async def responses(
        self, service: str, method: str, request: Any, deadline: Deadline
    ) -> AsyncGenerator[Any, None]:
        """Call a method that streams. If it is sent again, its responses begin again."""
        await self.open(service)
        failures: list[grpc.StatusCode] = []
        with tracing.span(f"{service}/{method}", SpanKind.CLIENT) as span:
            while True:
                timeout = deadline.seconds_left(None)
                call = self._method(service, method)(request, timeout, tracing.headers_of(span))
                async with self._attempt(service, call, request, deadline, failures):
                    while response := await _in_thread(partial(next, call, None)):
                        yield response
                    return

    async def stream(
        self, service: str, method: str, request: Any, deadline: Deadline, receive: Callable[[Any], None]
    ) -> None:
        """Hand each response to `receive`. If that fails, the call ends at once."""
        async with contextlib.aclosing(self.responses(service, method, request, deadline)) as responses:
            async for response in responses:
                receive(response)

    def close(self) -> None:
        self._closed = True
        self._channels.close()
        self._on_close()

    def _method(self, service: str, method: str) -> Any:
        self._refuse_if_closed()
        key = service, self._channels.to(self._addresses[service])
        if key not in self._stubs:
            self._stubs[key] = _STUBS[service](key[1])
        return getattr(self._stubs[key], method)

    @contextlib.asynccontextmanager
    async def _attempt(
        self, service: str, call: Any, request: Any, deadline: Deadline, failures: list[grpc.StatusCode]
    ) -> AsyncIterator[None]:
        """Raise a failure as Sayso's; or, if the call is worth sending again, wait and swallow it."""
        try:
            yield
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.UNAVAILABLE:
                self._channels.renew()
            failures.append(error.code())
            pause = self._patience[service].pause_after(failures) if is_repeatable(request) else None
            if pause is None or deadline.passes_within(pause):
                raise from_rpc_error(error, service, self._addresses[service]) from None
            await asyncio.sleep(pause)
        finally:
            call.cancel()  # If the caller was cancelled, this tells the service to stop.

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise UnavailableError("the client is closed")


def _settler() -> tuple[Callable[[Any, BaseException | None], None], asyncio.Future[Any]]:
    """A future of the running loop, and a function that settles it from any thread."""
    loop = asyncio.get_running_loop()
    future = loop.create_future()

    def on_loop(result: Any, error: BaseException | None) -> None:
        if not future.done():
            future.set_exception(error) if error else future.set_result(result)

    def settle(result: Any, error: BaseException | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            loop.call_soon_threadsafe(on_loop, result, error)

    return settle, future


async def _ending(call: grpc.Future[Any]) -> None:
    settle, ended = _settler()
    call.add_done_callback(lambda _: settle(None, None))
    await ended


async def _in_thread(work: Callable[[], Any]) -> Any:
    """Like `asyncio.to_thread`, but a wait of minutes takes no place in the application's small pool."""
    settle, future = _settler()

    def run() -> None:
        try:
            settle(work(), None)
        except Exception as error:
            settle(None, error)

    threading.Thread(target=run, daemon=True).start()
    return await future
