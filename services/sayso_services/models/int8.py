"""Matrix products in 8-bit integers, for `--dtype int8` on an x86 CPU."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn

from sayso_services.models.kernels import OneDnnLinear

_LARGEST_WEIGHT = 63
"""Seven bits. Without VNNI instructions, two products are added in 16 bits, and must not overflow."""
_LARGEST_INPUT = 127
_ZERO = 128


def quantise(network: nn.Module) -> None:
    """Products over the audio's many frames go to 8 bits, and those over a few pieces of text to 16."""
    for name, module in network.named_modules():
        if type(module) is OneDnnLinear:
            is_of_audio = ".encoder." in name or name.endswith(("encoder_attn.k_proj", "encoder_attn.v_proj"))
            module.__class__ = _Int8Linear if is_of_audio else _HalfWeightLinear


class _HalfWeightLinear(OneDnnLinear):
    """Decoding waits on memory. Whisper was published in 16 bits, so keeping its weights so loses nothing."""

    def forward(self, input: Tensor) -> Tensor:
        if input.requires_grad:
            return super().forward(input)
        product: Tensor = torch.ops.quantized.linear_dynamic_fp16(input, self._packed)
        return product

    @cached_property
    def _packed(self) -> Any:
        return torch.ops.quantized.linear_prepack_fp16(self.weight, self.bias)


class _Int8Linear(OneDnnLinear):
    """Each row of the input has a scale of its own, so that no item depends on the others in its batch."""

    def forward(self, input: Tensor) -> Tensor:
        if input.requires_grad:  # Rounding has no gradient.
            return super().forward(input)
        rows = input.reshape(-1, self.in_features)
        steps = _steps(rows, _LARGEST_INPUT)
        rounded = (
            torch.addcdiv(torch.tensor(_ZERO + 0.5), rows, steps).short().byte()
        )  # Quicker in two casts.
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, *self._packed, None, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(steps)
        return (product if self.bias is None else product.add_(self.bias)).view(*input.shape[:-1], -1)

    @cached_property
    def _packed(self) -> tuple[Any, Tensor, Tensor]:
        """The weights in oneDNN's layout, and each output's scale and zero."""
        steps = _steps(self.weight, _LARGEST_WEIGHT)
        packed = torch.ops.onednn.qlinear_prepack((self.weight / steps).round().to(torch.int8), None)
        return packed, steps[:, 0], torch.zeros(len(steps), dtype=torch.long)


def _steps(rows: Tensor, largest: int) -> Tensor:
    reach = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True))
    return reach.clamp(min=1e-12) / largest
