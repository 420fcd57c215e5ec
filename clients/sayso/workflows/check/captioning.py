"""Streams partial translations to the grammar service, and their captions back."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from dataclasses import replace

from sayso.results.caption import Caption, Partial
from sayso.results.check import Row
from sayso.transport import rpcs
from sayso.transport.connection import Deadline
from sayso.transport.wire import pack_row, unpack_flat
from sayso.v1 import grammar_pb2 as pb
from sayso.workflows.check.runner import CheckRunner


async def captions(
    checker: CheckRunner, partials: Iterable[Partial] | AsyncIterable[Partial], declared: Row
) -> AsyncIterator[Caption]:
    """`declared` has the declarations for every partial."""
    loop, failures = asyncio.get_running_loop(), []

    def requests() -> Iterator[pb.CaptionRequest]:  # gRPC runs this on a thread of its own.
        try:
            for each in _pulled(aiter(partials), loop) if isinstance(partials, AsyncIterable) else partials:
                segment = pack_row(replace(declared, translation=each.translation, source=each.source))
                yield pb.CaptionRequest(
                    language=checker.language,
                    neutral_style=checker.neutral_style,
                    segment=segment,
                    ends=each.ends,
                )
        except Exception as error:  # gRPC would only log this.
            failures.append(error)

    stream = checker.connection.stream(rpcs.CAPTION, requests(), Deadline(None))
    async with contextlib.aclosing(stream):
        async for response in stream:
            yield unpack_flat(Caption, response)
    if failures:
        raise failures[0]


def _pulled(partials: AsyncIterator[Partial], loop: asyncio.AbstractEventLoop) -> Iterator[Partial]:
    async def pull() -> Partial | None:
        return await anext(partials, None)

    while partial := asyncio.run_coroutine_threadsafe(pull(), loop).result():
        yield partial
