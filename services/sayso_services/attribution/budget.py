"""How much work a saliency map may take."""

from __future__ import annotations

import math
import time

from sayso.results.explanation import MAX_MASKS
from sayso.results.progress import Progress


class Budget:
    """A number of masks, a time, or both. The first to run out ends the work, after at least one batch."""

    def __init__(self, masks: int = MAX_MASKS, seconds: float | None = None) -> None:
        self.masks = masks
        self.masks_used = 0
        self._seconds = seconds or math.inf
        self._start = time.monotonic()

    def spend(self, masks: int) -> Progress:
        self.masks_used += masks
        affordable = self.masks_used * self._seconds / max(self._elapsed(), 1e-9)
        return Progress("saliency", self.masks_used, max(self.masks_used, int(min(self.masks, affordable))))

    @property
    def is_spent(self) -> bool:
        return self.masks_used >= self.masks or (self.masks_used > 0 and self._elapsed() >= self._seconds)

    def _elapsed(self) -> float:
        return time.monotonic() - self._start
