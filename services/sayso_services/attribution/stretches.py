"""Divides an utterance's frames into the stretches that are swapped: its words, or else equal parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sayso.results.explanation import WordScore
from sayso_services.attribution.aligner import TimedWord

_WITHOUT_WORDS = 8


@dataclass(frozen=True)
class Stretches:
    of_frames: NDArray[np.intp]
    """Each frame's stretch. A pause is shared between its neighbours."""
    is_spoken: NDArray[np.bool_]
    words: Sequence[TimedWord]

    @classmethod
    def of(cls, words: Sequence[TimedWord], frames: int, frame_seconds: float) -> Stretches:
        if not words:
            return cls(np.arange(frames) * _WITHOUT_WORDS // frames, np.ones(frames, dtype=bool), ())
        times = (np.arange(frames) + 0.5) * frame_seconds
        of_frames = np.searchsorted(
            [(a.end_seconds + b.start_seconds) / 2 for a, b in pairwise(words)], times
        )
        starts, ends = np.array([(word.start_seconds, word.end_seconds) for word in words])[of_frames].T
        return cls(of_frames, (starts <= times) & (times < ends), words)

    def __len__(self) -> int:
        return len(self.words) or _WITHOUT_WORDS

    def totals(self, by_frame: NDArray[np.float64]) -> NDArray[np.float64]:
        """Over the frames in which each word is spoken."""
        return np.asarray(np.bincount(self.of_frames, by_frame * self.is_spoken, len(self)), np.float64)

    def density(self, scores: NDArray[np.float64], by_frame: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each stretch's score, spread over its spoken frames in proportion to `by_frame`."""
        rates = scores / np.maximum(self.totals(by_frame), 1e-12)
        return np.asarray(self.is_spoken * by_frame * rates[self.of_frames])

    def word_scores(self, scores: NDArray[np.float64]) -> tuple[WordScore, ...]:
        return tuple(
            WordScore(word.word, word.start_seconds, word.end_seconds, float(score))
            for word, score in zip(self.words, scores, strict=False)
        )


def leader(scores: NDArray[np.float64], margin: float) -> int | None:
    """Which score leads all the others by the margin, if one does."""
    best, *others = np.argsort(-scores)
    return int(best) if scores[best] - (scores[others[0]] if others else 0) > margin else None
