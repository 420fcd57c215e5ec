"""Runs Whisper's encoder, in full, or with its padding's activations held fixed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import gelu

from sayso_services.models.fixed_padding import PooledPadding, WholePadding
from sayso_services.models.kernels import attend, merge_heads, split_heads

Attention = Callable[[Tensor, Tensor, Tensor], Tensor]
"""From queries, keys and values to what each query hears."""

_LIVE_PADDING = 64
"""Positions after the audio that are recomputed. Whisper keeps much of what it heard in the first of them."""
_RUN = 375
"""Positions that a CPU takes through a feed-forward block at once, so that they stay in its cache."""


def encode(encoder: Any, windows: Tensor, attention: Attention = attend) -> Tensor:
    """From items × bins × frames to items × positions × width."""
    hidden = _embed(encoder, windows)
    for layer in encoder.layers:
        hidden = _pass_layer(layer, hidden, attention)
    states: Tensor = encoder.layer_norm(hidden)
    return states


class FixedPaddingEncoder:
    """The encoder for inputs near one utterance, with the distant padding fixed at its values for that one.

    A short utterance fills a tenth of the window. Cutting the rest off changes what the model prefers, but
    fixing its values changes little, and nothing at the utterance itself.
    """

    def __init__(
        self, encoder: Any, window: Tensor, audio_frames: int, padding: type[WholePadding | PooledPadding]
    ) -> None:
        self._encoder = encoder
        self._live = live = self.live_positions(audio_frames)
        self._attentions: list[Attention] = []

        def attend_and_keep(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            heard = attend(queries, keys, values)
            self._attentions.append(padding(queries, keys, values, heard, live))
            return heard

        self.states = encode(encoder, window[None], attend_and_keep)[0]
        """The whole encoder's output for the utterance."""

    @staticmethod
    def live_positions(audio_frames: int) -> int:
        return audio_frames // 2 + _LIVE_PADDING

    def __call__(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        reached = torch.stack([window[:, : 2 * self._live + 2] for window in inputs]).to(self.states)
        hidden = _embed(self._encoder, reached)[:, : self._live]
        for layer, attention in zip(self._encoder.layers, self._attentions, strict=True):
            hidden = _pass_layer(layer, hidden, attention)
        return [torch.cat([states, self.states[self._live :]]) for states in self._encoder.layer_norm(hidden)]


def _embed(encoder: Any, windows: Tensor) -> Tensor:
    hidden = gelu(encoder.conv2(gelu(encoder.conv1(windows)))).mT.contiguous()
    embedded: Tensor = hidden + encoder.embed_positions.weight[: hidden.shape[1]]
    return embedded


def _pass_layer(layer: Any, hidden: Tensor, attention: Attention) -> Tensor:
    weights, normed = layer.self_attn, layer.self_attn_layer_norm(hidden)
    queries, keys, values = (
        split_heads(project(normed), weights.num_heads)
        for project in (weights.q_proj, weights.k_proj, weights.v_proj)
    )
    heard: Tensor = weights.out_proj(merge_heads(attention(queries, keys, values)))
    hidden = hidden + heard
    runs = layer.final_layer_norm(hidden).split(_RUN if hidden.is_cpu else hidden.shape[1], dim=1)
    hidden = hidden + torch.cat([layer.fc2(layer.activation_fn(layer.fc1(run))) for run in runs], dim=1)
    if hidden.dtype == torch.float16:  # As transformers does, since a few of Whisper's values overflow.
        hidden = hidden.clamp(-64_000, 64_000)
    return hidden
