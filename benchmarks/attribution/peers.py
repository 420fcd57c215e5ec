"""Captum's methods over the same segments, with a gate on each, and for the same log-odds."""

from __future__ import annotations

import numpy as np
import torch
from captum.attr import FeatureAblation, IntegratedGradients

from benchmarks.attribution.maps import Map
from sayso_services.attribution.probe import Probe


def feature_ablation(probe: Probe, seed: int) -> Map:
    ablation = FeatureAblation(lambda gates: probe.log_odds(list(gates))[:, 0])
    gates, maps = torch.ones(1, *probe.spectrogram.log_mel.shape), []
    for each in probe.segmentations:
        segments, at_once = torch.from_numpy(each.labels)[None], probe.batch_size().items
        found = ablation.attribute(gates, baselines=0, feature_mask=segments, perturbations_per_eval=at_once)
        maps.append(found[0].numpy() / each.sizes[each.labels])
    return np.mean(maps, axis=0, dtype=np.float32)


def integrated_gradients(probe: Probe, seed: int) -> Map:
    """Captum's default of 50 steps. Like the others, a segment's score is spread over its cells."""
    integral = IntegratedGradients(lambda gates: probe.log_odds(list(gates))[:, 0])
    gates = torch.ones(1, *probe.spectrogram.log_mel.shape)
    cells = integral.attribute(gates, baselines=0, internal_batch_size=probe.batch_size().items)[0].numpy()
    maps = [(each.totals(cells) / each.sizes)[each.labels] for each in probe.segmentations]
    return np.mean(maps, axis=0, dtype=np.float32)
