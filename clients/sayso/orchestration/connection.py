"""Calls to the services, as coroutines with deadlines and typed errors.

They run over gRPC's threaded channels rather than `grpc.aio`, which ties a process to one event loop.
"""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from typing import Any

import grpc

from sayso.errors import UnavailableError
from sayso.status import from_rpc_error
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
_OPTIONS = [
    ("grpc.max_receive_message_length", 256 << 20),
    ("grpc.max_reconnect_backoff_ms", 2_000),
    ("grpc.keepalive_time_ms", 360_000),  # Servers refuse pings more frequent than one in five minutes.
]
DEFAULT_CALL_SECONDS = 600
"""For a call that has no deadline of its own. Streams, which may rightly take hours, have no default."""


class Deadline:
    """A moment by which a group of calls must be done."""

    def __init__(self, seconds: float | None) -> None:
        self._at = None if seconds is None else time.monotonic() + min(seconds, 1e8)

    def seconds_left(self, default: float | None) -> float | None:
        return default if self._at is None else max(self._at - time.monotonic(), 0.0)


class Connection:
    def __init__(self, address_of: Callable[[str], str], on_close: Callable[[], None] = lambda: None) -> None:
        self._address_of = address_of
        self._on_close = on_close
        self._channels: dict[str, grpc.Channel] = {}
        self._stubs: dict[str, tuple[Any, str]] = {}
        self._closed = False

    async def open(self, service: str) -> None:
        """Find the service, starting it if it is embedded. No deadline covers this."""
        if service not in self._stubs:
            self._refuse_if_closed()
            address = await _in_thread(lambda: self._address_of(service))
            self._refuse_if_closed()
            if address not in self._channels:
                # A proxy named in the environment must not be sent what is meant for this machine.
                proxied = not address.startswith(("127.", "localhost:", "[::1]:"))
                options = [*_OPTIONS, ("grpc.enable_http_proxy", int(proxied))]
                self._channels[address] = grpc.insecure_channel(address, options)
            self._stubs[service] = _STUBS[service](self._channels[address]), address

    async def call(self, service: str, method: str, request: Any, deadline: Deadline) -> Any:
        """Call a method that has one response. An iterator as the request is sent as a stream."""
        await self.open(service)
        timeout = deadline.seconds_left(None if isinstance(request, Iterator) else DEFAULT_CALL_SECONDS)
        call = getattr(self._stubs[service][0], method).future(request, timeout=timeout)
        with self._attending(service, call):
            settle, ended = _settler()
            call.add_done_callback(lambda _: settle(None, None))
            await ended
            return call.result()

    async def responses(
        self, service: str, method: str, request: Any, deadline: Deadline
    ) -> AsyncGenerator[Any, None]:
        """Call a method that streams. An iterator as the request is sent as a stream too."""
        await self.open(service)
        call = getattr(self._stubs[service][0], method)(request, timeout=deadline.seconds_left(None))
        with self._attending(service, call):
            while response := await _in_thread(lambda: next(call, None)):
                yield response

    async def stream(
        self, service: str, method: str, request: Any, deadline: Deadline, receive: Callable[[Any], None]
    ) -> None:
        """Hand each response to `receive`. If that fails, the call ends at once."""
        async with contextlib.aclosing(self.responses(service, method, request, deadline)) as responses:
            async for response in responses:
                receive(response)

    def close(self) -> None:
        self._closed = True
        self._stubs.clear()
        for channel in self._channels.values():
            channel.close()
        self._on_close()

    @contextlib.contextmanager
    def _attending(self, service: str, call: Any) -> Iterator[None]:
        address = self._stubs[service][1]
        try:
            yield
        except grpc.RpcError as error:
            raise from_rpc_error(error, service, address) from None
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
