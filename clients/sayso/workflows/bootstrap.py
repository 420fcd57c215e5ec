"""Confidence intervals and paired tests, by bootstrap resampling of whole sentences.

The terms of one sentence, and its readings in several voices, depend on each other, so are drawn together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sayso.results.estimate import Difference, Estimate

RESAMPLES = 1000
_DRAWS_AT_ONCE = 2_000_000

Sums = NDArray[np.float64]


class Measure:
    """A figure that is a function of sums over observations. The first sum is their count."""

    def __init__(self, observed: Iterable[tuple[str, Sequence[float]]], combine: Callable[..., Sums]) -> None:
        self.by_sentence: dict[str, Sums] = {}
        self._combine = combine
        for sentence, numbers in observed:
            self.by_sentence[sentence] = self.by_sentence.get(sentence, 0) + np.array([1.0, *numbers])

    @classmethod
    def mean(cls, observed: Iterable[tuple[str, float | None]]) -> Measure:
        """Of the values that are defined. The mean of booleans is a share."""
        defined = ((sentence, [value]) for sentence, value in observed if value is not None)
        return cls(defined, lambda count, total: total / count)

    @classmethod
    def correlation(cls, observed: Iterable[tuple[str, float | None, float | None]]) -> Measure:
        def pearson(n: Sums, x: Sums, y: Sums, xx: Sums, yy: Sums, xy: Sums) -> Sums:
            spreads = np.array([xx / n - (x / n) ** 2, yy / n - (y / n) ** 2])
            scale = np.sqrt(np.where(spreads > 1e-12, spreads, np.nan).prod(axis=0))
            return np.asarray(np.clip((xy / n - x * y / n**2) / scale, -1, 1))

        defined = (
            (s, [x, y, x * x, y * y, x * y]) for s, x, y in observed if x is not None and y is not None
        )
        return cls(defined, pearson)

    def shared_with(self, other: Measure) -> Measure:
        """Over the sentences that both have."""
        shared = Measure((), self._combine)
        shared.by_sentence = {
            each: sums for each, sums in self.by_sentence.items() if each in other.by_sentence
        }
        return shared

    def estimate(self, seed: int = 0) -> Estimate:
        if not self.by_sentence:
            return Estimate(None, None, 0)
        count = round(sum(sums[0] for sums in self.by_sentence.values()))
        return _estimate(self.resampled(sorted(self.by_sentence), seed), count, len(self.by_sentence))

    def resampled(self, sentences: Sequence[str], seed: int) -> Sums:
        """The value, and then each resample's. The same sentences and seed give the same draws."""
        nothing = 0 * next(iter(self.by_sentence.values()))
        table = np.array([self.by_sentence.get(sentence, nothing) for sentence in sentences])
        random, totals = np.random.default_rng(seed), [table.sum(axis=0, keepdims=True)]
        at_once = max(1, _DRAWS_AT_ONCE // table.size)
        for done in range(0, RESAMPLES, at_once):
            drawn = random.integers(len(table), size=(min(at_once, RESAMPLES - done), len(table)))
            totals.append(np.stack([column[drawn].sum(axis=1) for column in table.T], axis=1))
        with np.errstate(all="ignore"):
            return self._combine(*np.concatenate(totals).T)


def paired_test(first: Measure, second: Measure, seed: int = 0) -> Difference:
    """Both measures under the same draws. The test is two-sided."""
    each = first.estimate(seed), second.estimate(seed)
    if each[0].value is None or each[1].value is None:
        return Difference(*each, Estimate(None, None, 0), None)
    sentences = sorted(first.by_sentence.keys() | second.by_sentence.keys())
    changes = second.resampled(sentences, seed) - first.resampled(sentences, seed)
    change = _estimate(changes, len(sentences), len(sentences))
    if not change.interval:
        return Difference(*each, change, None)
    resampled = changes[1:][np.isfinite(changes[1:])]
    as_far = np.abs(resampled - changes[0]) >= abs(changes[0]) - 1e-12
    # A few sentences that all agree give resamples with no spread. A sign test says how little that shows.
    least = 2.0 ** (1 - len(sentences))
    return Difference(*each, change, max(float(as_far.sum() + 1) / (len(resampled) + 1), least))


def _estimate(values: Sums, count: int, sentences: int) -> Estimate:
    value, resampled = float(values[0]), values[1:][np.isfinite(values[1:])]
    if not np.isfinite(value):
        return Estimate(None, None, count)
    if sentences < 2 or not len(resampled):
        return Estimate(value, None, count)
    low, high = np.quantile(resampled, [0.025, 0.975]).tolist()
    return Estimate(value, (low, high), count)
