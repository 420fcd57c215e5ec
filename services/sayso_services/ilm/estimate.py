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
class Question:
    hypothesis: Hypothesis
    contrasts: Sequence[Contrast]
    mean_frame: Sequence[float] | None = None
    """Zeros stand in for the audio if there is none."""


def estimate(model: SpeechModel, questions: Sequence[Question]) -> list[Tensor]:
    """For each question, log-probabilities as contrasts × (feminine, masculine)."""
    forks = [[locate(model, each.hypothesis, contrast) for contrast in each.contrasts] for each in questions]
    decoder = model.decoder([_stand_in(model, each.mean_frame) for each in questions])
    return score_each(decoder, model.vocabulary, forks)


def _stand_in(model: SpeechModel, mean_frame: Sequence[float] | None) -> Tensor:
    frame = model.placement.put(torch.zeros(model.width) if mean_frame is None else torch.tensor(mean_frame))
    if len(frame) != model.width or not frame.isfinite().all():
        raise InputError(f"a mean frame for {model.checkpoint.name} holds {model.width} finite numbers")
    return frame[None]
