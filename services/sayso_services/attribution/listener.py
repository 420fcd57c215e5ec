"""Scores the many spectrograms of the `voice` method with the model's `sketch`."""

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
    """The sketch is exact for the recording itself, and close to it nearby."""

    def __init__(self, masked: MaskedModel) -> None:
        self.masked, self.passes = masked, 0
        self._sketch = masked.model.sketch(masked.spectrogram)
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

    def exact_log_odds(self, samples: Samples) -> Values:
        whole = self.masked.model.spectrogram(samples).model_input()
        return np.asarray(self.masked.log_odds_of([whole])[0].double())

    def decode(self, log_mel: Tensor) -> tuple[str, Values]:
        """The translation, and the log-odds in the recording's own translation."""
        states = self._sketch([self._input(log_mel)])
        self.passes += 1
        return self.masked.decode(states)[0], np.asarray(self.masked.score(states)[0].double())

    def _score(self, log_mels: Sequence[Tensor]) -> Values:
        return np.asarray(self.masked.log_odds_of(list(map(self._input, log_mels)), self._sketch).double())

    def _input(self, log_mel: Tensor) -> Tensor:
        return replace(self.masked.spectrogram, log_mel=log_mel).model_input()
