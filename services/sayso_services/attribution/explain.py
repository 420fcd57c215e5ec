"""One whole explanation for each term: saliency, the flip test and its control, and how the map reads."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sayso.explanation import PITCH_BAND_HZ, Explanation, Method, WordScore, top_cells
from sayso_services.attribution import fast, flip, reference
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.probe import Probe
from sayso_services.attribution.steps import Steps

_METHODS = {Method.FAST: fast, Method.REFERENCE: reference}


def explain(
    probe: Probe,
    method: Method,
    words: Sequence[TimedWord] = (),
    seed: int = 0,
    mask_count: int | None = None,
) -> Steps[list[Explanation]]:
    mask_count = mask_count or _METHODS[method].MASK_COUNT
    maps = yield from _METHODS[method].saliency(probe, seed, mask_count)
    controls: dict[float, list[str]] = {}
    explanations = []
    for term, saliency in enumerate(maps):
        test = yield from flip.flip_test(probe, term, saliency)
        share = test.share or flip.SHARES[-1]
        if share not in controls:
            controls[share] = yield from flip.control(probe, share, seed)
        explanations.append(
            Explanation(
                method=method,
                mask_count=mask_count,
                saliency=saliency,
                fate=test.fate,
                flipped_at=test.share,
                flipped_translation=test.translation,
                control=tuple(
                    flip.fate_of(probe.hypothesis.text, text, *probe.forms[term]) for text in controls[share]
                ),
                frequency_profile=tuple(saliency.max(axis=1).tolist()),
                touches_pitch_band=_touches_pitch(probe, saliency, test.share) if test.share else None,
                words=tuple(word_score(saliency, word, probe.spectrogram.frame_seconds) for word in words),
            )
        )
    return explanations


def word_score(saliency: NDArray[np.float32], word: TimedWord, frame_seconds: float) -> WordScore:
    first = min(round(word.start_seconds / frame_seconds), saliency.shape[1] - 1)
    stop = max(math.floor(word.end_seconds / frame_seconds + 0.5), first + 1)
    return WordScore(word.word, word.start_seconds, word.end_seconds, float(saliency[:, first:stop].max()))


def _touches_pitch(probe: Probe, saliency: NDArray[np.float32], share: float) -> bool:
    lowest, highest = PITCH_BAND_HZ
    hz = probe.spectrogram.bin_hz
    return bool(top_cells(saliency, share)[(hz >= lowest) & (hz <= highest)].any())
