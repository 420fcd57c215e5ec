"""Makes a `Decoder` of a transformers network's own forward pass and cache, whatever its layers are."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from sayso_services.models.kernels import in_float32
from sayso_services.models.vocabulary import Pieces

Forward = Callable[[Tensor, Any], tuple[Tensor, Any]]
"""From rows of pieces, and the cache of what came before them, to logits and the longer cache.

With no cache there is one row, which begins with the lead, and only its last logits are read.
"""


class CachedDecoder:
    """`forwards` has one for each item. Each item runs alone, so that none can affect another."""

    def __init__(self, forwards: Sequence[Forward], device: torch.device) -> None:
        self._items = [_Item(forward, device) for forward in forwards]

    def __call__(self, contexts: Sequence[Sequence[Pieces]]) -> Tensor:
        wanted = [contexts[0]] * len(self._items) if len(contexts) == 1 else contexts
        logits = {
            at: item(own) for at, (item, own) in enumerate(zip(self._items, wanted, strict=True)) if own
        }
        nothing = next(iter(logits.values()))[:0]
        rows = pad_sequence([logits.get(at, nothing) for at in range(len(wanted))], batch_first=True)
        return rows.float().log_softmax(dim=-1)


class _Item:
    def __init__(self, forward: Forward, device: torch.device) -> None:
        self._forward, self._device = forward, device
        self._cache: Any = None
        self._cached: dict[Pieces, int] = {}
        """The row of each context that the cache ends with."""

    def __call__(self, contexts: Sequence[Pieces]) -> Tensor:
        if all(each[:-1] in self._cached for each in contexts):  # A step of beam search.
            return self._extend([self._cached[each[:-1]] for each in contexts], contexts, -1)[:, 0]
        columns = takewhile(lambda column: len(set(column)) == 1, zip(*contexts, strict=False))
        shared = tuple(column[0] for column in columns)
        first, self._cache = self._forward(torch.tensor([shared], device=self._device), None)
        self._cached, found = {shared: 0}, {shared: first[0, -1]}
        parents = {each[:end] for each in contexts for end in range(len(shared), len(each))}
        if leaves := sorted(set(contexts) - parents - {shared}):
            for leaf, logits in zip(
                leaves, self._extend([0] * len(leaves), leaves, len(shared)), strict=True
            ):
                found.update(
                    (leaf[: len(shared) + at + 1], logits[at]) for at in range(len(leaf) - len(shared))
                )
        return torch.stack([found[each] for each in contexts])

    def _extend(self, rows: Sequence[int], contexts: Sequence[Pieces], start: int) -> Tensor:
        """Go on from those rows of the cache, each with its context's pieces from `start` on."""
        length = max(map(len, contexts))
        pieces = [(each + each[-1:] * (length - len(each)))[start:] for each in contexts]
        self._cache.reorder_cache(torch.tensor(rows, device=self._device))
        logits, self._cache = self._forward(torch.tensor(pieces, device=self._device), self._cache)
        self._cached = {each: row for row, each in enumerate(contexts) if len(each) == length}
        return logits


def attending_to(network: Any, states: Tensor) -> Forward:
    """The forward pass of an encoder-decoder, given its encoder's output for one item."""

    def forward(pieces: Tensor, cache: Any) -> tuple[Tensor, Any]:
        encoded = BaseModelOutput(states.expand(len(pieces), -1, -1))
        encoded.attention_mask = None  # Canary looks for it here.
        output, cache = with_cache(network, cache, encoder_outputs=encoded, decoder_input_ids=pieces)
        return output.logits, cache

    return forward


def with_cache(network: Any, cache: Any, **inputs: Any) -> tuple[Any, Any]:
    """A forward pass, and the cache after it."""
    name = _cache_argument(type(network).forward)
    output = network(**inputs, **{name: cache}, use_cache=True)
    return output, output[name]


@functools.cache
def _cache_argument(forward: Callable[..., Any]) -> str:
    """transformers renamed it within version 5."""
    return "cache" if "cache" in inspect.signature(forward).parameters else "past_key_values"


def widen_output_layer(network: Any) -> None:
    head = in_float32(network.get_output_embeddings())
    head.register_forward_pre_hook(lambda _, inputs: inputs[0].float())
    network.set_output_embeddings(head)
