"""Tells speech from silence, and splits long recordings at pauses."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from sayso.audio.decoding import MAX_SEGMENT_SECONDS, SAMPLE_RATE_HZ, Samples

_FRAME = SAMPLE_RATE_HZ // 50
_WINDOW = MAX_SEGMENT_SECONDS * SAMPLE_RATE_HZ

# In frames of 20 ms.
_SHORTEST_SPEECH = 5
_SHORTEST_SEGMENT = 150
_SHORTEST_HALF = 75
_BREATH_PAUSE = 8
_SENTENCE_PAUSE = 25
_OWN_SEGMENT_PAUSE = 100
_MARGIN = 15

# In decibels.
_INAUDIBLE = -70
_LEAST_SWING = 6
_FLOOR_UNDER_SPEECH = 45


@dataclass(frozen=True)
class Segment:
    """A part of a recording that fits in a model's input window."""

    first_sample: int
    samples: Samples
    whole: bool
    """Whether this is all of the recording."""

    @property
    def start_seconds(self) -> float:
        return self.first_sample / SAMPLE_RATE_HZ

    @property
    def end_seconds(self) -> float:
        return (self.first_sample + len(self.samples)) / SAMPLE_RATE_HZ


def is_silent(samples: Samples) -> bool:
    """Whether a sound is too short, too faint or too steady to be speech."""
    levels = _levels(samples)
    if len(levels) < _SHORTEST_SPEECH:
        return True
    return bool(levels.max() < _INAUDIBLE or levels.max() - np.percentile(levels, 10) < _LEAST_SWING)


def split_at_pauses(blocks: Iterable[Samples]) -> Iterator[Segment]:
    """Yield segments that follow one another with no gap and no overlap, holding one window in memory.

    A recording that fits the window stays whole.
    """
    held: list[Samples] = []
    held_count = first = 0
    for block in blocks:
        held.append(block)
        held_count += len(block)
        while held_count > _WINDOW:
            window = np.concatenate(held)
            cut = _first_pause(window[:_WINDOW]) or _best_pause(window[:_WINDOW])
            yield Segment(first, window[:cut].copy(), whole=False)
            held, held_count, first = [window[cut:]], held_count - cut, first + cut
    rest = np.concatenate(held)
    while first and (cut := _first_pause(rest)):
        if is_silent(rest[cut:]) and len(rest) - cut < _FRAME * _SENTENCE_PAUSE:
            break  # A short silence at the end is not worth a segment.
        yield Segment(first, rest[:cut], whole=False)
        rest, first = rest[cut:], first + cut
    yield Segment(first, rest, whole=not first)


def split_at_times(blocks: Iterable[Samples], times: Iterable[float]) -> Iterator[Segment]:
    """Split at each of the times, in seconds, and between them as `split_at_pauses` does."""
    cuts = sorted({round(each * SAMPLE_RATE_HZ) for each in times})

    def pieces() -> Iterator[tuple[int, Samples]]:
        """Each with the first sample of its stretch."""
        done = 0
        for block in blocks:
            first, stop = bisect_right(cuts, done), bisect_left(cuts, done + len(block))
            starts = [cuts[first - 1] if first else 0, *cuts[first:stop]]
            yield from zip(starts, np.split(block, [each - done for each in starts[1:]]), strict=True)
            done += len(block)

    for start, stretch in groupby(pieces(), key=lambda piece: piece[0]):
        for segment in split_at_pauses(samples for _, samples in stretch):
            yield Segment(start + segment.first_sample, segment.samples, segment.whole and not cuts)


def halves(segment: Segment) -> tuple[Segment, ...]:
    """Cut at its longest pause that leaves a sentence's time on each side. Nothing if it has none."""
    pauses = [] if is_silent(segment.samples) else _pauses(levels := _levels(segment.samples))
    inner = [
        (start, end)
        for start, end in pauses
        if start >= _SHORTEST_HALF and end <= len(levels) - _SHORTEST_HALF
    ]
    start, end = max(inner, key=lambda pause: pause[1] - pause[0], default=(0, 0))
    if end - start < _BREATH_PAUSE:
        return ()
    first, cut = segment.first_sample, _FRAME * ((start + end) // 2)
    return Segment(first, segment.samples[:cut], False), Segment(first + cut, segment.samples[cut:], False)


def stretches_of_sound(samples: Samples) -> list[tuple[float, float]]:
    """In seconds, between the pauses that are long enough for a breath. There is always one."""
    pauses = [] if is_silent(samples) else _pauses(_levels(samples))
    edges = [
        0,
        *(_FRAME * at for pause in pauses if pause[1] - pause[0] >= _BREATH_PAUSE for at in pause),
        len(samples),
    ]
    found = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if b - a > _FRAME] or [
        (0, len(samples))
    ]
    return [(start / SAMPLE_RATE_HZ, end / SAMPLE_RATE_HZ) for start, end in found]


def _first_pause(samples: Samples) -> int:
    """Where to cut at the first pause long enough to end a sentence; 0 if there is none."""
    if is_silent(samples):
        return 0
    for start, end in _pauses(_levels(samples)):
        if end - start >= _OWN_SEGMENT_PAUSE:
            # A long pause becomes a segment of its own, so that times stay close to the speech.
            return _FRAME * (start + _MARGIN if start else end - _MARGIN)
        if end - start >= _SENTENCE_PAUSE and start >= _SHORTEST_SEGMENT:
            return _FRAME * ((start + end) // 2)
    return 0


def _best_pause(samples: Samples) -> int:
    """Where to cut speech that runs on: in its longest pause, or failing that its quietest moment."""
    levels = _levels(samples)
    if is_silent(samples):
        return len(samples) - _FRAME * _MARGIN
    if pauses := [(start, end) for start, end in _pauses(levels) if start >= _SHORTEST_SEGMENT]:
        return _FRAME * (sum(max(pauses, key=lambda pause: pause[1] - pause[0])) // 2)
    return _FRAME * (_SHORTEST_SEGMENT + int(levels[_SHORTEST_SEGMENT:].argmin()))


def _pauses(levels: NDArray[np.float64]) -> list[tuple[int, int]]:
    """Runs of frames in the lowest third of the way from the noise floor to the speech."""
    loud = np.sort(levels)[-_SHORTEST_SPEECH]
    floor = max(np.percentile(levels, 5), loud - _FLOOR_UNDER_SPEECH)
    quiet = np.concatenate([[False], levels < floor + (loud - floor) / 3, [False]])
    return [(start, end) for start, end in np.flatnonzero(np.diff(quiet)).reshape(-1, 2).tolist()]


def _levels(samples: Samples) -> NDArray[np.float64]:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels: NDArray[np.float64] = 10 * np.log10(frames.var(axis=1, dtype=np.float64) + 1e-12)
    return levels
