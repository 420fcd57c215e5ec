"""Streams partial translations to the grammar service, and their captions back."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator

from sayso.caption import Caption, Partial
from sayso.check import Row
from sayso.orchestration.checking import Checker
from sayso.orchestration.connection import Deadline
from sayso.term import Gender
from sayso.v1 import grammar_pb2 as pb
from sayso.wire import GENDERS, unpack_flat


async def captions(
    checker: Checker, partials: Iterable[Partial] | AsyncIterable[Partial], speaker: Gender | None
) -> AsyncIterator[Caption]:
    loop, failures = asyncio.get_running_loop(), []

    def requests() -> Iterator[pb.CaptionRequest]:  # gRPC runs this on a thread of its own.
        try:
            for each in _pulled(aiter(partials), loop) if isinstance(partials, AsyncIterable) else partials:
                row = Row(each.translation, each.source)
                segment = pb.Segment(
                    translation=row.translation, source=row.source, speaker=GENDERS.pack(speaker)
                )
                yield pb.CaptionRequest(
                    language=checker.language,
                    neutral_style=checker.neutral_style,
                    segment=segment,
                    ends=each.ends,
                )
        except Exception as error:  # gRPC would only log this.
            failures.append(error)

    stream = checker.connection.responses("grammar", "Caption", requests(), Deadline(None))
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
