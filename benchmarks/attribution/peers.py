"""Captum's methods over the same segments, with a gate on each, and for the same log-odds."""

from __future__ import annotations

import numpy as np
import torch
from captum.attr import FeatureAblation, IntegratedGradients

from benchmarks.attribution.maps import Map
from sayso_services.attribution.masked_model import MaskedModel


def feature_ablation(masked: MaskedModel, seed: int) -> Map:
    ablation = FeatureAblation(lambda gates: masked.log_odds(list(gates))[:, 0])
    gates, maps = torch.ones(1, *masked.spectrogram.log_mel.shape), []
    for each in masked.segmentations:
        segments, at_once = torch.from_numpy(each.labels)[None], masked.batch_size().items
        found = ablation.attribute(gates, baselines=0, feature_mask=segments, perturbations_per_eval=at_once)
        maps.append(found[0].numpy() / each.sizes[each.labels])
    return np.mean(maps, axis=0, dtype=np.float32)


def integrated_gradients(masked: MaskedModel, seed: int) -> Map:
    """Captum's default of 50 steps. Like the others, a segment's score is spread over its cells."""
    integral = IntegratedGradients(lambda gates: masked.log_odds(list(gates))[:, 0])
    gates = torch.ones(1, *masked.spectrogram.log_mel.shape)
    cells = integral.attribute(gates, baselines=0, internal_batch_size=masked.batch_size().items)[0].numpy()
    maps = [(each.totals(cells) / each.sizes)[each.labels] for each in masked.segmentations]
    return np.mean(maps, axis=0, dtype=np.float32)
