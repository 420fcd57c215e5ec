"""Shares a shift among the parts of an input that were swapped, so that the shares add up to it.

Each trial swaps one half of the parts, and then the other half. The difference between the two is that of the
halves' Shapley values, exactly so if parts interact only in pairs. Every trial then says something of every
part, which takes far fewer passes than swapping them one by one.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Halves = NDArray[np.bool_]
"""Trials × parts: which parts a trial swaps first."""

_T_95 = 2.57
"""Student's t for five degrees of freedom, which is what the noise is estimated with."""


def halves(parts: int) -> Halves:
    """Rows of a Hadamard matrix: one fewer than there are parts, since the whole shift is known."""
    rows = [[(trial & part).bit_count() % 2 == 0 for part in range(parts)] for trial in range(1, parts)]
    return np.array(rows, dtype=bool).reshape(-1, parts)


def shares(parts: int, differences: NDArray[np.float64], whole: float, noise: float) -> NDArray[np.float64]:
    """For each part, its share, and the two ends of that share's 95% interval.

    `differences` are each trial's shift for its first half, less that for its second. `noise` is the
    standard deviation of one pass, and each difference takes two.
    """
    solve = np.linalg.inv(np.vstack([np.ones(parts), np.where(halves(parts), 1.0, -1.0)]))
    found = solve @ np.concatenate([[whole], differences])
    reach = _T_95 * 2**0.5 * noise * np.linalg.norm(solve, axis=1)
    return np.stack([found, found - reach, found + reach], axis=1)
