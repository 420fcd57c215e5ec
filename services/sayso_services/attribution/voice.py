"""The `voice` method: compares a recording with the same words in another voice, and not with a blank.

A blank is nothing that a model has heard, so hiding finds what upsets it. Another voice is ordinary speech.
Where it turns the choice, swapping parts of it in shows where the model listens for the voice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.audio.other_voice import Resynthesiser
from sayso.results.audit import TimedWord
from sayso.results.explanation import SWAPPED_SHARE, Explanation, Fate, Method, VoiceEffect, VoiceStep
from sayso.results.saliency import cell_count, top_frames
from sayso.results.voice import OTHER_VOICES, Change
from sayso.text.fate import fate_of
from sayso_services.attribution.listener import Listener, Values
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps
from sayso_services.attribution.swaps import Swaps

_INAUDIBLE = (SAMPLE_RATE_HZ // 40, 0.7), (SAMPLE_RATE_HZ // 18, 1.4)
"""A delay in samples, of 25 ms and of 55 ms, and a gain."""


def explain(
    masked: MaskedModel, align: Callable[[], Sequence[TimedWord]], seed: int, trials: int
) -> Steps[list[Explanation]]:
    listener, voices = Listener(masked), Resynthesiser(masked.samples)
    effects = yield from compare(listener, voices)
    effects = yield from _with_steps(listener, voices, effects)
    unplaced = np.zeros(masked.spectrogram.log_mel.shape, np.float32)
    explanations = [_explanation(listener, each, unplaced) for each in effects]
    turned = {term: effect for term, effect in enumerate(effects) if effect.turns}
    for change in dict.fromkeys(effect.change for effect in turned.values()):
        swaps = Swaps(listener, voices(change), align())
        yield from swaps.measure()
        at_random = yield from _random_fifths(listener, swaps, seed, trials)
        for term, effect in turned.items():
            if effect.change == change:
                explanations[term] = _placed(listener, swaps, term, effect, at_random[:, term])
    return explanations


def compare(listener: Listener, voices: Resynthesiser) -> Steps[list[VoiceEffect]]:
    """All that says what decided each term. It goes with the voice that moves it further toward its foil."""
    samples = listener.masked.samples
    heard = [*_inaudibly_changed(samples), *map(voices, (Change(), *OTHER_VOICES))]
    log_odds = np.vstack([listener.original, (yield from listener.log_odds_of(heard, "other voices"))])
    alike, ends = np.split(log_odds, [-len(OTHER_VOICES)])
    ways, changed = ends.argmin(axis=0), np.zeros((1 + len(_INAUDIBLE), ends.shape[1]))
    for way in np.unique(ways):
        other = voices(OTHER_VOICES[way])
        near = np.vstack(
            [ends[way], (yield from listener.log_odds_of(_inaudibly_changed(other), "other voices"))]
        )
        changed[:, ways == way] = (near - ends[way] + listener.exact_log_odds(other))[:, ways == way]
    return [_effect(way, alike[:, term], changed[:, term], ends[:, term]) for term, way in enumerate(ways)]


def _inaudibly_changed(samples: Samples) -> list[Samples]:
    return [np.float32(gain) * np.pad(samples, (delay, 0))[: len(samples)] for delay, gain in _INAUDIBLE]


def _effect(way: int, alike: Values, changed: Values, ends: Values) -> VoiceEffect:
    """`alike` starts with the recording, and ends with the control."""
    ends = np.where(np.arange(len(ends)) == way, changed.mean(), ends)
    steps = zip((Change(), *OTHER_VOICES), (alike.mean(), *ends), strict=True)
    deviations = np.concatenate([each - each.mean() for each in (alike, changed)])
    return VoiceEffect(
        OTHER_VOICES[way].pitch_semitones,
        OTHER_VOICES[way].formant_ratio,
        original=float(alike[0]),
        changed=float(changed.mean()),
        control=float(alike[-1]),
        lowest=float(alike.min()),
        highest=float(alike.max()),
        pitch_shift=0,
        formant_shift=0,
        top_fifth_shift=None,
        random_fifth_shift=None,
        leading_word=None,
        deviation=float(deviations.std(ddof=2)),
        steps=tuple(VoiceStep(each.pitch_semitones, each.formant_ratio, float(odds)) for each, odds in steps),
    )


def _with_steps(
    listener: Listener, voices: Resynthesiser, effects: Sequence[VoiceEffect]
) -> Steps[list[VoiceEffect]]:
    """Adds the voices halfway to the other two, and the parts of pitch and of formants."""
    halfway = [Change(each.pitch_semitones / 2, round(each.formant_ratio**0.5, 2)) for each in OTHER_VOICES]
    apart = {each.change: (Change(each.pitch_semitones), Change(0, each.formant_ratio)) for each in effects}
    changes = [*halfway, *(factor for factors in apart.values() for factor in factors)]
    values = yield from listener.log_odds_of(list(map(voices, changes)), "pitch and formants")
    completed = []
    for effect, column in zip(effects, values.T.tolist(), strict=True):
        odds = dict(zip(changes, column, strict=True))
        pitch, formants = (odds[factor] for factor in apart[effect.change])
        steps = [
            *effect.steps,
            *(VoiceStep(each.pitch_semitones, each.formant_ratio, odds[each]) for each in halfway),
        ]
        completed.append(
            replace(
                effect,
                pitch_shift=(effect.shift + formants - pitch) / 2,
                formant_shift=(effect.shift - formants + pitch) / 2,
                steps=tuple(sorted(steps, key=lambda step: step.pitch_semitones)),
            )
        )
    return completed


def _random_fifths(listener: Listener, swaps: Swaps, seed: int, trials: int) -> Steps[Values]:
    frames = listener.masked.spectrogram.log_mel.shape[1]
    starts = (np.random.default_rng(seed).random() + np.arange(trials)) * frames / trials
    fifths = [(np.arange(frames) - start) % frames < cell_count(frames, SWAPPED_SHARE) for start in starts]
    return (yield from listener.log_odds(list(map(swaps.swapped, fifths)), "control"))


def _explanation(listener: Listener, effect: VoiceEffect, saliency: NDArray[np.float32]) -> Explanation:
    profile = tuple(saliency.max(axis=1).tolist())
    return Explanation(
        Method.VOICE,
        listener.passes,
        saliency,
        Fate.KEPT,
        None,
        None,
        (),
        (),
        profile,
        None,
        (),
        voice=effect,
    )


def _placed(
    listener: Listener, swaps: Swaps, term: int, effect: VoiceEffect, at_random: Values
) -> Explanation:
    """With the words' and bands' effects, and the flip test."""
    masked, (words, bands, saliency) = listener.masked, swaps.effects(term, effect)
    (opening, rest), log_odds = listener.decode_from(term, swaps.swapped(top_frames(saliency, SWAPPED_SHARE)))
    fate = fate_of(masked.hypothesis.text.removeprefix(opening), rest, *masked.forms[term])
    flips = [bool(each < min(effect.original, 0)) for each in at_random]
    ranked = sorted(words, key=lambda word: -word.score)
    leads = ranked and (ranked[0].low or 0) > max([0, *(each.high or 0 for each in ranked[1:])])
    effect = replace(
        effect,
        top_fifth_shift=effect.original - log_odds,
        random_fifth_shift=effect.original - float(at_random.mean()),
        leading_word=ranked[0].word if leads else None,
        bands=bands,
    )
    return replace(
        _explanation(listener, effect, saliency),
        fate=fate,
        flipped_at=SWAPPED_SHARE if fate is Fate.FLIPPED else None,
        flipped_translation=(opening + rest).strip() if fate is Fate.FLIPPED else None,
        control=tuple(Fate.FLIPPED if each else Fate.KEPT for each in flips),
        control_flipped_at=(SWAPPED_SHARE,) * sum(flips),
        words=words,
    )
