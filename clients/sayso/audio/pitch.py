"""Finds the pitch of a voice, and the start of each of its periods. It says nothing of who speaks."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sayso.audio.decoding import SAMPLE_RATE_HZ, Samples

_HOP, _WINDOW = SAMPLE_RATE_HZ // 200, SAMPLE_RATE_HZ // 40
_SHORTEST_PERIOD, _LONGEST_PERIOD = SAMPLE_RATE_HZ // 500, SAMPLE_RATE_HZ // 60
_CLEARLY_PERIODIC, _PERIODIC = 0.2, 0.5
"""YIN's normalised difference, which is 0 for a signal that repeats exactly and about 1 for noise."""
_OCTAVE_COST = 0.25
_FAINTEST = 1e-4
"""Of the loudest frame's energy."""
_FEWEST_FRAMES = 5
_SLACK = 0.15


def periods(samples: Samples) -> NDArray[np.float64]:
    """In samples, for every 5 ms; 0 where nothing is voiced. The method is YIN."""
    difference, energy = _differences(samples)
    lags = np.arange(_SHORTEST_PERIOD, _LONGEST_PERIOD)
    candidates, is_loud = difference[:, lags], energy > _FAINTEST * energy.max()
    clear = (candidates < _CLEARLY_PERIODIC)[is_loud]
    if clear.any(axis=1).sum() < _FEWEST_FRAMES:
        return np.zeros(len(difference))
    # Every multiple of a period fits too, so each frame prefers the one nearest the utterance's usual period.
    usual = np.median(lags[clear.argmax(axis=1)[clear.any(axis=1)]])
    best = (candidates + _OCTAVE_COST * abs(np.log2(lags / usual))).argmin(axis=1)
    is_voiced = is_loud & (candidates[np.arange(len(best)), best] < _PERIODIC)
    found = np.pad(lags[best] * is_voiced, _FEWEST_FRAMES // 2)
    smoothed: NDArray[np.float64] = np.median(sliding_window_view(found, _FEWEST_FRAMES), axis=1)
    return smoothed


def pulses(samples: Samples) -> Iterator[NDArray[np.intp]]:
    """For each voiced stretch, the same place in each of its periods, starting from its highest peak."""
    found = periods(samples)
    for first, stop in np.flatnonzero(np.diff(np.pad(found > 0, 1))).reshape(-1, 2):
        start, end = first * _HOP, min(stop * _HOP, len(samples))
        if stop - first < _FEWEST_FRAMES:
            continue
        peak = int(start + abs(samples[start:end]).argmax())
        before, after = (list(_followed(samples, found, peak, way, range(start, end))) for way in (-1, 1))
        if before or after:
            yield np.array([*before[::-1], peak, *after])


def _followed(
    samples: Samples, found: NDArray[np.float64], at: int, way: int, inside: range
) -> Iterator[int]:
    """Each next pulse is where the waveform is most like the last."""
    while True:
        period = int(found[at // _HOP])
        half, slack, guess = period // 2, round(_SLACK * period), at + way * period
        if min(at, guess - slack) < half or max(at, guess + slack) + half > len(samples):
            return
        around = sliding_window_view(samples[guess - slack - half : guess + slack + half], 2 * half)
        likeness = around @ samples[at - half : at + half] / (np.linalg.norm(around, axis=1) + 1e-9)
        if (at := guess - slack + int(likeness.argmax())) not in inside:
            return
        yield at


def _differences(samples: Samples) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Frames × lags, and each frame's energy."""
    length = _WINDOW + _LONGEST_PERIOD
    padded = np.pad(samples.astype(np.float64), (_WINDOW // 2 + _SHORTEST_PERIOD, length))
    frames = sliding_window_view(padded, length)[: len(samples) : _HOP]
    spectra = np.fft.rfft(frames, 2 * length) * np.fft.rfft(frames[:, :_WINDOW], 2 * length).conj()
    sums = np.pad(np.cumsum(frames**2, axis=1), ((0, 0), (1, 0)))
    energies = (sums[:, _WINDOW:] - sums[:, :-_WINDOW])[:, :_LONGEST_PERIOD]
    squared = energies[:, :1] + energies - 2 * np.fft.irfft(spectra)[:, :_LONGEST_PERIOD]
    means = np.cumsum(squared, axis=1) / np.maximum(np.arange(_LONGEST_PERIOD), 1)
    return squared / np.maximum(means, 1e-12), energies[:, 0]
