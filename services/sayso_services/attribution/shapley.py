"""Shares a shift among the parts of an input that were swapped, so that the shares add up to it."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


def coalitions(parts: int) -> NDArray[np.bool_]:
    """Which parts each trial swaps: each alone, and then all but each."""
    alone = np.eye(parts, dtype=bool)
    return np.concatenate([alone, ~alone])


def shares(shifts: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
    """From the shift under each of the `coalitions`, and under all parts. A last axis is kept.

    These are Kernel SHAP's estimates from the coalitions that it weighs most. They are the Shapley values for
    up to three parts, and for any number if parts interact only in pairs.
    """
    alone, without = np.split(shifts, 2)
    marginal = (alone + whole - without) / 2
    return np.asarray(marginal + (whole - marginal.sum(axis=0)) / len(marginal))
