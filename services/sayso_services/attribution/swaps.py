"""Swaps words and bands between a recording and another voice, and shares the voice's effect among them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.results.explanation import FORMANT_BAND_HZ
from sayso_services.attribution import shapley
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.listener import Listener, Values
from sayso_services.attribution.segments import Cells
from sayso_services.attribution.steps import Steps
from sayso_services.attribution.stretches import Stretches, leader

_STRIDE = SAMPLE_RATE_HZ // 50
"""In samples. Encoders take 20 ms or more at a step, and scores vary with where in it the speech starts."""
_SMOOTHING_FRAMES = 15


def trial_noise(shift: float) -> float:
    """How far inaudible changes move one trial, in log-odds, as measured on whisper-small."""
    return 0.4 + 0.05 * abs(shift)


class Swaps:
    """`shifts` are the whole voice's. `scored` are the terms that it moves enough to be worth the trials."""

    def __init__(
        self,
        listener: Listener,
        other: Samples,
        words: Sequence[TimedWord],
        shifts: Values,
        scored: Sequence[int],
    ) -> None:
        self._listener, self._other, self._shifts, self._scored = listener, other, shifts, scored
        heard = listener.masked.spectrogram
        self._log_mels = heard.log_mel, listener.log_mel(other)
        self.stretches = Stretches.of(words, heard.log_mel.shape[1], heard.frame_seconds)
        self._bands = np.searchsorted(FORMANT_BAND_HZ, heard.bin_hz)
        changes = (self._log_mels[0] - self._log_mels[1]).double().square().numpy()
        window = np.hanning(min(_SMOOTHING_FRAMES, changes.shape[1]) + 2)[1:-1]
        self._by_frame = np.convolve(changes.sum(axis=0), window, "same") + 1e-9
        self._by_band = np.bincount(self._bands, changes.sum(axis=1)).astype(float)

    def swapped(self, cells: Cells) -> Tensor:
        return torch.where(torch.from_numpy(cells), self._log_mels[1], self._log_mels[0])

    def word_shares(self) -> Steps[Values]:
        """As stretches × terms. If a run of several words leads, each of its words gets a trial more."""
        count, cells = len(self.stretches), self.stretches.of_frames[None]
        sizes, trials, runs = self.stretches.totals(self._by_frame), self._halves(count), shapley.runs(count)
        differences = yield from self._differences(trials, cells, "word swaps")
        shares = self._shares(trials, differences, sizes)
        leading = {
            leader(np.bincount(runs, shares[:, n]).astype(float), trial_noise(self._shifts[n]))
            for n in self._scored
        }
        several = [run for run in leading if run is not None and sum(runs == run) > 1]
        if len(singly := np.eye(count, dtype=bool)[np.isin(runs, several)]):
            more = yield from self._differences(singly, cells, "word swaps")
            shares = self._shares(np.vstack([trials, singly]), np.vstack([differences, more]), sizes)
        return shares

    def band_shares(self) -> Steps[Values]:
        trials = self._halves(len(self._by_band))
        differences = yield from self._differences(trials, self._bands[:, None], "band swaps")
        return self._shares(trials, differences, self._by_band)

    def saliency(self, by_word: NDArray[np.float64], by_band: NDArray[np.float64]) -> NDArray[np.float32]:
        """Each word's share, spread over its frames and divided among the bands. It adds up to the shift."""
        gains = np.maximum(by_band, 0) if by_band.max() > 0 else np.ones_like(by_band)
        weights = (gains / np.maximum(np.bincount(self._bands), 1))[self._bands]
        density = self.stretches.density(by_word, self._by_frame)
        return np.outer(weights / weights.sum(), density).astype(np.float32)

    def _halves(self, parts: int) -> shapley.Halves:
        return shapley.halves(parts)[: None if self._scored else 0]

    def _differences(self, trials: shapley.Halves, cells: NDArray[np.intp], stage: str) -> Steps[Values]:
        """`cells` numbers the parts along one axis. Each trial has a delay of its own, within one stride."""
        listener, log_mels = self._listener, []
        for number, first in enumerate(trials):
            delay, swapped = number * _STRIDE // len(trials), torch.from_numpy(first[cells])
            own, other = (listener.log_mel(each, delay) for each in (listener.masked.samples, self._other))
            log_mels += [torch.where(swapped, other, own), torch.where(swapped, own, other)]
        values = yield from listener.log_odds(log_mels, stage)
        return values[1::2] - values[::2]

    def _shares(self, trials: shapley.Halves, differences: Values, sizes: NDArray[np.float64]) -> Values:
        terms = zip(differences.T, self._shifts, strict=True)
        return np.transpose(
            [shapley.shares(trials, own, shift, sizes, trial_noise(shift)) for own, shift in terms]
        )
