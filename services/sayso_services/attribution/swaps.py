"""Swaps words and bands between a recording and another voice, and shares the voice's effect among them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.results.audit import TimedWord
from sayso.results.explanation import FORMANT_BAND_HZ, BandScore, VoiceEffect, WordScore
from sayso_services.attribution import shapley
from sayso_services.attribution.listener import Listener, Values
from sayso_services.attribution.segments import Cells
from sayso_services.attribution.steps import Steps

_STRIDE = SAMPLE_RATE_HZ // 50
"""In samples. Encoders take 20 ms or more at a step, and scores vary with where in it the speech starts."""
_MOST_STRETCHES = 8
_BAND_EDGES_HZ = (0, *FORMANT_BAND_HZ, SAMPLE_RATE_HZ // 2)


class Swaps:
    """The stretches of time are the words, with their pauses; or else equal parts."""

    def __init__(self, listener: Listener, other: Samples, words: Sequence[TimedWord]) -> None:
        self._listener, self._other, self._words = listener, other, _joined(words)
        heard = listener.masked.spectrogram
        self._log_mels = heard.log_mel, listener.log_mel(other)
        times = (np.arange(heard.log_mel.shape[1]) + 0.5) * heard.frame_seconds
        edges = [(a.end_seconds + b.start_seconds) / 2 for a, b in pairwise(self._words)]
        equal = np.linspace(0, heard.seconds, _MOST_STRETCHES + 1)[1:-1]
        self._stretches = np.searchsorted(edges if words else equal, times)
        self._bands = np.searchsorted(FORMANT_BAND_HZ, heard.bin_hz)
        self._counts = len(self._words) or _MOST_STRETCHES, len(_BAND_EDGES_HZ) - 1
        self._differences: list[Values] = []

    def swapped(self, cells: Cells) -> Tensor:
        return torch.where(torch.from_numpy(cells), self._log_mels[1], self._log_mels[0])

    def measure(self) -> Steps[None]:
        self._differences = [
            (yield from self._try(self._counts[0], self._stretches[None], "word swaps")),
            (yield from self._try(self._counts[1], self._bands[:, None], "band swaps")),
        ]

    def effects(
        self, term: int, effect: VoiceEffect
    ) -> tuple[tuple[WordScore, ...], tuple[BandScore, ...], NDArray[np.float32]]:
        """The map spreads each stretch's share evenly, and divides it among the bands."""
        by_stretch, by_band = (
            shapley.shares(count, differences[:, term], effect.shift, effect.noise)
            for count, differences in zip(self._counts, self._differences, strict=True)
        )
        words = (
            WordScore(word.word, word.start_seconds, word.end_seconds, *share)
            for word, share in zip(self._words, by_stretch.tolist(), strict=False)
        )
        bands = (
            BandScore(*hz, *share)
            for hz, share in zip(pairwise(_BAND_EDGES_HZ), by_band.tolist(), strict=True)
        )
        gains = _spread(np.maximum(by_band[:, 0], 0), self._bands)
        saliency = np.outer(gains / gains.sum(), _spread(by_stretch[:, 0], self._stretches))
        return tuple(words), tuple(bands), saliency.astype(np.float32)

    def _try(self, count: int, cells: NDArray[np.intp], stage: str) -> Steps[Values]:
        """`cells` numbers the parts along one axis. Each trial has a delay of its own, within one stride."""
        listener, trials, log_mels = self._listener, shapley.halves(count), []
        for number, first in enumerate(trials):
            delay, swapped = number * _STRIDE // len(trials), torch.from_numpy(first[cells])
            own, other = (listener.log_mel(each, delay) for each in (listener.masked.samples, self._other))
            log_mels += [torch.where(swapped, other, own), torch.where(swapped, own, other)]
        values = yield from listener.log_odds(log_mels, stage)
        return values[1::2] - values[::2]


def _joined(words: Sequence[TimedWord]) -> list[TimedWord]:
    """Past eight words, neighbours are swapped together, so that the trials stay few."""
    numbered = groupby(range(len(words)), lambda at: at * min(len(words), _MOST_STRETCHES) // len(words))
    runs = ([words[at] for at in run] for _, run in numbered)
    return [
        TimedWord(" ".join(each.word for each in run), run[0].start_seconds, run[-1].end_seconds)
        for run in runs
    ]


def _spread(shares: Values, parts: NDArray[np.intp]) -> Values:
    return np.asarray(shares[parts] / np.bincount(parts)[parts])
