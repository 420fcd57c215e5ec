"""When a failed call is sent again."""

from __future__ import annotations

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import TypeVar

import grpc

from sayso.errors import OverloadedError

Result = TypeVar("Result")

_LOST = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""Together they outlast a new look-up of the name and a new connection."""
_PAUSES: Mapping[grpc.StatusCode, tuple[float, ...]] = {
    grpc.StatusCode.UNAVAILABLE: _LOST,
    grpc.StatusCode.CANCELLED: _LOST,  # How gRPC drops an unread call, at a stopping or swamped server.
    grpc.StatusCode.RESOURCE_EXHAUSTED: (0.05, 0.2),  # Another replica may have room.
}
_REST_SECONDS = 5
_WAITS_FOR_ROOM = (1, 2, 4, 8, 15, *[30] * 60)
_JITTER = random.Random()


class Patience:
    """For one service. Once a call has used up its retries, none is made for a while.

    So a service that is down costs its callers little time, and one that is full gets no extra calls.
    """

    def __init__(self) -> None:
        self._rests_until: dict[tuple[float, ...], float] = {}

    def pause_after(self, failures: list[grpc.StatusCode]) -> float | None:
        """How long to wait after a call's failures so far, or None to give up."""
        pauses, now = _PAUSES.get(failures[-1]), time.monotonic()
        if not pauses or now < self._rests_until.get(pauses, 0):
            return None
        if (count := sum(_PAUSES[code] is pauses for code in failures)) > len(pauses):
            self._rests_until[pauses] = now + _REST_SECONDS
            return None
        return pauses[count - 1] * _JITTER.uniform(0.8, 1.2)


def is_repeatable(request: object) -> bool:
    """A stream of requests can't be read twice. Every other call changes nothing on its server."""
    return not isinstance(request, Iterator)


async def when_there_is_room(work: Callable[[], Awaitable[Result]]) -> Result:
    """For a part of a study or a corpus, which can wait half an hour for a service that is full."""
    for seconds in _WAITS_FOR_ROOM:
        with contextlib.suppress(OverloadedError):
            return await work()
        await asyncio.sleep(seconds * _JITTER.uniform(0.8, 1.2))
    return await work()
