"""Where a model runs, and in what precision."""

from __future__ import annotations

import re
from dataclasses import dataclass

import torch

from sayso.errors import InputError

_DTYPES = {"float32": torch.float32, "float16": torch.float16, "bfloat16": torch.bfloat16}


@dataclass(frozen=True)
class Placement:
    device: torch.device
    dtype: torch.dtype

    @classmethod
    def parse(cls, device: str = "auto", dtype: str = "float32") -> Placement:
        if dtype not in _DTYPES:
            raise InputError(f"unknown dtype {dtype!r}; choose from {', '.join(_DTYPES)}")
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9][0-9]?))?", device):
            raise InputError(f"unknown device {device!r}; choose from auto, cpu, cuda, cuda:N")
        gpu_count = torch.cuda.device_count()
        chosen = torch.device(("cuda" if gpu_count else "cpu") if device == "auto" else device)
        if chosen.type == "cuda" and (chosen.index or 0) >= gpu_count:
            raise InputError(
                f"there is no device {device}: PyTorch sees {gpu_count} GPUs; choose another with --device"
            )
        return cls(chosen, _DTYPES[dtype])

    def put(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device, self.dtype)
