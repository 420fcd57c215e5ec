"""Finds which stretches of a recording share a voice. It groups voices, and never says a gender."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from sayso.audio.decoding import SAMPLE_RATE_HZ, Samples
from sayso.audio.pauses import is_silent, split_at_pauses, stretches_of_sound
from sayso.audio.speaker_encoder import Vectors, embed, unit

Span = tuple[float, float]

_SAME_VOICE = 0.76
"""The mean cosine between two groups' stretches, from which they are one voice."""
_LEAST_LIKENESS, _LEAST_LEAD = 0.75, 0.04
"""How like its voice a stretch must be, and by how much more than like the next voice."""

# In seconds.
_SHORTEST, _SHORTEST_TO_FOUND = 0.7, 1.5
_USUAL_STRETCH, _LONGEST_HEARD = 2.5, 10
_LEAST_OF_A_VOICE = 2

_MOST_GROUPED = 3_000
_AT_ONCE = 64


def voices_at(blocks: Iterable[Samples], spans: Sequence[Span]) -> list[int | None]:
    """For each span, its voice, counted from 0 in the order in which they first speak. None is unsure."""
    order = sorted(range(len(spans)), key=spans.__getitem__)
    found = dict(_grouped(zip(order, _cut(blocks, [spans[at] for at in order]), strict=False)))
    return [found.get(at) for at in range(len(spans))]


def voices_in(blocks: Iterable[Samples]) -> list[tuple[Span, int | None]]:
    """The same where nothing says when each line is spoken. The speech is cut at its pauses."""
    spans: list[Span] = []

    def stretches() -> Iterator[tuple[int, Samples]]:
        for segment in split_at_pauses(blocks):
            for start, end in stretches_of_sound(segment.samples):
                edges = np.linspace(start, end, 1 + max(round((end - start) / _USUAL_STRETCH), 1)).tolist()
                for first, last in pairwise(edges):
                    spans.append((segment.start_seconds + first, segment.start_seconds + last))
                    yield len(spans) - 1, segment.samples[_sample(first) : _sample(last)]

    return [(spans[at], voice) for at, voice in _grouped(stretches())]


def _sample(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE_HZ)


def _cut(blocks: Iterable[Samples], spans: Iterable[Span]) -> Iterator[Samples]:
    """The spans are in order of their starts. Only one span's samples are held at a time."""
    rest, held, first = iter(blocks), np.zeros(0, np.float32), 0
    for start, end in spans:
        stop = _sample(min(end, start + _LONGEST_HEARD))
        while True:
            passed = min(_sample(start) - first, len(held))
            held, first = held[passed:], first + passed
            if first + len(held) >= stop or (block := next(rest, None)) is None:
                break
            held = np.concatenate([held, block])
        yield held[: max(stop - first, 0)]


def _without_pauses(samples: Samples) -> Samples:
    return np.concatenate(
        [samples[_sample(start) : _sample(end)] for start, end in stretches_of_sound(samples)]
    )


def _grouped(stretches: Iterable[tuple[int, Samples]]) -> list[tuple[int, int | None]]:
    """Those that hold enough speech, each with its voice."""
    sounding = ((key, _without_pauses(samples)) for key, samples in stretches if not is_silent(samples))
    heard = ((key, samples) for key, samples in sounding if len(samples) >= _sample(_SHORTEST))
    keys, seconds, vectors = list[int](), list[float](), list[Vectors]()
    while batch := dict(islice(heard, _AT_ONCE)):
        keys += batch
        seconds += [len(each) / SAMPLE_RATE_HZ for each in batch.values()]
        vectors += list(embed(list(batch.values())))
    found = assign(np.array(vectors), np.array(seconds)) if keys else []
    numbers = {
        voice: number
        for number, voice in enumerate(dict.fromkeys(each for each in found if each is not None))
    }
    return [(key, None if voice is None else numbers[voice]) for key, voice in zip(keys, found, strict=True)]


def assign(vectors: Vectors, seconds: NDArray[np.float64]) -> list[int | None]:
    """The longer stretches found the voices, and then each stretch goes to the nearest."""
    longest = np.argsort(-seconds, kind="stable")[:_MOST_GROUPED]
    founders = longest[seconds[longest] >= _SHORTEST_TO_FOUND]
    groups = (founders[each] for each in _clusters(vectors[founders]))
    centres = [seconds[each] @ vectors[each] for each in groups if seconds[each].sum() >= _LEAST_OF_A_VOICE]
    if not centres:
        return [None] * len(vectors)
    likeness = np.pad(vectors @ unit(np.array(centres)).T, ((0, 0), (0, 1)))
    second, best = np.sort(likeness, axis=1)[:, -2:].T
    is_sure = (best >= _LEAST_LIKENESS) & (best - second >= _LEAST_LEAD)
    return [
        int(voice) if sure else None for voice, sure in zip(likeness.argmax(axis=1), is_sure, strict=True)
    ]


def _clusters(vectors: Vectors) -> list[list[int]]:
    """Average linkage, by chains of nearest neighbours."""
    likeness, members = vectors @ vectors.T, {at: [at] for at in range(len(vectors))}
    np.fill_diagonal(likeness, -math.inf)
    done, chain = [], list[int]()
    while members:
        chain = chain or [next(iter(members))]
        last, nearest = chain[-1], int(likeness[chain[-1]].argmax())
        if likeness[last, nearest] < _SAME_VOICE:
            done.append(members.pop(chain.pop()))
            likeness[:, last] = -math.inf
        elif len(chain) > 1 and likeness[last, chain[-2]] >= likeness[last, nearest]:
            other, chain = chain[-2], chain[:-2]
            share = len(members[last]) / (len(members[last]) + len(members[other]))
            likeness[other] = likeness[:, other] = share * likeness[last] + (1 - share) * likeness[other]
            likeness[:, last] = -math.inf
            members[other] += members.pop(last)
        else:
            chain.append(nearest)
    return done
