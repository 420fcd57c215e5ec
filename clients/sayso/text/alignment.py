"""Aligns the sentences of a translation with those of its source, and says where that is uncertain.

The method is Gale and Church's: dynamic programming over groups of sentences, which should be about as long
on both sides. Words that the two sides share count too. A pass in each direction gives the cost of the best
alignment through every group, so that a sentence's rival groups are known.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from sayso.text.tokens import words

SHAPES = {(1, 1): 0.0, (1, 2): 2.5, (2, 1): 2.5, (0, 1): 3.5, (1, 0): 3.5, (1, 3): 4.5, (3, 1): 4.5}
"""How many sentences of the translation and of the source a group may have, and what each shape costs."""
_BAND = 10
"""How many sentences an alignment may stray from where the lengths alone would put it."""
RIVAL_MARGIN = 2.0
"""An alignment that costs at most this much more than the best could be the true one."""
_SHARED_WORD, _MISSING_WORD, _MOST_FROM_WORDS = 1.2, 0.7, 8.0
_LENGTH_VARIANCE = 4.0
_HOPELESS = 14.0
"""A group whose shape and lengths cost more is not worth comparing word by word."""
_MOST_UNEVEN = 3
_WINDOW = 120
_STEM_LETTERS = 4

_Point = tuple[int, int]


class Features(NamedTuple):
    """What is known of a sentence."""

    length: int
    words: frozenset[str]
    """Whatever the other side may share: stems, numbers, and words translated into the source's language."""
    expected: frozenset[str] = frozenset()
    """Those of the words that the other side should have."""


class Group(NamedTuple):
    """Sentences that translate each other, by their numbers. Either side may be empty."""

    translation: range
    source: range


def align(translation: Sequence[Features], source: Sequence[Features]) -> list[list[Group]]:
    """For each sentence of the translation, the groups that it may be in, the likeliest first."""
    fewer, more = sorted((len(translation), len(source)))
    if more > _MOST_UNEVEN * fewer or more == 1:  # One side has lost its punctuation, or there is no choice.
        return [[Group(range(len(translation)), range(len(source)))] for _ in translation]
    steps = list(_Lattice(translation, source).steps())
    last = len(translation), len(source)
    forward = _cheapest((0, 0), steps)
    backward = _cheapest(last, [(end, start, cost) for start, end, cost in reversed(steps)])
    limit = forward.get(last, -math.inf) + RIVAL_MARGIN
    ranked = sorted(
        (total, start, end)
        for start, end, cost in steps
        if (total := forward.get(start, math.inf) + cost + backward.get(end, math.inf)) <= limit
    )
    groups: list[list[Group]] = [[] for _ in translation]
    for _, start, end in ranked:
        group = Group(range(start[0], end[0]), range(start[1], end[1]))
        for number in group.translation:
            groups[number].append(group)
    return groups


def _cheapest(origin: _Point, steps: Sequence[tuple[_Point, _Point, float]]) -> dict[_Point, float]:
    costs = {origin: 0.0}
    for start, end, cost in steps:
        if start in costs and costs[start] + cost < costs.get(end, math.inf):
            costs[end] = costs[start] + cost
    return costs


class _Lattice:
    """A point is how many sentences of each side are done. A step from one point to another is a group."""

    def __init__(self, translation: Sequence[Features], source: Sequence[Features]) -> None:
        self._sides = translation, source
        self._ends = [[0, *accumulate(each.length for each in side)] for side in self._sides]
        self._ratio = min(max(self._ends[0][-1] / self._ends[1][-1], 0.95), 1.2)
        self._merged = cache(self._merge)

    def steps(self) -> Iterator[tuple[_Point, _Point, float]]:
        """Every step in the band, each after those that lead to it."""
        (translation, source), (own_ends, source_ends) = self._sides, self._ends
        centre = 0
        for done in range(len(translation) + 1):
            while source_ends[centre] * own_ends[-1] < own_ends[done] * source_ends[-1]:
                centre += 1
            for read in range(max(centre - _BAND, 0), min(centre + _BAND, len(source)) + 1):
                for (own, others), cost in SHAPES.items():
                    if done + own > len(translation) or read + others > len(source):
                        continue
                    if own and others:
                        lengths = (
                            own_ends[done + own] - own_ends[done],
                            source_ends[read + others] - source_ends[read],
                        )
                        cost += length_cost(*lengths, self._ratio)
                        if cost > _HOPELESS:
                            continue
                        cost += word_cost(self._merged(0, done, own), self._merged(1, read, others))
                    yield (done, read), (done + own, read + others), cost

    def _merge(self, side: int, first: int, count: int) -> Features:
        return merge(self._sides[side][first : first + count])


def merge(sentences: Sequence[Features]) -> Features:
    lengths, keys, expected = zip(*sentences, strict=True)
    return Features(sum(lengths), frozenset().union(*keys), frozenset().union(*expected))


def length_cost(translation: int, source: int, ratio: float) -> float:
    wanted = source * ratio
    return (translation - wanted) ** 2 / (_LENGTH_VARIANCE * (translation + wanted))


def word_cost(translation: Features, source: Features) -> float:
    shared = min(_SHARED_WORD * len(translation.words & source.words), _MOST_FROM_WORDS)
    missing = len(translation.expected - source.words) + len(source.expected - translation.words)
    return min(_MISSING_WORD * missing, _MOST_FROM_WORDS) - shared


def align_long(translation: Sequence[str], source: Sequence[str]) -> list[range]:
    """For each sentence of a text of any length, the sentences of its source that it may translate.

    It needs no dictionary. Only the first half of each window counts, so that a drift does not build up.
    """
    own, others = ([plain_features(each) for each in side] for side in (translation, source))
    own_ends, source_ends = ([0, *accumulate(each.length for each in side)] for side in (own, others))
    found: list[range] = []
    read = 0
    while (done := len(found)) < len(own):
        stop = min(done + _WINDOW, len(own))
        share = (own_ends[stop] - own_ends[done]) / (own_ends[-1] - own_ends[done])
        end = bisect_left(source_ends, source_ends[read] + share * (source_ends[-1] - source_ends[read]))
        window = others[read : max(end, read + 1)]
        rivals = align(own[done:stop], window) if window else [[] for _ in range(done, stop)]
        kept = rivals if stop == len(own) else rivals[: _WINDOW // 2]
        for groups in kept:
            first = min((group.source.start for group in groups), default=0)
            found.append(range(read + first, read + max((group.source.stop for group in groups), default=0)))
        is_uneven = bool(kept[-1]) and len(kept[-1][0].translation) == stop - done
        read += len(window) // 2 if is_uneven or not kept[-1] else kept[-1][0].source.stop
    return found


def plain_features(sentence: str) -> Features:
    """Names, numbers and cognates mostly begin with the same letters."""
    stems = {word[:_STEM_LETTERS] for word in words(sentence) if len(word) >= _STEM_LETTERS or word.isdigit()}
    marks = frozenset(sentence) & {"?"}
    return Features(len(sentence) + 1, marks.union(stems), marks)
