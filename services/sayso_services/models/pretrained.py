"""Loads networks that transformers saved."""

from __future__ import annotations

from typing import Any

import transformers

from sayso.errors import ModelError
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.int8 import quantise
from sayso_services.models.kernels import speed_up
from sayso_services.models.placement import Placement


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
