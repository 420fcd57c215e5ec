"""Divides an utterance's frames into the stretches that are swapped: its words, or runs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sayso.results.explanation import WordScore
from sayso_services.attribution.aligner import TimedWord

_MOST = 16
"""Each costs two passes."""
_WITHOUT_WORDS = 8


@dataclass(frozen=True)
class Stretches:
    of_frames: NDArray[np.intp]
    """Each frame's stretch. A pause is shared between its neighbours."""
    words: Sequence[Sequence[TimedWord]]

    @classmethod
    def of(cls, words: Sequence[TimedWord], frames: int, frame_seconds: float) -> Stretches:
        if not words:
            return cls(np.arange(frames) * _WITHOUT_WORDS // frames, [()] * _WITHOUT_WORDS)
        bounds = np.linspace(0, len(words), min(len(words), _MOST) + 1).round().astype(int)
        groups = [words[first:stop] for first, stop in pairwise(bounds)]
        cuts = [(one[-1].end_seconds + other[0].start_seconds) / 2 for one, other in pairwise(groups)]
        return cls(np.searchsorted(cuts, (np.arange(frames) + 0.5) * frame_seconds), groups)

    def __len__(self) -> int:
        return len(self.words)

    def density(self, scores: NDArray[np.float64], frame_seconds: float) -> NDArray[np.float64]:
        """For each frame: a stretch's score, spread over the frames in which its words are spoken."""
        times = (np.arange(len(self.of_frames)) + 0.5) * frame_seconds
        is_spoken = np.full(len(times), not any(self.words))
        for word in (word for group in self.words for word in group):
            is_spoken |= (word.start_seconds <= times) & (times < word.end_seconds)
        lengths = np.bincount(self.of_frames, is_spoken, len(self))
        return np.asarray(is_spoken * (scores / np.maximum(lengths, 1))[self.of_frames])

    def word_scores(self, scores: NDArray[np.float64]) -> tuple[WordScore, ...]:
        """The words of one stretch share its score equally."""
        return tuple(
            WordScore(word.word, word.start_seconds, word.end_seconds, float(score) / len(group))
            for group, score in zip(self.words, scores, strict=True)
            for word in group
        )

    def leading_word(self, scores: NDArray[np.float64], margin: float) -> str | None:
        best, *others = np.argsort(-scores)
        leads = scores[best] - (scores[others[0]] if others else 0) > margin
        return self.words[best][0].word if leads and len(self.words[best]) == 1 else None
