"""The same words in another voice: pitch and formants are moved, and the timing is kept.

The method is pitch-synchronous overlap-add. Each period is cut out and resampled, which moves the formants,
and the periods are laid closer or further apart, which moves the pitch.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sayso.audio.decoding import SAMPLE_RATE_HZ, Samples
from sayso.audio.pitch import pulses
from sayso.results.voice import Change

_UNVOICED_STEPS = SAMPLE_RATE_HZ // 125, SAMPLE_RATE_HZ // 80
"""Noise is cut at uneven steps, since even ones would buzz."""
_OVERSAMPLING = 4
_MARGIN = SAMPLE_RATE_HZ // 10


class Resynthesiser:
    def __init__(self, samples: Samples) -> None:
        self._samples, self._pulses = samples, list(pulses(samples))
        self._spectrum = np.fft.rfft(np.pad(samples, _MARGIN))

    def __call__(self, change: Change) -> Samples:
        """As long and as loud as the original."""
        made, ratio = np.zeros(len(self._samples) + 2 * _MARGIN), change.formant_ratio
        kept = self._spectrum[: round(len(self._spectrum) / max(ratio, 1))]  # Higher bins would alias.
        fine = np.fft.irfft(kept, _OVERSAMPLING * len(made))
        for target, source, before, after, gain in self._grains(2 ** (change.pitch_semitones / 12), ratio):
            places = np.arange(np.ceil(target - before), target + after).astype(int)
            offsets = places - target
            window = np.cos(np.pi / 2 * offsets / np.where(offsets < 0, before, after)) ** 2
            made[_MARGIN + places] += (
                gain * window * _between(fine, _OVERSAMPLING * (_MARGIN + source + ratio * offsets))
            )
        made = made[_MARGIN:-_MARGIN]
        return np.asarray(made * self._samples.std() / (made.std() or 1), np.float32)

    def _grains(self, pitch: float, formants: float) -> Iterator[tuple[float, float, float, float, float]]:
        """Each one's place in the result and in the original, its reach each way, and its gain."""
        done, rng = 0.0, np.random.default_rng(0)
        for own in self._pulses:
            yield from _unvoiced(done, own[0], rng)
            lengths, target = np.gradient(own), float(own[0])
            while target <= own[-1]:
                nearest = abs(own - target).argmin()
                step = np.interp(target, own, lengths) / pitch
                reach = min(lengths[nearest] / formants, step)
                yield target, own[nearest], reach, reach, (formants / pitch) ** 0.5 if reach < step else 1
                done, target = target, target + step
        yield from _unvoiced(done, len(self._samples), rng)


def _unvoiced(
    start: float, end: float, rng: np.random.Generator
) -> Iterator[tuple[float, float, float, float, float]]:
    """The grains between two voiced stretches, whose windows add up to 1."""
    steps = rng.uniform(*_UNVOICED_STEPS, max(round((end - start) / np.mean(_UNVOICED_STEPS)), 1))
    steps *= (end - start) / steps.sum()
    places: Sequence[float] = (start + np.cumsum(steps)).tolist()
    for place, before, after in zip(places, steps, steps[1:], strict=False):
        yield place, place, before, after, 1


def _between(values: NDArray[np.float64], places: NDArray[np.float64]) -> NDArray[np.float64]:
    whole, part = places.astype(int), places % 1
    return np.asarray((1 - part) * values[whole] + part * values[whole + 1])
