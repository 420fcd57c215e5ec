"""The default method: the gradient of the log-odds with respect to a gate on each segment."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from sayso.progress import Progress
from sayso_services.attribution.probe import Probe, gate_of
from sayso_services.attribution.steps import Steps

MASK_COUNT = 6
HIDDEN_SHARE = 0.1


def saliency(probe: Probe, seed: int, mask_count: int = MASK_COUNT) -> Steps[NDArray[np.float32]]:
    """Terms × bins × frames. One gradient is noisy, so it is averaged over random masks."""
    segmentations = probe.segmentations

    def gradients(masks: Sequence[int]) -> NDArray[np.float32]:
        gates = []
        for mask in masks:
            segmentation = segmentations[mask % len(segmentations)]
            hidden = np.random.default_rng([seed, mask]).random(len(segmentation)) < HIDDEN_SHARE
            gates.append(gate_of(hidden[segmentation.labels]).requires_grad_())
        terms = probe.log_odds(gates).sum(dim=0)
        each = [torch.stack(torch.autograd.grad(term, gates, retain_graph=True)) for term in terms]
        return torch.stack(each).sum(dim=1).numpy()

    by_cell = np.zeros((len(probe.forms), *segmentations[0].labels.shape))
    for masks, total in probe.batch_size().run(gradients, range(mask_count)):
        by_cell += total / mask_count
        yield Progress("saliency", masks[-1] + 1, mask_count)
    # A segment's gate moves all of its cells, so its gradient is the sum of theirs.
    maps = [[each.totals(term)[each.labels] for each in segmentations] for term in by_cell]
    return np.asarray(np.mean(maps, axis=1), dtype=np.float32)
