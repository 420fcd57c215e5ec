"""Selects the most salient cells of a map."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


def cell_count(cells: int, share: float) -> int:
    return max(1, round(cells * share))


def top_cells(saliency: NDArray[np.floating], share: float) -> NDArray[np.bool_]:
    """The most salient share of the cells. Among equals, the lower bin and the earlier frame come first."""
    cells = np.zeros(saliency.size, dtype=bool)
    cells[np.argsort(-saliency, axis=None, kind="stable")[: cell_count(saliency.size, share)]] = True
    return cells.reshape(saliency.shape)


def top_frames(saliency: NDArray[np.floating], share: float) -> NDArray[np.bool_]:
    """The most salient share of the frames, with all their bins."""
    return np.broadcast_to(top_cells(saliency.sum(axis=0), share), saliency.shape).copy()
