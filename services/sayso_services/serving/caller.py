"""Waits for queued work, and cancels it if the RPC's caller disconnects."""

from __future__ import annotations

import threading
from concurrent.futures import Future
from typing import Any, TypeVar

import grpc

Result = TypeVar("Result")


class Caller:
    def __init__(self, context: grpc.ServicerContext) -> None:
        self.disconnected = threading.Event()
        self._work: Future[Any] = Future()
        if not context.add_callback(self._on_disconnect):
            self._on_disconnect()

    def wait_for(self, work: Future[Result]) -> Result:
        """The result of queued work, which is cancelled if the caller disconnects before it starts."""
        self._work = work
        if self.disconnected.is_set():
            work.cancel()
        return work.result()

    def _on_disconnect(self) -> None:
        self.disconnected.set()
        self._work.cancel()
