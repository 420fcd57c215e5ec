"""A measured figure with its confidence interval, and the difference between two."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float | None
    interval: tuple[float, float] | None
    """The middle 95% of the resampled values. None where fewer than two sentences stand behind the value."""
    count: int


@dataclass(frozen=True, slots=True)
class Difference:
    first: Estimate
    second: Estimate
    change: Estimate
    """The second less the first. Its count is of sentences."""
    p_value: float | None
