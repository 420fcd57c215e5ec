"""Estimates the ILM by putting one fixed frame in place of the encoder's output."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sayso.errors import InputError
from sayso_services.models.hypothesis import Contrast, Hypothesis, locate
from sayso_services.models.model import SpeechModel
from sayso_services.models.preference import score_each


@dataclass(frozen=True)
class IlmTask:
    hypothesis: Hypothesis
    contrasts: Sequence[Contrast]
    mean_frame: Sequence[float] | None = None
    """Without one, zeros replace the audio."""


def estimate(model: SpeechModel, tasks: Sequence[IlmTask]) -> list[Tensor]:
    """For each task, log-probabilities as contrasts × (feminine, masculine)."""
    forks = [[locate(model, each.hypothesis, contrast) for contrast in each.contrasts] for each in tasks]
    decoder = model.decoder([_encoder_substitute(model, each.mean_frame) for each in tasks])
    return score_each(decoder, model.vocabulary, forks)


def _encoder_substitute(model: SpeechModel, mean_frame: Sequence[float] | None) -> Tensor:
    frame = model.placement.put(torch.zeros(model.width) if mean_frame is None else torch.tensor(mean_frame))
    if len(frame) != model.width or not frame.isfinite().all():
        raise InputError(f"a mean frame for {model.checkpoint.name} must hold {model.width} finite numbers")
    return frame[None]
