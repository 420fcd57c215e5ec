"""Calls to the services, as coroutines with deadlines, retries and typed errors.

They run over gRPC's threaded channels rather than `grpc.aio`, which ties a process to one event loop.
"""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import grpc
from opentelemetry.trace import SpanKind

from sayso.errors import UnavailableError
from sayso.limits import validate_text
from sayso.transport import forking, tracing
from sayso.transport.channels import Channels
from sayso.transport.deployment import SERVICES, per_service, validate_service_names
from sayso.transport.retrying import RetryPolicy, is_repeatable
from sayso.transport.rpcs import Request, Response, Rpc, SingleResponseRpc, StreamingRpc
from sayso.transport.status import from_rpc_error
from sayso.transport.tls import Tls

Result = TypeVar("Result")

DEFAULT_CALL_SECONDS = 600
"""For a call that has no deadline of its own. Streams can take hours, so have no default."""


class Deadline:
    """The time by which a group of calls must finish."""

    def __init__(self, seconds: float | None) -> None:
        self._at = None if seconds is None else time.monotonic() + min(seconds, 1e8)

    def seconds_left(self, default: float | None) -> float | None:
        return default if self._at is None else max(self._at - time.monotonic(), 0.0)

    def passes_within(self, seconds: float) -> bool:
        return self._at is not None and time.monotonic() + seconds >= self._at

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """The time for which a service restarts does not count."""
        left = self.seconds_left(None)
        yield
        self._at = None if left is None else time.monotonic() + left


@dataclass
class _Failures:
    """Of one call's attempts so far."""

    generation: int
    """That of the services when the call began."""
    codes: list[grpc.StatusCode] = field(default_factory=list)


class Connection:
    """`generation` says which run of the services `address_of` would name. It changes when they end."""

    def __init__(
        self,
        address_of: Callable[[str], str],
        on_close: Callable[[], None] = lambda: None,
        tls: Tls | None = None,
        generation: Callable[[], int] = int,
    ) -> None:
        self._address_of, self._generation = address_of, generation
        self._on_close = on_close
        self._channels = Channels(tls)
        self._addresses: dict[str, str] = {}
        self._opened_in: dict[str, int] = {}
        self._callables: dict[tuple[Rpc[Any, Any], grpc.Channel], Any] = {}
        self._retry_policies = {service: RetryPolicy() for service in SERVICES}
        self._closed = False
        forking.register(self)

    @classmethod
    def to(cls, address: str | Mapping[str, str], tls: Tls | None = None) -> Connection:
        """To running services. See `BaseClient`."""
        addresses = per_service(address, SERVICES)
        validate_service_names(addresses, SERVICES)
        validate_text("".join(addresses.values()), "address")

        def address_of(service: str) -> str:
            if service not in addresses:
                raise UnavailableError(
                    f"no address was given for the {service} service; "
                    f"add one, as with --server {service}=HOST:PORT"
                )
            return addresses[service]

        return cls(address_of, tls=tls or Tls.from_environment())

    async def open(self, service: str) -> None:
        """Find the service, starting it if it is embedded. No deadline covers this."""
        self._refuse_if_closed()
        if self._opened_in.get(service) != (generation := self._generation()):
            self._addresses[service] = await in_thread(lambda: self._address_of(service))
            self._opened_in[service] = generation

    async def call(
        self, rpc: SingleResponseRpc[Request, Response], request: Request, deadline: Deadline
    ) -> Response:
        await self.open(rpc.service)
        failures = _Failures(self._generation())
        with forking.calling(), tracing.span(str(rpc), SpanKind.CLIENT) as span:
            while True:
                timeout = deadline.seconds_left(DEFAULT_CALL_SECONDS if is_repeatable(request) else None)
                call = self._bind(rpc).future(request, timeout, tracing.headers_of(span))
                async with self._attempt(rpc.service, call, request, deadline, failures):
                    await _wait_for(call)
                    response: Response = call.result()
                    return response

    async def stream(
        self, rpc: StreamingRpc[Request, Response], request: Request, deadline: Deadline
    ) -> AsyncGenerator[Response, None]:
        """A retry starts the responses again. Wrap this in `contextlib.aclosing`, which ends the call."""
        await self.open(rpc.service)
        failures = _Failures(self._generation())
        with forking.calling(), tracing.span(str(rpc), SpanKind.CLIENT) as span:
            while True:
                call = self._bind(rpc)(request, deadline.seconds_left(None), tracing.headers_of(span))
                async with self._attempt(rpc.service, call, request, deadline, failures):
                    while response := await in_thread(partial(next, call, None)):
                        yield response
                    return

    async def start_deadline(self, service: str, seconds: float | None) -> Deadline:
        """A deadline that starts once the service is up."""
        await self.open(service)
        return Deadline(seconds)

    def reset_after_fork(self) -> None:
        forking.abandon(self._callables)
        self._callables = {}
        self._channels.reset_after_fork()

    def close(self) -> None:
        self._closed = True
        self._channels.close()
        self._on_close()

    def _bind(self, rpc: Rpc[Any, Any]) -> Any:
        self._refuse_if_closed()
        key = rpc, self._channels.to(self._addresses[rpc.service])
        if key not in self._callables:
            self._callables[key] = rpc.bind(key[1])
        return self._callables[key]

    @contextlib.asynccontextmanager
    async def _attempt(
        self,
        service: str,
        call: grpc.RpcContext,
        request: object,
        deadline: Deadline,
        failures: _Failures,
    ) -> AsyncIterator[None]:
        """Turn an RPC failure into a `SaysoError`, unless it is worth a retry. Then wait, and suppress it."""
        try:
            yield
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.UNAVAILABLE:
                self._channels.renew()
            failures.codes.append(error.code())
            if self._generation() > failures.generation + 1:
                raise UnavailableError(
                    "the services' process ended twice during one call; "
                    "see its messages above, and check for lack of memory"
                ) from None
            policy = self._retry_policies[service]
            pause = policy.pause_after(failures.codes) if is_repeatable(request) else None
            if pause is None or deadline.passes_within(pause):
                raise from_rpc_error(error, service, self._addresses[service]) from None
            await asyncio.sleep(pause)
            with deadline.paused():
                await self.open(service)
        finally:
            call.cancel()  # If the caller was cancelled, this tells the service to stop.

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise UnavailableError("the client is closed; make a new one")


def _threadsafe_future() -> tuple[Callable[[Any, BaseException | None], None], asyncio.Future[Any]]:
    """A future of the running loop, and a function that resolves it from any thread."""
    loop = asyncio.get_running_loop()
    future = loop.create_future()

    def on_loop(result: Any, error: BaseException | None) -> None:
        if not future.done():
            future.set_exception(error) if error else future.set_result(result)

    def resolve(result: Any, error: BaseException | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            loop.call_soon_threadsafe(on_loop, result, error)

    return resolve, future


async def _wait_for(call: grpc.Future[Any]) -> None:
    resolve, ended = _threadsafe_future()
    call.add_done_callback(lambda _: resolve(None, None))
    await ended


async def in_thread(work: Callable[[], Result]) -> Result:
    """Like `asyncio.to_thread`, but on its own thread, so that a long wait can't fill the default pool."""
    resolve, future = _threadsafe_future()

    def run() -> None:
        try:
            resolve(work(), None)
        except Exception as error:
            resolve(None, error)

    threading.Thread(target=run, daemon=True).start()
    result: Result = await future
    return result
