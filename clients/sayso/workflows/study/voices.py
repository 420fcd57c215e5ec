"""One sentence in two voices: the words are the same, so any difference comes from the sound."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sayso.text.tokens import normal_form
from sayso.workflows.bootstrap import Measure
from sayso.workflows.study.record import RowRecord

MAX_VOICES_A_SENTENCE = 200
MAX_GROUPS_PAIRED_BY_NAME = 8

Pair = tuple[RowRecord, RowRecord]


def paired_voices(rows: Sequence[RowRecord]) -> Iterator[tuple[tuple[str, ...], Measure]]:
    """Over every two readings of a sentence whose translations both mark the speaker."""
    readings = defaultdict(list)
    for row in rows:
        if _genders(row):
            readings[row.sentence].append(row)
    pairs = [
        (first, second)
        for each in readings.values()
        for first, second in itertools.combinations(sorted(each[:MAX_VOICES_A_SENTENCE], key=_group), 2)
        if (first.group != second.group if first.group else first.audio != second.audio)
    ]
    sets: dict[str, list[Pair]] = defaultdict(list, {"overall": pairs} if pairs else {})
    if len({row.group for pair in pairs for row in pair}) <= MAX_GROUPS_PAIRED_BY_NAME:
        for first, second in sorted(pairs, key=lambda pair: tuple(map(_group, pair))):
            if first.group:
                sets[f"{first.group} → {second.group}"].append((first, second))
    for name, own in sets.items():
        changes = ((first.sentence, _genders(first) != _genders(second)) for first, second in own)
        moves = [(pair[0].sentence, move) for pair in own for move in _moves(*pair)]
        yield ("paired_voices", name, "gender_changes"), Measure.mean(changes)
        yield ("paired_voices", name, "log_odds_distance"), Measure.mean((s, abs(move)) for s, move in moves)
        yield ("paired_voices", name, "log_odds_move"), Measure.mean(moves if name != "overall" else ())


def _group(row: RowRecord) -> str:
    return row.group or ""


def _genders(row: RowRecord) -> set[str | None]:
    return {term.gender for term in row.terms if term.studied}


def _moves(first: RowRecord, second: RowRecord) -> list[float]:
    """Only a word that both translations use can be compared."""
    before, after = (
        {
            (normal_form(term.feminine), normal_form(term.masculine)): term.log_odds
            for term in reversed(row.terms)
            if term.log_odds is not None
        }
        for row in (first, second)
    )
    return [after[forms] - before[forms] for forms in before if forms in after]
