"""When to retry a failed call, and how long to wait first."""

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

_RECONNECT_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""In seconds. Together they are long enough for a DNS look-up and a new connection."""
_PAUSES: Mapping[grpc.StatusCode, tuple[float, ...]] = {
    grpc.StatusCode.UNAVAILABLE: _RECONNECT_PAUSES,
    # gRPC cancels calls that a stopping or overloaded server has not read.
    grpc.StatusCode.CANCELLED: _RECONNECT_PAUSES,
    grpc.StatusCode.RESOURCE_EXHAUSTED: (0.05, 0.2),  # Another replica may have room.
}
_COOL_DOWN_SECONDS = 5
_OVERLOAD_PAUSES = (1, 2, 4, 8, 15, *[30] * 60)
_JITTER = random.Random()


class RetryPolicy:
    """For one service. Once a call has used up its retries, no call is retried during a cool-down.

    So a service that is down costs its callers little time, and an overloaded one gets no extra calls.
    """

    def __init__(self) -> None:
        self._cool_down_ends: dict[tuple[float, ...], float] = {}

    def pause_after(self, failures: list[grpc.StatusCode]) -> float | None:
        """How long to wait after a call's failures so far, or None to give up."""
        pauses, now = _PAUSES.get(failures[-1]), time.monotonic()
        if not pauses or now < self._cool_down_ends.get(pauses, 0):
            return None
        if (count := sum(_PAUSES[code] is pauses for code in failures)) > len(pauses):
            self._cool_down_ends[pauses] = now + _COOL_DOWN_SECONDS
            return None
        return pauses[count - 1] * _JITTER.uniform(0.8, 1.2)


def is_repeatable(request: object) -> bool:
    """A stream of requests can't be read twice. Every other call changes nothing on its server."""
    return not isinstance(request, Iterator)


async def retry_while_overloaded(work: Callable[[], Awaitable[Result]]) -> Result:
    """For a part of a study or a corpus, which can wait half an hour for an overloaded service."""
    for seconds in _OVERLOAD_PAUSES:
        with contextlib.suppress(OverloadedError):
            return await work()
        await asyncio.sleep(seconds * _JITTER.uniform(0.8, 1.2))
    return await work()
