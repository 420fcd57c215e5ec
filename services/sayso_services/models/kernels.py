"""The arithmetic that encoders and decoders share, each part in its fastest form."""

from __future__ import annotations

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

_LARGE_WEIGHT = 100_000
_LONG_SEQUENCE = 512


def speed_up(network: nn.Module) -> None:
    """Send large float32 products to oneDNN. PyTorch's own choice, MKL, is slower, above all on few rows."""
    for module in network.modules():
        if type(module) is nn.Linear and _suits_onednn(module.weight):
            module.__class__ = OneDnnLinear


def in_float32(head: nn.Linear) -> nn.Module:
    """The output layer in float32. In half precision, logits move in steps as large as a close choice."""
    if head.weight.dtype == torch.float32:
        return head
    wide = copy.deepcopy(head).float()
    speed_up(wide)
    return wide


def split_heads(vectors: Tensor, heads: int) -> Tensor:
    return torch.unflatten(vectors, -1, (heads, -1)).transpose(1, 2).contiguous()


def merge_heads(vectors: Tensor) -> Tensor:
    return vectors.transpose(1, 2).flatten(2)


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None) -> Tensor:
    """Scaled dot-product attention over items × heads × frames × width."""
    on_cpu_in_bfloat16 = queries.is_cpu and queries.dtype == torch.bfloat16
    if mask is not None or queries.requires_grad or not on_cpu_in_bfloat16 or keys.shape[2] < _LONG_SEQUENCE:
        return scaled_dot_product_attention(queries, keys, values, mask)
    # The fused kernel widens to float32. One head at a time stays in bfloat16, and in the cache.
    heads = zip(
        *(each.flatten(0, 1) for each in (queries * keys.shape[3] ** -0.5, keys, values)), strict=True
    )
    return torch.stack([(query @ key.T).softmax(dim=1) @ value for query, key, value in heads]).view(
        queries.shape
    )


def _suits_onednn(weight: Tensor) -> bool:
    large = weight.is_cpu and weight.dtype == torch.float32 and weight.numel() >= _LARGE_WEIGHT
    return large and has_avx()


def has_avx() -> bool:
    return torch.backends.cpu.get_cpu_capability().startswith("AVX")


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, vectors: Tensor, weight: Tensor, bias: Tensor | None) -> Any:
        context.weight = weight
        return torch.ops.mkldnn._linear_pointwise(vectors, weight, bias, "none", [], "")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Any:
        return _Product.apply(gradient, context.weight.T, None), None, None  # type: ignore[no-untyped-call]


class OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        output: Tensor = _Product.apply(input, self.weight, self.bias)  # type: ignore[no-untyped-call]
        return output
