"""Runs a transformers decoder over a tree of contexts.

Beams, and the two forms of a word, share most of their pieces. Here each distinct prefix is one node that
attends to its ancestors, so it is computed once. Keys and values of the audio are held once an item, not
once a beam, and no cache is ever reordered. A few nodes are answered without those keys and values at all.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from sayso_services.models.decoder import pad_states
from sayso_services.models.kernels import merge_heads, split_heads
from sayso_services.models.vocabulary import Pieces

KeysAndValues = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class DecoderStack:
    """The parts of a pre-norm Transformer decoder, as Whisper and Speech2Text both lay them out.

    Marian's layers have the same names, but are post-norm. It and all others take `CachedDecoder`.
    """

    embed: Callable[[Tensor, Tensor], Tensor]
    """From pieces and their positions to vectors."""
    layers: Sequence[Any]
    norm: Callable[[Tensor], Tensor]
    project: Callable[[Tensor], Tensor]
    """From vectors in float32 to logits."""


def shared_frames(stack: DecoderStack, states: Tensor) -> list[KeysAndValues]:
    """Each layer's keys and values, without their biases, for frames that many items have in common."""

    def unbiased(project: Any, heads: int) -> Tensor:
        return split_heads(project(states[None]) - (0 if project.bias is None else project.bias), heads)[0]

    attentions = (layer.encoder_attn for layer in stack.layers)
    return [(unbiased(a.k_proj, a.num_heads), unbiased(a.v_proj, a.num_heads)) for a in attentions]


class TreeDecoder:
    """A `Decoder` that remembers every prefix that it has been asked about.

    Every item also has the frames of `shared`, which comes from `shared_frames`.
    """

    def __init__(
        self, stack: DecoderStack, states: Sequence[Tensor], shared: Sequence[KeysAndValues] = ()
    ) -> None:
        memory, real = pad_states(states)
        self._stack = stack
        self._real = None if len({len(frames) for frames in states}) == 1 else real[:, None, None, :]
        self._memory, self._shared = memory, shared
        self._audio: list[KeysAndValues] = []
        self._text: dict[int, KeysAndValues] = {}
        self._outputs = memory[:, :0]
        self._lineages: list[dict[Pieces, list[int]]] = []
        """For each tree and each prefix in it, the slots of the prefix's nodes from the root on."""

    def __call__(self, contexts: Sequence[Sequence[Pieces]]) -> Tensor:
        if len(self._lineages) != len(contexts):
            self._lineages = [{(): []} for _ in contexts]
        new = [
            self._grow(lineages, wanted) for lineages, wanted in zip(self._lineages, contexts, strict=True)
        ]
        if any(new):
            self._compute(new)
        slots = np.zeros((len(contexts), max(map(len, contexts))), dtype=np.int64)
        for tree, wanted in enumerate(contexts):
            slots[tree, : len(wanted)] = [self._lineages[tree][context][-1] for context in wanted]
        outputs = self._outputs.take_along_dim(self._tensor(slots)[..., None], dim=1)
        return self._stack.project(outputs.float()).log_softmax(dim=-1)

    def _grow(self, lineages: dict[Pieces, list[int]], contexts: Sequence[Pieces]) -> list[Pieces]:
        """Give a slot to each prefix that the tree lacks, and return those prefixes, parents first."""
        new: list[Pieces] = []
        for context in contexts:
            known = len(context)
            while context[:known] not in lineages:
                known -= 1
            for end in range(known, len(context)):
                lineages[context[: end + 1]] = [*lineages[context[:end]], self._outputs.shape[1] + len(new)]
                new.append(context[: end + 1])
        return new

    def _compute(self, new: list[list[Pieces]]) -> None:
        used, added = self._outputs.shape[1], max(map(len, new))
        pieces = np.zeros((len(new), added), dtype=np.int64)
        positions = np.zeros_like(pieces)
        visible = np.zeros((len(new), 1, added, used + added), dtype=bool)
        visible[..., used:] = np.eye(added, dtype=bool)  # A spare slot sees itself, so that it stays finite.
        for tree, prefixes in enumerate(new):
            for node, prefix in enumerate(prefixes):
                pieces[tree, node], positions[tree, node] = prefix[-1], len(prefix) - 1
                visible[tree, 0, node, self._lineages[tree][prefix]] = True

        layers = self._stack.layers
        if not (self._audio or self._shared) and (used or added > layers[0].encoder_attn.head_dim):
            self._audio = [_keys_and_values(layer.encoder_attn, self._memory) for layer in layers]

        ancestors = self._tensor(visible)
        hidden = self._stack.embed(self._tensor(pieces), self._tensor(positions))
        hidden = hidden.expand(len(self._outputs), -1, -1)
        for depth, layer in enumerate(layers):
            normed = layer.self_attn_layer_norm(hidden)
            keys, values = _keys_and_values(layer.self_attn, normed)
            if old := self._text.get(depth):
                keys, values = torch.cat([old[0], keys], dim=2), torch.cat([old[1], values], dim=2)
            self._text[depth] = keys, values
            hidden = hidden + _attend(layer.self_attn, normed, *self._text[depth], ancestors)
            normed = layer.encoder_attn_layer_norm(hidden)
            if self._audio:
                hidden = hidden + _attend(layer.encoder_attn, normed, *self._audio[depth], self._real)
            else:
                shared = self._shared[depth] if self._shared else None
                hidden = hidden + _attend_directly(
                    layer.encoder_attn, normed, self._memory, self._real, shared
                )
            hidden = hidden + layer.fc2(layer.activation_fn(layer.fc1(layer.final_layer_norm(hidden))))
        self._outputs = torch.cat([self._outputs, self._stack.norm(hidden)], dim=1)

    def _tensor(self, array: np.ndarray[Any, Any]) -> Tensor:
        return torch.from_numpy(array).to(self._outputs.device)


