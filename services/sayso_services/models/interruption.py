"""Cooperative cancellation: work whose caller has gone stops before its next pass through a model."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")

_CANCELLED: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


def run_cancellable(cancelled: threading.Event, work: Callable[..., Result], *arguments: object) -> Result:
    token = _CANCELLED.set(cancelled)
    try:
        return work(*arguments)
    finally:
        _CANCELLED.reset(token)


def stop_if_cancelled() -> None:
    if (cancelled := _CANCELLED.get()) and cancelled.is_set():
        raise CancelledError
