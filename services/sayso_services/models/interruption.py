"""Ends work that nobody waits for any more, before its next pass through a model."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")

_UNWANTED: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)


def until(unwanted: threading.Event, work: Callable[..., Result], *arguments: object) -> Result:
    token = _UNWANTED.set(unwanted)
    try:
        return work(*arguments)
    finally:
        _UNWANTED.reset(token)


def stop_if_unwanted() -> None:
    if (unwanted := _UNWANTED.get()) and unwanted.is_set():
        raise CancelledError
