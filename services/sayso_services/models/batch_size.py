"""How many items go through a model at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import torch

from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import is_out_of_memory

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_ITEMS = 256
_CPU_ACTIVATIONS = 1_500_000
"""Input frames times model width. A CPU gains nothing from batches that outgrow its caches."""
_GPU_BYTES_AN_ACTIVATION = 256


class BatchSize:
    """A batch size that is halved permanently whenever the device runs out of memory."""

    def __init__(self, items: int) -> None:
        self.items = items

    @classmethod
    def fitting(cls, model: SpeechModel, frames: int) -> BatchSize:
        """A first guess for inputs of that many frames on the model's device."""
        device = model.placement.device
        activations = _CPU_ACTIVATIONS
        if device.type == "cuda":
            activations = torch.cuda.mem_get_info(device)[0] // _GPU_BYTES_AN_ACTIVATION
        return cls(min(max(activations // (frames * model.width), 1), _MAX_ITEMS))

    def run(
        self, work: Callable[[Sequence[Item]], Result], items: Sequence[Item]
    ) -> Iterator[tuple[Sequence[Item], Result]]:
        """Yield each batch of the items with the result of `work` on it."""
        done = 0
        while done < len(items):
            batch = items[done : done + self.items]
            try:
                result = work(batch)
            except (RuntimeError, MemoryError) as error:
                if len(batch) == 1 or not is_out_of_memory(error):
                    raise
                self.items = len(batch) // 2
                continue
            done += len(batch)
            yield batch, result
