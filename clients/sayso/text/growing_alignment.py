"""Aligns a translation that comes a sentence at a time with its source, which may be growing too.

It is the forward pass of `alignment.align`, as a beam search. A wrong step is mended by later sentences, and
each sentence takes the same time however many came before.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso.text.alignment import RIVAL_MARGIN, SHAPES, Features, length_cost, merge, plain_features, word_cost
from sayso.text.sentences import split_long

_BEAM = 8
_RATIO = 1.07
"""A translation's usual length, as a share of its English."""
_LONGEST_SENTENCE = 600
_MOST_MERGED = max(map(max, SHAPES))


class _Path(NamedTuple):
    cost: float
    starts: tuple[int, ...]
    """Where the source of each of the last few sentences starts."""


@dataclass(frozen=True, eq=False)
class GrowingAlignment:
    """It remembers where the sources of the last `reach` sentences are."""

    reach: int
    _beams: tuple[Mapping[int, _Path], ...] = field(default_factory=lambda: ({0: _Path(0, ())},))
    """After each of the last sentences: the best paths, by how much of the source they have read."""
    _sentences: tuple[Features, ...] = ()

    def after(self, sentence: str, source: str) -> GrowingAlignment:
        sentences, reader = (*self._sentences, plain_features(sentence))[-_MOST_MERGED:], _Source(source)
        paths: dict[int, _Path] = {}
        for count, beam in enumerate(reversed(self._beams), start=1):
            own = merge(sentences[-count:])
            for read, path in beam.items():
                for start, end, cost in reader.steps(read, own, count):
                    if path.cost + cost < paths.get(end, (math.inf,))[0]:
                        paths[end] = _Path(path.cost + cost, (*path.starts, *[start] * count)[-self.reach :])
        best = dict(sorted(paths.items(), key=lambda item: item[1].cost)[:_BEAM])
        return GrowingAlignment(self.reach, (*self._beams, best)[-_MOST_MERGED:], sentences)

    def source_of_last(self, count: int, source: str) -> str:
        """It runs as far as any likely path has read, as too little English misleads more than too much."""
        path, *_ = (paths := self._beams[-1]).values()
        end = max(read for read, rival in paths.items() if rival.cost <= path.cost + RIVAL_MARGIN)
        return source[path.starts[-count:][0] : end].strip() if path.starts and count else ""


class _Source:
    def __init__(self, text: str) -> None:
        self._text = text
        self._sentences: dict[int, tuple[int, Features] | None] = {}

    def steps(self, read: int, own: Features, count: int) -> Iterator[tuple[int, int, float]]:
        """Each stretch that `count` sentences may translate, with its cost. One sentence may be skipped."""
        if count == 1:
            yield read, read, SHAPES[1, 0]
        skipped = self._next(read)
        for start, skipping in ((read, 0.0), *([(skipped[0], SHAPES[0, 1])] if skipped else ())):
            end, taken = start, list[Features]()
            while (count, len(taken) + 1) in SHAPES and (following := self._next(end)):
                end, taken = following[0], [*taken, following[1]]
                theirs = merge(taken)
                fit = length_cost(own.length, theirs.length, _RATIO) + word_cost(own, theirs)
                yield start, end, skipping + SHAPES[count, len(taken)] + fit

    def _next(self, read: int) -> tuple[int, Features] | None:
        """The end of the sentence that follows an offset, and what is known of it."""
        if read not in self._sentences:
            ahead = self._text[read : read + _LONGEST_SENTENCE + 50]
            span = next(split_long(ahead, _LONGEST_SENTENCE), None)
            self._sentences[read] = span and (read + span[1], plain_features(ahead[slice(*span)]))
        return self._sentences[read]
