"""Runs Whisper's encoder, in full, or with its padding's activations held fixed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import gelu

from sayso_services.models.kernels import attend, merge_heads, split_heads

KeysAndValues = tuple[Tensor, Tensor]

_LIVE_PADDING = 64
"""Positions after the audio that are recomputed. Whisper keeps much of what it heard in the first of them."""
_RUN = 375
"""Positions that a CPU takes through a feed-forward block at once, so that they stay in its cache."""


def encode(encoder: Any, windows: Tensor) -> Tensor:
    """From items × bins × frames to items × positions × width."""
    hidden = _embed(encoder, windows)
    for layer in encoder.layers:
        hidden, _ = _pass_layer(layer, hidden)
    states: Tensor = encoder.layer_norm(hidden)
    return states


class FixedPaddingEncoder:
    """The encoder for inputs near one utterance, with the distant padding fixed at its values for that one.

    A short utterance fills a tenth of the window. Cutting the rest off changes what the model prefers, but
    fixing its values changes little, and nothing at the utterance itself.
    """

    def __init__(self, encoder: Any, window: Tensor, audio_frames: int) -> None:
        self._encoder = encoder
        self._live = live = self.live_positions(audio_frames)
        self._still: list[KeysAndValues] = []
        hidden = _embed(encoder, window[None])
        for layer in encoder.layers:
            hidden, (keys, values) = _pass_layer(layer, hidden)
            self._still.append((keys[:, :, live:].contiguous(), values[:, :, live:].contiguous()))
        self._states = encoder.layer_norm(hidden[0, live:])

    @staticmethod
    def live_positions(audio_frames: int) -> int:
        return audio_frames // 2 + _LIVE_PADDING

    def __call__(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        reached = torch.stack([window[:, : 2 * self._live + 2] for window in inputs]).to(self._states)
        hidden = _embed(self._encoder, reached)[:, : self._live]
        for layer, still in zip(self._encoder.layers, self._still, strict=True):
            hidden, _ = _pass_layer(layer, hidden, still)
        return [torch.cat([states, self._states]) for states in self._encoder.layer_norm(hidden)]


def _embed(encoder: Any, windows: Tensor) -> Tensor:
    hidden = gelu(encoder.conv2(gelu(encoder.conv1(windows)))).mT.contiguous()
    embedded: Tensor = hidden + encoder.embed_positions.weight[: hidden.shape[1]]
    return embedded


def _pass_layer(
    layer: Any, hidden: Tensor, still: KeysAndValues | None = None
) -> tuple[Tensor, KeysAndValues]:
    attention, normed = layer.self_attn, layer.self_attn_layer_norm(hidden)
    queries, keys, values = (
        split_heads(project(normed), attention.num_heads)
        for project in (attention.q_proj, attention.k_proj, attention.v_proj)
    )
    heard = _attend_beside(queries, keys, values, still) if still else attend(queries, keys, values)
    hidden = hidden + attention.out_proj(merge_heads(heard))
    runs = layer.final_layer_norm(hidden).split(_RUN if hidden.is_cpu else hidden.shape[1], dim=1)
    hidden = hidden + torch.cat([layer.fc2(layer.activation_fn(layer.fc1(run))) for run in runs], dim=1)
    if hidden.dtype == torch.float16:  # As transformers does, since a few of Whisper's values overflow.
        hidden = hidden.clamp(-64_000, 64_000)
    return hidden, (keys, values)


def _attend_beside(queries: Tensor, keys: Tensor, values: Tensor, still: KeysAndValues) -> Tensor:
    """Attention over recomputed and fixed positions, kept apart so that the fixed ones get no gradient."""
    queries = queries * queries.shape[-1] ** -0.5
    weights = torch.cat([queries @ keys.mT, queries @ still[0].mT], dim=-1).softmax(dim=-1)
    to_live, to_still = weights.split([keys.shape[2], still[0].shape[2]], dim=-1)
    attended: Tensor = to_live @ values + to_still @ still[1]
    return attended
