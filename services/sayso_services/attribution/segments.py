"""Divides a spectrogram into regions of similar energy with SLIC, at the three sizes of Conti et al."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from skimage.segmentation import slic

Cells = NDArray[np.bool_]
"""Bins by frames."""

_SEGMENTS_IN_500_FRAMES = (2000, 2500, 3000)
_MOST_FRAMES_COUNTED = 750


class Segmentation:
    def __init__(self, labels: NDArray[np.intp]) -> None:
        self.labels = labels
        """For each cell, its segment's number."""
        self.sizes = np.bincount(labels.ravel())

    def __len__(self) -> int:
        return len(self.sizes)

    def totals(self, values: NDArray[np.floating]) -> NDArray[np.floating]:
        """The sum of the values in each segment."""
        return np.bincount(self.labels.ravel(), values.ravel(), len(self)).astype(np.float64)

    def random_cells(self, count: int, random: np.random.Generator) -> Cells:
        """Exactly `count` cells, taken a whole segment at a time in random order."""
        turn = random.permutation(len(self))[self.labels]
        cells = np.zeros(self.labels.size, dtype=bool)
        cells[np.argsort(turn, axis=None, kind="stable")[:count]] = True
        return cells.reshape(self.labels.shape)


def segment(log_mel: NDArray[np.float32]) -> list[Segmentation]:
    image = (log_mel - log_mel.min()) / (np.ptp(log_mel) or 1)
    scale = min(log_mel.shape[1], _MOST_FRAMES_COUNTED) / 500
    return [
        Segmentation(
            slic(image, round(count * scale), compactness=0.1, sigma=0, channel_axis=None, start_label=0)
        )
        for count in _SEGMENTS_IN_500_FRAMES
    ]
