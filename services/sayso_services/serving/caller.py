"""Waiting for work on a caller's behalf, and dropping it when they leave."""

from __future__ import annotations

import threading
from concurrent.futures import Future
from typing import Any, TypeVar

import grpc

Result = TypeVar("Result")


class Caller:
    def __init__(self, context: grpc.ServicerContext) -> None:
        self.has_left = threading.Event()
        self._work: Future[Any] = Future()
        if not context.add_callback(self._leave):
            self._leave()

    def wait_for(self, work: Future[Result]) -> Result:
        """The result of queued work, which is dropped if the caller leaves before it starts."""
        self._work = work
        if self.has_left.is_set():
            work.cancel()
        return work.result()

    def _leave(self) -> None:
        self.has_left.set()
        self._work.cancel()
