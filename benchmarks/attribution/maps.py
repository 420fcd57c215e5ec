"""Each method's saliency map for a term, with what it cost. Maps are kept, so each is computed once."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unittest import mock

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from benchmarks.environment import Journal
from benchmarks.measuring import forget_peak, peak_megabytes
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.models.decoder import Decoder

Map = NDArray[np.float32]
Method = Callable[[MaskedModel, int], Map]
"""From a probe with one term and a seed."""


@dataclass(frozen=True)
class Run:
    saliency: Map
    seconds: float
    """Of CPU time."""
    passes: int
    """Inputs that went through the model."""
    megabytes: float


def run(journal: Journal, key: str, method: Method, masked: MaskedModel, seed: int) -> Run:
    def compute() -> dict[str, float]:
        passes, decoder = 0, masked.model.decoder

        def counted(states: Sequence[Tensor]) -> Decoder:
            nonlocal passes
            passes += len(states)
            return decoder(states)

        forget_peak()
        start = time.process_time()
        with mock.patch.object(masked.model, "decoder", counted):
            saliency = method(masked, seed)
        cost = {"seconds": time.process_time() - start, "passes": passes, "megabytes": peak_megabytes()}
        np.save(journal.path(key, ".npy"), saliency)
        return cost

    cost = journal.get(key, compute)
    return Run(np.load(journal.path(key, ".npy")), **cost)
