"""The flip test: hide the most salient cells, decode again, and see whether the other form appears."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from sayso.results.explanation import DEFAULT_CONTROL_TRIALS, SHARES, Fate
from sayso.results.progress import Progress
from sayso.results.saliency import cell_count, top_cells
from sayso.text.fate import fate_of
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.segments import Cells
from sayso_services.attribution.steps import Steps


@dataclass(frozen=True)
class Flip:
    fate: Fate
    """Flipped if any step flipped the term, and otherwise its fate at the last."""
    share: float | None = None
    translation: str | None = None


def flip_test(masked: MaskedModel, term: int, saliency: NDArray[np.float32]) -> Steps[Flip]:
    def decode(shares: Sequence[float]) -> list[str]:
        return masked.translations([top_cells(saliency, share) for share in shares])

    return _until_flipped(masked, term, decode, "flip test")


class Control:
    """Hides as many cells in random segments. A sentence's terms share its decodes."""

    def __init__(self, masked: MaskedModel, seed: int, trials: int = DEFAULT_CONTROL_TRIALS) -> None:
        self._masked = masked
        self._seed = seed
        self._trials = range(trials)
        self._decoded: dict[tuple[float, int], str] = {}

    def at(self, term: int, share: float) -> Steps[list[Flip]]:
        """Each trial at one share: would chance have done what the map did?"""
        flips: list[Flip] = []
        for _, translations in self._masked.batch_size().run(
            self._decode, [(share, n) for n in self._trials]
        ):
            flips += [_judge(self._masked, term, share, translation) for translation in translations]
            yield Progress("control", len(flips), len(self._trials))
        return flips

    def stepwise(self, term: int) -> Steps[list[Flip]]:
        """Each trial through every step, so that its flip rate compares with a method's."""
        flips = []
        for trial in self._trials:
            flips.append(
                (yield from _until_flipped(self._masked, term, partial(self._trial, trial), "control"))
            )
        return flips

    def _trial(self, trial: int, shares: Sequence[float]) -> list[str]:
        return self._decode([(share, trial) for share in shares])

    def _decode(self, masks: Sequence[tuple[float, int]]) -> list[str]:
        if new := [mask for mask in masks if mask not in self._decoded]:
            hidden = [random_cells(self._masked, share, self._seed, trial) for share, trial in new]
            self._decoded.update(zip(new, self._masked.translations(hidden), strict=True))
        return [self._decoded[mask] for mask in masks]


def random_cells(masked: MaskedModel, share: float, seed: int, trial: int) -> Cells:
    segmentation = masked.segmentations[trial % len(masked.segmentations)]
    random = np.random.default_rng([seed, trial, 1])  # The 1 keeps these apart from the methods' masks.
    return segmentation.random_cells(cell_count(segmentation.labels.size, share), random)


def _until_flipped(
    masked: MaskedModel, term: int, decode: Callable[[Sequence[float]], list[str]], stage: str
) -> Steps[Flip]:
    for shares, translations in masked.batch_size().run(decode, SHARES):
        yield Progress(stage, SHARES.index(shares[-1]) + 1, len(SHARES))
        for share, translation in zip(shares, translations, strict=True):
            if (flip := _judge(masked, term, share, translation)).fate is Fate.FLIPPED:
                return flip
    return flip


def _judge(masked: MaskedModel, term: int, share: float, translation: str) -> Flip:
    fate = fate_of(masked.hypothesis.text, translation, *masked.forms[term])
    return Flip(fate, share, translation) if fate is Fate.FLIPPED else Flip(fate)
