"""The method of Conti et al.: a cell's saliency is the mean loss of preference over the masks that hid it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps

MASK_COUNT = 20_000
HIDDEN_SHARE = 0.5


def hidden_segments(segment_count: int, seed: int, mask: int) -> NDArray[np.bool_]:
    """Each mask follows from its number alone, so none is stored and batching changes none."""
    return np.random.default_rng([seed, mask]).random(segment_count) < HIDDEN_SHARE


def saliency(masked: MaskedModel, seed: int, budget: Budget) -> Steps[NDArray[np.float32]]:
    """Terms × bins × frames. All terms are scored under the same masks, which take the sizes in turn."""
    segmentations = masked.segmentations
    original = masked.unhidden_preferences().numpy()
    losses = [np.zeros((len(masked.forms), len(each))) for each in segmentations]
    times_hidden = [np.zeros(len(each)) for each in segmentations]

    def score(masks: Sequence[int]) -> None:
        sizes = [mask % len(segmentations) for mask in masks]
        drawn = [
            (size, hidden_segments(len(segmentations[size]), seed, mask))
            for size, mask in zip(sizes, masks, strict=True)
        ]
        preferences = masked.preferences(
            [hidden[segmentations[size].labels] for size, hidden in drawn]
        ).numpy()
        for (size, hidden), loss in zip(drawn, original - preferences, strict=True):
            losses[size] += loss[:, None] * hidden
            times_hidden[size] += hidden

    for masks, _ in masked.batch_size().run(score, range(budget.masks)):
        yield budget.spend(len(masks))
        if budget.is_spent:
            break
    total = sum(loss[:, each.labels] for loss, each in zip(losses, segmentations, strict=True))
    count = sum(times[each.labels] for times, each in zip(times_hidden, segmentations, strict=True))
    return np.asarray(total / np.maximum(count, 1), dtype=np.float32)
