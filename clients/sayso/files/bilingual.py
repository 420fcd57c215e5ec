"""Subtitles that show the English above or below the translation, in one cue or in cues of their own."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from sayso.files.voices.turns import Cue, CueLine

_ENGLISH = re.compile(
    r"\b(?:the|and|you|your|it|is|are|were|be|been|of|that|this|these|those|with|what|why|how|who|when|where"
    r"|which|have|had|not|my|she|they|them|their|him|his|there|here|from|at|if|can|could|would|should|did|does"
    r"|just|very|about|out|up|get|got|go|know|think|let|yes|yeah|please|thanks?|hello|good|well|right|now|then"
    r"|some|any|one|see|look|like|need|say|said|tell|make|take|time|back|too|much|never|really|sorry|sure"
    r"|[a-z]{2,}ing|[a-z]{3,}ly)\b"
    r"|\w['’](?:m|re|ve|ll|d|t|s)\b|\b(?:I|[Ww]e|[Hh]e) (?:am|was|will|do|has|\w+ed)\b",
    re.IGNORECASE,
)
"""Words that are common in English, and rare in the languages that are checked."""
_LEAST_SHARE = 0.4
"""Of the cues with several lines, that must have English on the same side. On the other, few may."""
_LEAST_LEAD = 4


def divide(cues: Sequence[Cue]) -> tuple[list[Cue], list[Cue]]:
    """The cues with their translations alone, and with their English alone. There may be no English."""
    english = _english_styles(cues) or _english_lines(cues)
    if not english:
        return list(cues), []

    def side(is_english: bool) -> list[Cue]:
        return [
            cue._replace(lines=[line for line in cue.lines if (line.stretch.start in english) == is_english])
            for cue in cues
        ]

    return side(False), [cue for cue in side(True) if cue.lines]


def _score(lines: Sequence[CueLine]) -> int:
    return sum(len(_ENGLISH.findall(line.stretch.text)) for line in lines)


def _english_styles(cues: Sequence[Cue]) -> set[int]:
    """Where the lines start, of each style that is English throughout, if another is not."""
    styles = defaultdict[str, list[CueLine]](list)
    for cue in cues:
        styles[cue.style] += _written(cue)
    english = [
        lines
        for lines in (styles.values() if len(styles) > 1 else ())
        if 3 * sum(bool(_score([line])) for line in lines) > 2 * len(lines)
    ]
    starts = {line.stretch.start for lines in english for line in lines}
    return starts if len(starts) < sum(map(len, styles.values())) <= 3 * len(starts) else set()


def _english_lines(cues: Sequence[Cue]) -> set[int]:
    """Where the English lines start, among those that are shown together."""
    shown = defaultdict[object, list[CueLine]](list)
    for cue in cues:
        shown[cue.times] += _written(cue)
    several = [lines for lines in shown.values() if len(lines) > 1]
    above, below = (sum(bool(_score([lines[at]])) for lines in several) for at in (0, -1))
    more, fewer = max(above, below), min(above, below)
    if more <= _LEAST_LEAD * fewer or more < _LEAST_SHARE * len(shown):
        return set()
    sides = (_opening_english(lines if above > below else lines[::-1]) for lines in shown.values())
    return {line.stretch.start for lines in sides for line in lines}


def _opening_english(lines: list[CueLine]) -> list[CueLine]:
    """Each language has at most two lines. A line with no sign of English is left to be checked."""
    count = 2 if len(lines) > 3 or (len(lines) == 3 and _score(lines[1:2])) else 1
    return lines[:count] if _score(lines[:count]) > _score(lines[count:]) else []


def _written(cue: Cue) -> list[CueLine]:
    return [line for line in cue.lines if line.stretch.text.strip()]