def _keys_and_values(attention: Any, vectors: Tensor) -> KeysAndValues:
    heads = attention.num_heads
    return split_heads(attention.k_proj(vectors), heads), split_heads(attention.v_proj(vectors), heads)


def _attend(attention: Any, vectors: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
    queries = split_heads(attention.q_proj(vectors), attention.num_heads)
    output: Tensor = attention.out_proj(
        merge_heads(scaled_dot_product_attention(queries, keys, values, mask))
    )
    return output


def _attend_directly(
    attention: Any, vectors: Tensor, memory: Tensor, mask: Tensor | None, shared: KeysAndValues | None
) -> Tensor:
    """The same result, with the keys' and values' weights applied to the few queries, not the many frames.

    The keys' bias drops out of the softmax, and the values' bias passes through it unchanged.
    """
    heads = attention.num_heads
    to_keys, to_values = (
        torch.unflatten(each.weight, 0, (heads, -1)) for each in (attention.k_proj, attention.v_proj)
    )
    queries = split_heads(attention.q_proj(vectors), heads) * attention.head_dim**-0.5
    scores = torch.einsum("ihnd,hdw->ihnw", queries, to_keys).flatten(1, 2) @ memory.mT
    if mask is not None:
        scores = scores.masked_fill(~mask[:, 0], -torch.inf)
    scores = torch.unflatten(scores, 1, (heads, -1))
    if shared:
        scores = torch.cat([scores, torch.einsum("ihnd,hfd->ihnf", queries, shared[0])], dim=-1)
    to_own, to_shared = scores.softmax(dim=-1).tensor_split([memory.shape[1]], dim=-1)
    heard = torch.unflatten(to_own.flatten(1, 2) @ memory, 1, (heads, -1))
    by_head = torch.einsum("ihnw,hdw->ihnd", heard, to_values)
    if shared:
        by_head = by_head + torch.einsum("ihnf,hfd->ihnd", to_shared, shared[1])
    mixed = merge_heads(by_head) + attention.v_proj.bias
    output: Tensor = attention.out_proj(mixed)
    return output
