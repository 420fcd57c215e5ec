from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """How far one stage of the work has come."""

    stage: str
    """"translation", "words", "saliency", "flip test", "control" or "voice probe"; "rows"; "lines"."""
    done: int
    total: int
    """An upper bound: the flip test ends at the first flip."""


OnProgress = Callable[[Progress], object]
