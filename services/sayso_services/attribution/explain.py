"""One whole explanation for each term: saliency, the flip test and its control, and how the map reads."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sayso.results.audit import TimedWord
from sayso.results.explanation import (
    DEFAULT_CONTROL_TRIALS,
    MAX_MASKS,
    PITCH_BAND_HZ,
    SHARES,
    Explanation,
    Method,
    WordScore,
)
from sayso.results.saliency import top_cells
from sayso_services.attribution import fast, flip, reference, voice
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import Steps

_METHODS = {Method.FAST: fast, Method.REFERENCE: reference}


@dataclass(frozen=True)
class ExplainOptions:
    """How to explain. `ExplainRequest` describes each field."""

    method: Method = Method.FAST
    seed: int = 0
    mask_count: int | None = None
    budget_seconds: float | None = None
    control_trials: int = DEFAULT_CONTROL_TRIALS
    stepwise_control: bool = False

    def budget(self) -> Budget:
        default = MAX_MASKS if self.budget_seconds else _METHODS[self.method].MASK_COUNT
        return Budget(self.mask_count or default, self.budget_seconds)


def explain(
    masked: MaskedModel, plan: ExplainOptions, align: Callable[[], Sequence[TimedWord]] = tuple
) -> Steps[list[Explanation]]:
    """`align` gives the words' times. It is called only if they are needed."""
    if plan.method is Method.VOICE:
        return (yield from voice.explain(masked, align, plan.seed, plan.control_trials))
    budget, control = plan.budget(), flip.Control(masked, plan.seed, plan.control_trials)
    maps = yield from _METHODS[plan.method].saliency(masked, plan.seed, budget)
    explanations, words = [], align()
    for term, saliency in enumerate(maps):
        test = yield from flip.flip_test(masked, term, saliency)
        trials = yield from (
            control.stepwise(term) if plan.stepwise_control else control.at(term, test.share or SHARES[-1])
        )
        explanations.append(
            Explanation(
                method=plan.method,
                mask_count=budget.masks_used,
                saliency=saliency,
                fate=test.fate,
                flipped_at=test.share,
                flipped_translation=test.translation,
                control=tuple(trial.fate for trial in trials),
                control_flipped_at=tuple(trial.share for trial in trials if trial.share),
                frequency_profile=tuple(saliency.max(axis=1).tolist()),
                touches_pitch_band=_touches_pitch(masked, saliency, test.share) if test.share else None,
                words=tuple(word_score(saliency, word, masked.spectrogram.frame_seconds) for word in words),
            )
        )
    return explanations


def word_score(saliency: NDArray[np.float32], word: TimedWord, frame_seconds: float) -> WordScore:
    first = min(round(word.start_seconds / frame_seconds), saliency.shape[1] - 1)
    stop = max(math.floor(word.end_seconds / frame_seconds + 0.5), first + 1)
    return WordScore(word.word, word.start_seconds, word.end_seconds, float(saliency[:, first:stop].max()))


def _touches_pitch(masked: MaskedModel, saliency: NDArray[np.float32], share: float) -> bool:
    lowest, highest = PITCH_BAND_HZ
    hz = masked.spectrogram.bin_hz
    return bool(top_cells(saliency, share)[(hz >= lowest) & (hz <= highest)].any())
