"""Attention from the positions that are recomputed to a padding whose keys and values are held fixed.

Tensors are items × heads × positions × width. Each class is made from one layer's pass over the whole window.
"""

from __future__ import annotations

import torch
from torch import Tensor

from sayso_services.models.kernels import attend

_POOL = 16
"""Positions of the padding that are averaged into one."""


class WholePadding:
    """Keeps every position, apart from the live ones, so that the fixed ones get no gradient."""

    def __init__(self, queries: Tensor, keys: Tensor, values: Tensor, heard: Tensor, live: int) -> None:
        self._keys, self._values = keys[:, :, live:].contiguous(), values[:, :, live:].contiguous()

    def __call__(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        queries = queries * queries.shape[-1] ** -0.5
        weights = torch.cat([queries @ keys.mT, queries @ self._keys.mT], dim=-1).softmax(dim=-1)
        to_live, to_fixed = weights.split([keys.shape[2], self._keys.shape[2]], dim=-1)
        attended: Tensor = to_live @ values + to_fixed @ self._values
        return attended


class PooledPadding:
    """Keeps the means of runs of positions. What that gets wrong for the recording itself is added back."""

    def __init__(self, queries: Tensor, keys: Tensor, values: Tensor, heard: Tensor, live: int) -> None:
        runs = [each[:, :, live:].split(_POOL, dim=2) for each in (keys, values)]
        self._fixed = [torch.stack([run.mean(dim=2) for run in own], dim=2) for own in runs]
        # Added to the scores, the log of a run's length makes its mean count that many times.
        self._bias = keys.new_tensor([[1] * live + [run.shape[2] for run in runs[0]]]).log()
        own = (each[:, :, :live] for each in (queries, keys, values))
        self._error = heard[:, :, :live] - self._attend(*own)

    def __call__(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        return self._attend(queries, keys, values) + self._error

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        keys, values = (
            torch.cat([live, fixed.expand(len(live), -1, -1, -1)], dim=2)
            for live, fixed in zip((keys, values), self._fixed, strict=True)
        )
        return attend(queries, keys, values, self._bias)
