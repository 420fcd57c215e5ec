"""Estimates the ILM by putting one fixed frame in place of the encoder's output."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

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
    decoder = model.decoder([model.without_audio(each.mean_frame) for each in tasks])
    return score_each(decoder, model.vocabulary, forks)
