"""Cuts a segment's translation into cues, and times each by the speech that it translates."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from sayso.text.sentences import split_sentences

LINE_CHARACTERS = 42
_CUE_LINES = 2
_SHORTEST_SECONDS = 1.0
_LONG_PAUSE_SECONDS = 1.5
"""No cue stays on screen through one."""


class Spoken(NamedTuple):
    """A word of the source; or, where words are not timed, a stretch of sound."""

    start: float
    end: float
    weight: float
    ends_sentence: bool = False


class TimedCue(NamedTuple):
    start: float
    end: float
    text: str


def timed_cues(text: str, language: str, spoken: Sequence[Spoken], latest: float) -> list[TimedCue]:
    """A cue that is too short to read stays on, until the next one or the `latest` time."""
    sentences = [text[start:end] for start, end in split_sentences(text, language)]
    ends = [at + 1 for at, each in enumerate(spoken[:-1]) if each.ends_sentence]
    sources = [spoken[start:end] for start, end in pairwise([0, *ends, len(spoken)])]
    pairs = zip(sentences, sources, strict=True) if len(sentences) == len(sources) else [(text, spoken)]
    cues = [cue for own, source in pairs for cue in _in_proportion(own, language, source)]
    limits = [*(cue.start for cue in cues[1:]), latest]
    return [
        cue._replace(end=max(cue.end, min(cue.start + _SHORTEST_SECONDS, limit)))
        for cue, limit in zip(cues, limits, strict=False)
    ]


def _in_proportion(text: str, language: str, spoken: Sequence[Spoken]) -> Iterator[TimedCue]:
    """A place in the text stands for the place as far through the speech."""
    total, length = sum(each.weight for each in spoken), len(text)
    edges = [length * done / total for done in accumulate((each.weight for each in spoken), initial=0)]
    pauses = [
        edge
        for edge, (before, after) in zip(edges[1:], pairwise(spoken), strict=False)
        if after.start - before.end >= _LONG_PAUSE_SECONDS
    ]
    spaces = [match.end() for match in re.finditer(r"\s+", text)] or [0]
    cuts = {0, length, *(start for start, _ in split_sentences(text, language))}
    for pause in pauses:
        edges[edges.index(pause)] = cut = min(spaces, key=lambda at: abs(at - pause))
        cuts.add(cut)
    for first, last in pairwise(sorted(cuts)):
        for start, end in _fitting(text, first, last):
            times = _time(spoken, edges, start, is_end=False), _time(spoken, edges, end, is_end=True)
            yield TimedCue(times[0], max(times), "\n".join(_lines(text[start:end])))


def _time(spoken: Sequence[Spoken], edges: Sequence[float], place: int, is_end: bool) -> float:
    at = min(sum(edge < place if is_end else edge <= place for edge in edges[1:-1]), len(spoken) - 1)
    share = min(max((place - edges[at]) / max(edges[at + 1] - edges[at], 1e-9), 0), 1)
    return spoken[at].start + share * (spoken[at].end - spoken[at].start)


def _fitting(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """What is too long for a cue is cut near its middle, after punctuation if some is near."""
    if len(lines := _lines(text[start:end])) <= _CUE_LINES:
        yield from [(start, end)] if lines else []
        return
    inner = [at for at in range(start + 1, end) if text[at - 1].isspace() and text[at:end].strip()]
    middle, bonus = (start + end) / 2, (end - start) / 4
    cut = min(
        inner or [(start + end) // 2], key=lambda at: abs(at - middle) - bonus * (text[at - 2] in ",;:—")
    )
    yield from (*_fitting(text, start, cut), *_fitting(text, cut, end))


def _lines(text: str) -> list[str]:
    """As few as fit, and about equally long."""
    text = text.strip()
    fewest = textwrap.wrap(text, LINE_CHARACTERS, break_on_hyphens=False)
    widths = range(math.ceil(len(text) / max(len(fewest), 1)) or 1, LINE_CHARACTERS)
    even = (textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False) for width in widths)
    return next(
        (
            each
            for each in even
            if len(each) == len(fewest) and all(len(line) <= LINE_CHARACTERS for line in each)
        ),
        fewest,
    )
