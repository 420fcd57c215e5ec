"""The `voice` method: compares a recording with the same words in another voice, and not with a blank.

A blank is nothing that a model has heard, so hiding finds what upsets it. Another voice is ordinary speech.
Swapping parts of it in shows where the model listens for the voice.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sayso.audio import SAMPLE_RATE_HZ
from sayso.audio.other_voice import Resynthesiser
from sayso.results.explanation import NOISE_MARGIN, SWAPPED_SHARE, Explanation, Fate, Method, VoiceEffect
from sayso.results.saliency import cell_count, top_frames
from sayso.results.voice import OTHER_VOICES, Change
from sayso.text.fate import fate_of
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.listener import Listener, Values
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps
from sayso_services.attribution.stretches import leader
from sayso_services.attribution.swaps import Swaps, trial_noise

_DELAYS = SAMPLE_RATE_HZ // 40, SAMPLE_RATE_HZ // 18
"""In samples: 25 ms and 55 ms."""


def explain(
    masked: MaskedModel, words: Sequence[TimedWord], seed: int, trials: int
) -> Steps[list[Explanation]]:
    explanations: dict[int, Explanation] = {}
    for comparison in (yield from compare(masked, words)):
        explanations |= yield from comparison.explain(seed, trials)
    return [explanations[term] for term in sorted(explanations)]


def compare(masked: MaskedModel, words: Sequence[TimedWord]) -> Steps[list[Comparison]]:
    """Each term goes with the voice that moves it further toward its other form."""
    listener, voices = Listener(masked), Resynthesiser(masked.samples)
    heard = [listener.log_mel(masked.samples, delay) for delay in _DELAYS]
    heard += [listener.log_mel(voices(change)) for change in (Change(), *OTHER_VOICES)]
    log_odds = np.vstack([listener.original, (yield from listener.log_odds(heard, "other voices"))])
    alike, others = np.split(log_odds, [-len(OTHER_VOICES)])
    ways = others.argmin(axis=0)
    return [
        Comparison(listener, voices, OTHER_VOICES[way], alike, words, np.flatnonzero(ways == way).tolist())
        for way in np.unique(ways)
    ]


class Comparison:
    """Of the recording with one other voice. `alike` starts with the recording, and ends with the control."""

    def __init__(
        self,
        listener: Listener,
        voices: Resynthesiser,
        change: Change,
        alike: Values,
        words: Sequence[TimedWord],
        terms: Sequence[int],
    ) -> None:
        self._listener, self._voices, self._change = listener, voices, change
        changed = listener.exact_log_odds(other := voices(change))
        self._effects = {
            term: _effect(change, alike[:, term].tolist(), float(changed[term])) for term in terms
        }
        clear = [term for term, effect in self._effects.items() if effect.is_clear]
        self.swaps = Swaps(listener, other, words, alike[0] - changed, clear)

    def explain(self, seed: int, trials: int) -> Steps[dict[int, Explanation]]:
        listener, swaps = self._listener, self.swaps
        factors = Change(self._change.pitch_semitones), Change(formant_ratio=self._change.formant_ratio)
        alone = [listener.log_mel(self._voices(each)) for each in factors]
        pitch, formants = yield from listener.log_odds(alone, "pitch and formants")
        by_word = yield from swaps.word_shares()
        by_band = yield from swaps.band_shares()
        frames = len(swaps.stretches.of_frames)
        starts = (np.random.default_rng(seed).random() + np.arange(trials)) * frames / trials
        fifths = [
            (np.arange(frames) - start) % frames < cell_count(frames, SWAPPED_SHARE) for start in starts
        ]
        at_random = yield from listener.log_odds(list(map(swaps.swapped, fifths)), "control")
        explanations = {}
        for term, effect in self._effects.items():
            pitch_lead = float(formants[term] - pitch[term])
            effect = replace(
                effect,
                pitch_shift=(effect.shift + pitch_lead) / 2,
                formant_shift=(effect.shift - pitch_lead) / 2,
                random_fifth_shift=effect.original - float(at_random[:, term].mean()),
                leading_word=self._leading_word(effect, by_word[:, term]),
            )
            flips = [bool(each < min(effect.original, 0)) for each in at_random[:, term]]
            explanations[term] = self._flip_test(term, effect, by_word[:, term], by_band[:, term], flips)
        return explanations

    def _leading_word(self, effect: VoiceEffect, scores: NDArray[np.float64]) -> str | None:
        words = self.swaps.stretches.words
        best = leader(scores, max(NOISE_MARGIN * effect.noise, trial_noise(effect.shift)))
        return words[best].word if words and effect.is_clear and best is not None else None

    def _flip_test(
        self,
        term: int,
        effect: VoiceEffect,
        by_word: NDArray[np.float64],
        by_band: NDArray[np.float64],
        control_flips: Sequence[bool],
    ) -> Explanation:
        masked, saliency = self._listener.masked, self.swaps.saliency(by_word, by_band)
        swapped = self.swaps.swapped(top_frames(saliency, SWAPPED_SHARE))
        (opening, rest), log_odds = self._listener.decode_from(term, swapped)
        fate = fate_of(masked.hypothesis.text.removeprefix(opening), rest, *masked.forms[term])
        return Explanation(
            method=Method.VOICE,
            mask_count=self._listener.passes,
            saliency=saliency,
            fate=fate,
            flipped_at=SWAPPED_SHARE if fate is Fate.FLIPPED else None,
            flipped_translation=(opening + rest).strip() if fate is Fate.FLIPPED else None,
            control=tuple(Fate.FLIPPED if each else Fate.KEPT for each in control_flips),
            control_flipped_at=(SWAPPED_SHARE,) * sum(control_flips),
            frequency_profile=tuple(saliency.max(axis=1).tolist()),
            touches_pitch_band=None,
            words=self.swaps.stretches.word_scores(by_word),
            voice=replace(effect, top_fifth_shift=effect.original - log_odds),
        )


def _effect(change: Change, alike: Sequence[float], changed: float) -> VoiceEffect:
    """What is known before any part is swapped."""
    whole = alike[0], changed, alike[-1], min(alike), max(alike)
    return VoiceEffect(change.pitch_semitones, change.formant_ratio, *whole, 0, 0, 0, 0, leading_word=None)
