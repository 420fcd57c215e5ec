"""Counts the requests in flight, of each kind, over all the gateway's processes."""

from __future__ import annotations

from collections.abc import MutableSequence
from enum import IntEnum

from sayso.transport.deployment import GatewaySettings


class Kind(IntEnum):
    REQUESTS = 0
    UPLOADS = 1
    STREAMS = 2


class Slots:
    """`counts` is shared memory. Each process writes only its own counts, so none needs a lock.

    Two processes may take the last slot at the same moment, and so pass a limit by one.
    """

    def __init__(self, settings: GatewaySettings, counts: MutableSequence[int], worker: int = 0) -> None:
        self.limits = settings.max_requests, settings.max_uploads, settings.max_streams
        self._counts, self._own = counts, worker * len(Kind)
        counts[self._own : self._own + len(Kind)] = [0] * len(Kind)  # It may replace a process that died.

    def is_full(self, kind: Kind) -> bool:
        return sum(self._counts[kind :: len(Kind)]) >= self.limits[kind]

    def take(self, kind: Kind) -> None:
        self._counts[self._own + kind] += 1

    def release(self, kind: Kind) -> None:
        self._counts[self._own + kind] -= 1

    def total(self) -> int:
        return sum(self._counts)
