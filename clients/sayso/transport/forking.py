"""Lets a client that was made before a fork, as under `gunicorn --preload`, work in the child.

A child has none of its parent's threads, and must not use its connections or its pipes.
"""

from __future__ import annotations

import contextlib
import os
import weakref
from collections.abc import Iterator
from typing import Protocol

from sayso.errors import UnavailableError


class Resettable(Protocol):
    def reset_after_fork(self) -> None:
        """Forget whatever is the parent's. It runs in the child, and must not block."""


_REGISTERED: weakref.WeakSet[Resettable] = weakref.WeakSet()
_CALLS: set[object] = set()
_INHERITED: list[object] = []
_forked_in_a_call = False


def register(owner: Resettable) -> None:
    _REGISTERED.add(owner)


def abandon(inherited: object) -> None:
    """Keep an object of the parent's from being finalised, which could disturb the parent."""
    _INHERITED.append(inherited)


@contextlib.contextmanager
def calling() -> Iterator[None]:
    """Surrounds each call. gRPC may hang in a child that was forked during one."""
    if _forked_in_a_call:
        raise UnavailableError(
            "this process was forked during a call to Sayso, which leaves gRPC unusable; "
            "fork while no call is running, or start processes with multiprocessing's `spawn` method"
        )
    _CALLS.add(call := object())
    try:
        yield
    finally:
        _CALLS.discard(call)


def _after_fork() -> None:
    global _forked_in_a_call
    _forked_in_a_call |= bool(_CALLS)
    for owner in list(_REGISTERED):
        owner.reset_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
