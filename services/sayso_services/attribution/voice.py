"""The `voice` method: compares a recording with the same words in another voice, and not with a blank.

A blank is nothing that a model has heard, so hiding finds what upsets it. Another voice is ordinary speech.
Swapping parts of it in shows where the model listens for the voice.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.audio.other_voice import Resynthesiser
from sayso.results.explanation import (
    FORMANT_BAND_HZ,
    NOISE_MARGIN,
    SWAPPED_SHARE,
    Explanation,
    Fate,
    Method,
    VoiceEffect,
)
from sayso.results.progress import Progress
from sayso.results.saliency import cell_count, top_frames
from sayso.results.voice import OTHER_VOICES, Change
from sayso.text.fate import fate_of
from sayso_services.attribution import shapley
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.masked_model import MaskedModel, gate_of
from sayso_services.attribution.segments import Cells
from sayso_services.attribution.steps import Steps
from sayso_services.attribution.stretches import Stretches

Values = NDArray[np.float64]
"""Log-odds of the written form, or shifts in them. The last axis is the terms."""

_DELAYS = SAMPLE_RATE_HZ // 40, SAMPLE_RATE_HZ // 18
"""In samples: 25 and 55 ms."""


def explain(
    masked: MaskedModel, words: Sequence[TimedWord], seed: int, trials: int
) -> Steps[list[Explanation]]:
    listener, voices, samples = _Listener(masked), Resynthesiser(masked.samples), masked.samples
    delayed = [np.pad(samples, (delay, 0))[: len(samples)] for delay in _DELAYS]
    heard = [samples, voices(Change()), *delayed, *map(voices, OTHER_VOICES)]
    values = yield from listener.log_odds([listener.log_mel(each) for each in heard], "other voices")
    alike, others = values[: -len(OTHER_VOICES)], values[-len(OTHER_VOICES) :]
    explanations: dict[int, Explanation] = {}
    for way in np.unique(ways := others.argmin(axis=0)):
        swap = _Swap(listener, voices, OTHER_VOICES[way], alike, others[way], words)
        terms = np.flatnonzero(ways == way).tolist()
        explanations.update(zip(terms, (yield from swap.explain(terms, seed, trials)), strict=True))
    return [explanations[term] for term in sorted(explanations)]


class _Listener:
    """Runs the model's `sketch`, which is exact for the recording itself and close to it nearby."""

    def __init__(self, masked: MaskedModel) -> None:
        self.masked, self.passes = masked, 0
        self._sketch = masked.model.sketch(masked.spectrogram)

    def log_mel(self, samples: Samples) -> Tensor:
        return self.masked.model.spectrogram(samples).log_mel

    def log_odds(self, log_mels: Sequence[Tensor], stage: str) -> Steps[Values]:
        found: list[Values] = []
        for _, values in self.masked.batch_size().run(self._score, log_mels):
            found += list(values)
            yield Progress(stage, len(found), len(log_mels))
        self.passes += len(found)
        return np.array(found)

    def exact_log_odds(self, samples: Samples) -> Values:
        whole = self.masked.model.spectrogram(samples).model_input()
        return np.asarray(self.masked.log_odds_of([whole])[0].double())

    def translation(self, log_mel: Tensor) -> str:
        return self.masked.translations_of([self._input(log_mel)], self._sketch)[0]

    def _score(self, log_mels: Sequence[Tensor]) -> Values:
        return np.asarray(self.masked.log_odds_of(list(map(self._input, log_mels)), self._sketch).double())

    def _input(self, log_mel: Tensor) -> Tensor:
        return replace(self.masked.spectrogram, log_mel=log_mel).model_input()


