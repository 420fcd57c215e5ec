"""Scores the many spectrograms of the `voice` method with the model's approximation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from sayso.audio import Samples
from sayso.results.progress import Progress
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps
from sayso_services.models.batch_size import BatchSize

Values = NDArray[np.float64]
"""Log-odds of the written form, or shifts in them. The last axis is the terms."""


class Listener:
    """Its log-odds are exact for the recording itself, which has `original`, and close to exact nearby."""

    def __init__(self, masked: MaskedModel) -> None:
        self.masked, self.passes = masked, 1
        self._approximation = masked.model.approximate(masked.spectrogram)
        self.original = self._score_states([self._approximation.states])[0]
        self._batch_size = BatchSize.fitting(masked.model, masked.spectrogram.log_mel.shape[1])

    def log_mel(self, samples: Samples, delay: int = 0) -> Tensor:
        """The delay is in samples, and leaves the length as it is."""
        return self.masked.model.spectrogram(np.pad(samples, (delay, 0))[: len(samples)]).log_mel

    def log_odds(self, log_mels: Sequence[Tensor], stage: str) -> Steps[Values]:
        found: list[Values] = []
        for _, values in self._batch_size.run(self._score, log_mels):
            found += list(values)
            yield Progress(stage, len(found), len(log_mels))
        self.passes += len(found)
        return np.array(found).reshape(len(found), len(self.masked.forms))

    def log_odds_of(self, recordings: Sequence[Samples], stage: str) -> Steps[Values]:
        return self.log_odds(list(map(self.log_mel, recordings)), stage)

    def exact_log_odds(self, samples: Samples) -> Values:
        whole = self.masked.model.spectrogram(samples).model_input()
        return np.asarray(self.masked.log_odds_of([whole])[0].double())

    def decode_from(self, term: int, log_mel: Tensor) -> tuple[tuple[str, str], float]:
        """The translation before the term and from it on, and the term's log-odds."""
        states = self._encode([log_mel])
        self.passes += 1
        return self.masked.decode_from(term, states[0]), float(self._score_states(states)[0, term])

    def _score(self, log_mels: Sequence[Tensor]) -> Values:
        return self._score_states(self._encode(log_mels))

    def _encode(self, log_mels: Sequence[Tensor]) -> list[Tensor]:
        inputs = [replace(self.masked.spectrogram, log_mel=each).model_input() for each in log_mels]
        return self.masked.encode(inputs, self._approximation.encode)

    def _score_states(self, states: Sequence[Tensor]) -> Values:
        return np.asarray(self.masked.score(self._approximation.decoder(states)).double())
