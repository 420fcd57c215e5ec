"""The flip test: hide the most salient cells, decode again, and see whether the other form appears."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sayso.explanation import Fate, cell_count, top_cells
from sayso.progress import Progress
from sayso_services.attribution.probe import Probe
from sayso_services.attribution.segments import Cells
from sayso_services.attribution.steps import Steps
from sayso_services.text.tokens import words

SHARES = tuple(percent / 100 for percent in range(1, 21))
CONTROL_TRIALS = 3


@dataclass(frozen=True)
class Flip:
    fate: Fate
    """Flipped if any step flipped the term, and otherwise its fate at the last."""
    share: float | None = None
    translation: str | None = None


def fate_of(original: str, decoded: str, written: str, foil: str) -> Fate:
    """A foil that the original already held, about someone else perhaps, must appear once more to count."""
    if _count(foil, decoded) > _count(foil, original):
        return Fate.FLIPPED
    return Fate.KEPT if _count(written, decoded) else Fate.LOST


def flip_test(probe: Probe, term: int, saliency: NDArray[np.float32]) -> Steps[Flip]:
    return _until_flipped(probe, term, lambda share: top_cells(saliency, share))


def random_flip_test(probe: Probe, term: int, seed: int) -> Steps[Flip]:
    """The control through every step, whose flip rate compares with a method's."""
    return _until_flipped(probe, term, lambda share: random_cells(probe, share, seed, trial=0))


def control(probe: Probe, share: float, seed: int) -> Steps[list[str]]:
    """The translations under a few masks that hide the share in random segments."""
    translations: list[str] = []
    masks = [random_cells(probe, share, seed, trial) for trial in range(CONTROL_TRIALS)]
    for _, decoded in probe.batch_size().run(probe.translations, masks):
        translations += decoded
        yield Progress("control", len(translations), CONTROL_TRIALS)
    return translations


def random_cells(probe: Probe, share: float, seed: int, trial: int) -> Cells:
    segmentation = probe.segmentations[trial % len(probe.segmentations)]
    random = np.random.default_rng(
        [seed, trial, 1]
    )  # The last number keeps these apart from the methods' masks.
    return segmentation.random_cells(cell_count(segmentation.labels.size, share), random)


def _until_flipped(probe: Probe, term: int, hidden: Callable[[float], Cells]) -> Steps[Flip]:
    def decode(shares: Sequence[float]) -> list[str]:
        return probe.translations([hidden(share) for share in shares])

    fate = Fate.KEPT
    for shares, translations in probe.batch_size().run(decode, SHARES):
        yield Progress("flip test", SHARES.index(shares[-1]) + 1, len(SHARES))
        for share, translation in zip(shares, translations, strict=True):
            fate = fate_of(probe.hypothesis.text, translation, *probe.forms[term])
            if fate is Fate.FLIPPED:
                return Flip(fate, share, translation)
    return Flip(fate)


def _count(form: str, text: str) -> int:
    phrase, tokens = words(form), words(text)
    return sum(tokens[at : at + len(phrase)] == phrase for at in range(len(tokens)))
