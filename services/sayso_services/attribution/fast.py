"""The default method: gradients of the log-odds with respect to a gate on each segment.

One gradient tells only what matters while all else is heard, and a voice is redundant: hide one cue, and the
model turns to the next. So each mask hides what the gradients so far rank highest, a little more each time,
and the next gradient finds what the model falls back on. The map is the mean of them all.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from sayso.results.saliency import top_cells
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel, gate_of
from sayso_services.attribution.segments import Segmentation
from sayso_services.attribution.steps import Steps
from sayso_services.models.interruption import stop_if_cancelled

MASK_COUNT = 12

_ROUND = 12
"""Over this many masks the hidden share rises to its maximum. Then it starts again from zero."""
_MOST_HIDDEN = 0.1
_FAINT = 0.2
"""Gradients are normalised to equal weight, down to this share of the strongest so far. Weaker ones count
less: once the model has nothing to fall back on, the gradient is noise, and would outweigh the cue."""


def saliency(masked: MaskedModel, seed: int, budget: Budget) -> Steps[NDArray[np.float32]]:
    """Terms × bins × frames. All terms share the masks, which follow the sum of their maps.

    The method is deterministic, so the seed is not used.
    """
    encode = masked.model.sketch(masked.spectrogram)
    total = np.zeros((len(masked.forms), *masked.spectrogram.log_mel.shape))
    strongest = np.zeros(len(total))
    while not budget.is_spent:
        share = _MOST_HIDDEN * (budget.masks_used % _ROUND) / (_ROUND - 1)
        hidden = top_cells(total.sum(axis=0), share) if share else np.zeros(total.shape[1:], dtype=bool)
        gate = gate_of(hidden).requires_grad_()
        for term, log_odds in enumerate(masked.log_odds([gate], encode)[0]):
            stop_if_cancelled()
            (gradient,) = torch.autograd.grad(log_odds, gate, retain_graph=term + 1 < len(total))
            scores = _by_segment(gradient.numpy(), masked.segmentations)
            strongest[term] = max(strongest[term], scores.std())
            total[term] += scores / (max(scores.std(), _FAINT * strongest[term]) or 1)
        yield budget.spend(1)
    return (total / budget.masks_used).astype(np.float32)


def _by_segment(gradient: NDArray[np.float32], segmentations: Sequence[Segmentation]) -> NDArray[np.floating]:
    """Each segment's gradient per cell, since the flip test counts cells."""
    shared: NDArray[np.floating] = np.mean(
        [(each.totals(gradient) / each.sizes)[each.labels] for each in segmentations], axis=0
    )
    return shared
