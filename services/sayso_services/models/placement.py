"""Where a model runs, and in what precision."""

from __future__ import annotations

import re
from dataclasses import dataclass

import torch

from sayso.errors import InputError, Setting
from sayso_services.models.kernels import has_avx

_DTYPES = {
    "float32": torch.float32,
    "float16": torch.float16,
    "bfloat16": torch.bfloat16,
    "int8": torch.float32,
    "auto": torch.float32,
}
_OUT_OF_MEMORY = re.compile("DefaultCPUAllocator|CUDA error: out of memory|CU[A-Z]+_STATUS_ALLOC_FAILED")
"""The CPU's allocator, the CUDA runtime, cuBLAS and cuDNN raise no `OutOfMemoryError`."""


@dataclass(frozen=True)
class Placement:
    device: torch.device
    dtype: torch.dtype
    is_int8: bool = False
    """Whether large products are taken in 8 bits. Everything else is then in float32."""
    is_auto: bool = False
    """Whether a model that has no int8 runs in float32, and is not refused."""

    @property
    def dtype_name(self) -> str:
        return "int8" if self.is_int8 else str(self.dtype).removeprefix("torch.")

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
                f"there is no device {device}: PyTorch sees {gpu_count} GPUs; choose another with ",
                Setting("device"),
            )
        has_int8 = chosen.type == "cpu" and has_avx()
        if dtype == "int8" and not has_int8:
            raise InputError(
                "int8 needs an x86 CPU with AVX2, and ", Setting("device"), " cpu; or choose another dtype"
            )
        return cls(chosen, _DTYPES[dtype], has_int8 and dtype in ("int8", "auto"), dtype == "auto")

    def put(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device, self.dtype)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or bool(_OUT_OF_MEMORY.search(str(error)))
