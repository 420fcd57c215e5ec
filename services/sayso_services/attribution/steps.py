"""Long work as a generator that yields after every model pass.

Whoever drives it reports progress, lets other calls use the model in between, and cancels by not resuming it.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeVar

from sayso.results.progress import Progress

Result = TypeVar("Result")
Steps = Generator[Progress, None, Result]


def advance(steps: Steps[Result]) -> Progress | Result:
    """Take one step, and return its progress or, after the last, the result."""
    try:
        return next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def finish(steps: Steps[Result]) -> Result:
    while isinstance(outcome := advance(steps), Progress):
        pass
    return outcome