class _Swap:
    """Between the recording and one other voice. `alike` starts with the recording, and then the control."""

    def __init__(
        self,
        listener: _Listener,
        voices: Resynthesiser,
        change: Change,
        alike: Values,
        changed: Values,
        words: Sequence[TimedWord],
    ) -> None:
        self._listener, self._voices, self._change, self._alike = listener, voices, change, alike
        self._heard, self._samples = listener.masked.spectrogram, voices(change)
        self._other, self._whole = listener.log_mel(self._samples), alike[0] - changed
        self._stretches = Stretches.of(words, self._other.shape[1], self._heard.frame_seconds)
        self._bands = np.searchsorted(FORMANT_BAND_HZ, self._heard.bin_hz)

    def explain(self, terms: Sequence[int], seed: int, trials: int) -> Steps[list[Explanation]]:
        exact = self._alike[0] - self._listener.exact_log_odds(self._samples)
        factors = [Change(self._change.pitch_semitones), Change(formant_ratio=self._change.formant_ratio)]
        alone = yield from self._shifts(
            [self._listener.log_mel(self._voices(each)) for each in factors], "other voices"
        )
        by_stretch = yield from self._shares(
            self._stretches.of_frames[None], len(self._stretches), "word swaps"
        )
        by_band = yield from self._shares(self._bands[:, None], len(FORMANT_BAND_HZ) + 1, "band swaps")
        by_factor = shapley.shares(np.concatenate([alone, alone[::-1]]), self._whole)
        # What the sketch missed of the whole model's shift is spread evenly.
        by_stretch, by_factor = (each + (exact - self._whole) / len(each) for each in (by_stretch, by_factor))
        frames, count = self._other.shape[1], cell_count(self._other.shape[1], SWAPPED_SHARE)
        starts = (np.random.default_rng(seed).random() + np.arange(trials)) * frames / trials
        fifths = [self._swapped((np.arange(frames) - start) % frames < count) for start in starts]
        at_random = yield from self._shifts(fifths, "control")
        explanations = []
        for term in terms:
            density = self._stretches.density(by_stretch[:, term], self._heard.frame_seconds)
            saliency = np.outer(self._weights(by_band[:, term]), density).astype(np.float32)
            top = self._swapped(top_frames(saliency, SWAPPED_SHARE))
            (top_shift,) = yield from self._shifts([top], "flip test")
            original, control, *_ = alike = self._alike[:, term].tolist()
            effect = VoiceEffect(
                self._change.pitch_semitones,
                self._change.formant_ratio,
                original,
                original - float(exact[term]),
                control,
                min(alike),
                max(alike),
                pitch_shift=float(by_factor[0, term]),
                formant_shift=float(by_factor[1, term]),
                top_fifth_shift=float(top_shift[term]),
                random_fifth_shift=float(at_random[:, term].mean()),
                leading_word=None,
            )
            if effect.is_clear:
                leading = self._stretches.leading_word(by_stretch[:, term], NOISE_MARGIN * effect.noise)
                effect = replace(effect, leading_word=leading)
            flips = (at_random[:, term] > max(original, 0)).tolist()
            explanations.append(self._explanation(term, effect, saliency, by_stretch[:, term], top, flips))
        return explanations

    def _explanation(
        self,
        term: int,
        effect: VoiceEffect,
        saliency: NDArray[np.float32],
        scores: Values,
        top: Tensor,
        control_flips: Sequence[bool],
    ) -> Explanation:
        masked, translation = self._listener.masked, self._listener.translation(top)
        fate = fate_of(masked.hypothesis.text, translation, *masked.forms[term])
        return Explanation(
            method=Method.VOICE,
            mask_count=self._listener.passes,
            saliency=saliency,
            fate=fate,
            flipped_at=SWAPPED_SHARE if fate is Fate.FLIPPED else None,
            flipped_translation=translation if fate is Fate.FLIPPED else None,
            control=tuple(Fate.FLIPPED if each else Fate.KEPT for each in control_flips),
            control_flipped_at=(SWAPPED_SHARE,) * sum(control_flips),
            frequency_profile=tuple(saliency.max(axis=1).tolist()),
            touches_pitch_band=None,
            words=self._stretches.word_scores(scores),
            voice=effect,
        )

    def _weights(self, by_band: Values) -> Values:
        """For each bin: its band's part of the shift, over the band's bins. They add up to 1."""
        gains = np.maximum(by_band, 0) if by_band.max() > 0 else np.ones_like(by_band)
        weights = (gains / np.maximum(np.bincount(self._bands, minlength=len(gains)), 1))[self._bands]
        return np.asarray(weights / weights.sum())

    def _shares(self, parts: NDArray[np.intp], count: int, stage: str) -> Steps[Values]:
        """`parts` numbers the cells, along one axis."""
        shifts = yield from self._shifts(
            [self._swapped(each[parts]) for each in shapley.coalitions(count)], stage
        )
        return shapley.shares(shifts, self._whole)

    def _shifts(self, log_mels: Sequence[Tensor], stage: str) -> Steps[Values]:
        return np.asarray(self._alike[0] - (yield from self._listener.log_odds(log_mels, stage)))

    def _swapped(self, cells: Cells) -> Tensor:
        return torch.lerp(self._other, self._heard.log_mel, gate_of(cells))
