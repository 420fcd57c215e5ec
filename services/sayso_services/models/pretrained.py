"""Loads the networks and tokenizers that transformers saved."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.convert_slow_tokenizer import bytes_to_unicode

from sayso.errors import ModelError
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.int8 import quantise
from sayso_services.models.kernels import speed_up
from sayso_services.models.placement import Placement
from sayso_services.models.vocabulary import Vocabulary


def load_network(kind: Any, checkpoint: Checkpoint, placement: Placement, **config: Any) -> Any:
    """Load weights for inference. `config` overrides entries of the checkpoint's configuration."""
    checkpoint.fetch_transformers_weights()
    transformers.logging.set_verbosity_error()
    transformers.logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **{**kwargs, "disable": True}))
    network, report = kind.from_pretrained(
        checkpoint.folder, dtype=placement.dtype, output_loading_info=True, **config
    )
    # This one vector is used only in training, and published checkpoints leave it out.
    if missing := sorted(key for key in report["missing_keys"] if not key.endswith("masked_spec_embed")):
        raise ModelError(
            f"{checkpoint.name} lacks {len(missing)} weights, such as {missing[0]}; "
            "download or convert it again"
        )
    speed_up(network.to(placement.device).eval().requires_grad_(False))
    if placement.is_int8:
        quantise(network)
    return network


def load_encoder_decoder(kind: Any, checkpoint: Checkpoint, placement: Placement, with_encoder: bool) -> Any:
    if with_encoder:
        return load_network(kind, checkpoint, placement)
    network = load_network(kind, checkpoint, placement, encoder_layers=0)
    del network.model.encoder
    return network


def vocabulary_of(
    tokenizer: Any,
    size: int,
    end: int,
    controls: Collection[int] = (),
    banned: Collection[int] = (),
    *,
    as_target: bool = False,
) -> Vocabulary:
    """For byte-level BPE or SentencePiece. `size` is the output layer's, which may have spare rows."""
    names = tokenizer.convert_ids_to_tokens(range(min(size, len(tokenizer))))
    names += [None] * (size - len(names))
    special = [piece for piece, token in tokenizer.added_tokens_decoder.items() if token.special]
    silent = {end, *controls, *special, *tokenizer.all_special_ids}
    silent.update(piece for piece, name in enumerate(names) if not name)

    def split(text: str) -> Sequence[int]:
        options = {"text_target" if as_target else "text": text, "split_special_tokens": True}
        return list(tokenizer(**options, add_special_tokens=False).input_ids)

    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    if not byte_of.keys() <= set(names):
        return Vocabulary.from_sentencepiece(names, lambda text: split(text.lstrip()), end, silent)
    surfaces = [
        b"" if at in silent else bytes(map(byte_of.__getitem__, name)) for at, name in enumerate(names)
    ]
    return Vocabulary(surfaces, split, end, banned)


def in_batches_of_one_length(encode: Callable[[Tensor], Tensor], inputs: Sequence[Tensor]) -> list[Tensor]:
    """With no padding, no convolution can let it leak into an item."""
    runs = groupby(inputs, key=lambda each: each.shape)
    return [states for _, run in runs for states in encode(torch.stack(list(run)))]
