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

_MOST_RUNS = 8


def runs(parts: int) -> NDArray[np.intp]:
    """Each part's run. Neighbours in one run are swapped together, so that the trials stay few."""
    return np.arange(parts) * min(parts, _MOST_RUNS) // parts


def halves(parts: int) -> Halves:
    """Rows of a Hadamard matrix: one fewer than there are runs, since the whole shift is known."""
    own = runs(parts).tolist()
    rows = [[(trial & run).bit_count() % 2 == 0 for run in own] for trial in range(1, own[-1] + 1)]
    return np.array(rows, dtype=bool).reshape(-1, parts)


def shares(
    trials: Halves, differences: NDArray[np.float64], whole: float, sizes: NDArray[np.float64], noise: float
) -> NDArray[np.float64]:
    """`differences` are each trial's shift for its first half, less that for its second.

    A part's share starts in proportion to its size, and departs from that only as far as the differences
    stand out from their `noise`. This is ridge regression, with its penalty set by empirical Bayes.
    """
    weights = (sizes + 1e-9) / (sizes + 1e-9).sum()
    signs = np.where(trials, 1.0, -1.0)
    unexplained = differences - signs @ (whole * weights)
    signal = unexplained @ unexplained - len(trials) * noise**2
    if signal <= 0:
        return np.asarray(whole * weights)
    spread = np.diag(weights) - np.outer(weights, weights)  # Its rows add up to 0, so the total is kept.
    seen = signs @ spread @ signs.T
    penalty = noise**2 * np.trace(seen) / signal * np.eye(len(trials))
    departures = spread @ signs.T @ np.linalg.lstsq(seen + penalty, unexplained, rcond=None)[0]
    return np.asarray(whole * weights + departures)
