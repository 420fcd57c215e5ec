"""The blocking client: `AsyncClient`, run on an event loop of its own."""

from __future__ import annotations

import asyncio
import concurrent.futures
import functools
import threading
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Concatenate, ParamSpec, TypeVar

from sayso.async_client import AsyncClient
from sayso.base_client import BaseClient
from sayso.transport import forking
from sayso.transport.connection import Connection

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SIGNAL_SECONDS = 0.2
"""A signal that reaches another thread wakes no wait, and Python handles it only once the wait has ended."""


def _blocking(
    method: Callable[Concatenate[AsyncClient, Arguments], Awaitable[Result]],
) -> Callable[Concatenate[Client, Arguments], Result]:
    @functools.wraps(method)
    def call(client: Client, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return client._run(method(client._async, *arguments, **keywords))

    return call


def _blocking_stream(
    method: Callable[Concatenate[AsyncClient, Arguments], AsyncIterator[Result]],
) -> Callable[Concatenate[Client, Arguments], Iterator[Result]]:
    @functools.wraps(method)
    def call(client: Client, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Iterator[Result]:
        stream = method(client._async, *arguments, **keywords)
        while (item := client._run(anext(stream, None))) is not None:
            yield item

    return call


class Client(BaseClient):
    """Sayso's services, embedded (`Client.local()`) or remote (`Client(address)`).

    Safe to share between threads, to make before a fork, and to use where an event loop is running, as in a
    notebook. Every method takes a `timeout` in seconds, which starts once the services are up. Failures are
    subclasses of `SaysoError`.
    """

    check = _blocking(AsyncClient.check)
    check_many = _blocking(AsyncClient.check_many)
    check_file = _blocking(AsyncClient.check_file)
    check_file_stream = _blocking_stream(AsyncClient.check_file_stream)
    preload = _blocking(AsyncClient.preload)
    invariable_length = _blocking(AsyncClient.invariable_length)
    model = _blocking(AsyncClient.model)
    languages = _blocking(AsyncClient.languages)
    captions = _blocking_stream(AsyncClient.captions)
    rerank = _blocking(AsyncClient.rerank)
    swap_names = _blocking(AsyncClient.swap_names)
    audit = _blocking(AsyncClient.audit)
    audit_stream = _blocking_stream(AsyncClient.audit_stream)
    benchmark = _blocking(AsyncClient.benchmark)
    study = _blocking(AsyncClient.study)
    names = _blocking(AsyncClient.names)
    find_names = _blocking(AsyncClient.find_names)
    ilm = _blocking(AsyncClient.ilm)
    mean_frame = _blocking(AsyncClient.mean_frame)
    count = _blocking(AsyncClient.count)
    corpora = _blocking(AsyncClient.corpora)
    examples = _blocking(AsyncClient.examples)
    add_corpus = _blocking(AsyncClient.add_corpus)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _attach(self, connection: Connection) -> None:
        super()._attach(connection)
        self._async = AsyncClient.from_connection(connection)
        self._thread = _LoopThread()

    def _run(self, work: Awaitable[Result]) -> Result:
        async def awaited() -> Result:
            return await work

        future = asyncio.run_coroutine_threadsafe(awaited(), self._thread.loop())
        try:
            while not concurrent.futures.wait([future], _SIGNAL_SECONDS).done:
                pass
            return future.result()
        finally:
            future.cancel()  # After Ctrl-C, this tells the services to stop.


class _LoopThread:
    """An event loop that starts at its first use in each process, and stops when this object is dropped."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        forking.register(self)

    def loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if not self._loop:
                self._loop = loop = asyncio.new_event_loop()
                threading.Thread(target=_run_then_close, args=[loop], name="sayso", daemon=True).start()
                self._stop = weakref.finalize(self, loop.call_soon_threadsafe, loop.stop)
            return self._loop

    def reset_after_fork(self) -> None:
        if self._loop:
            self._stop.detach()
            forking.abandon(self._loop)
        self._loop, self._lock = None, threading.Lock()


def _run_then_close(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.run_until_complete(_finish_tasks())
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


async def _finish_tasks() -> None:
    """An abandoned stream is closed by a task, and so is each stream that it was reading from."""
    while True:
        await asyncio.sleep(0)
        if not (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            return
        await asyncio.wait(tasks)
