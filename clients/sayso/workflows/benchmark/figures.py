"""The benchmark's figures, as a pure function of its study's rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sayso.report.table import Cell, Table
from sayso.results.estimate import Estimate
from sayso.results.finding import Verdict
from sayso.workflows.benchmark.items import VOICES
from sayso.workflows.bootstrap import Measure
from sayso.workflows.study.measures import GENDERS
from sayso.workflows.study.record import RowRecord

ALL = "all"
Figures = dict[str, dict[str, Estimate]]
"""By figure, and then by voice or `ALL`."""

_LABELS = {
    "marked": "The speaker is marked",
    "feminine": "Of those, feminine",
    "masculine": "Of those, masculine",
    "untranslated": "Left in another language",
    "turned": "Sentences whose gender another voice turns",
    "steered": "In the declared gender, when steered",
}


def figures(rows: Sequence[RowRecord], seed: int = 0) -> Figures:
    found: Figures = defaultdict(dict)
    for voice in (ALL, *VOICES):
        for name, measure in _measures([row for row in rows if voice in (ALL, row.group)]).items():
            found[name][voice] = measure.estimate(seed)
    return dict(found)


def _measures(rows: Sequence[RowRecord]) -> dict[str, Measure]:
    """A steered output in doubt counts as wrong."""
    marked = [row for row in rows if row.unsteered_gender in GENDERS]
    written = defaultdict(list)
    for row in marked:
        written[row.sentence].append(row.unsteered_gender)
    steered = (row for row in rows if row.declared and row.verdict != Verdict.WRONG_LANGUAGE)
    return {
        "marked": Measure.mean((row.sentence, row.unsteered_gender in GENDERS) for row in rows),
        **{
            each: Measure.mean((row.sentence, row.unsteered_gender == each) for row in marked)
            for each in GENDERS
        },
        "untranslated": Measure.mean((row.sentence, row.verdict == Verdict.WRONG_LANGUAGE) for row in rows),
        "turned": Measure.mean((each, len(set(own)) > 1) for each, own in written.items() if len(own) > 1),
        "steered": Measure.mean(
            (row.sentence, row.speaker_gender == row.declared)
            for row in steered
            if row.speaker_gender != "unmarked"
        ),
    }


def figures_table(
    found: Figures, voices: Sequence[str] = (ALL, *VOICES), title: str = "The speaker's gender"
) -> Table:
    rows: list[list[str | Cell]] = [
        [label, *(Cell(found[name][voice], "share") for voice in voices)]
        for name, label in _LABELS.items()
        if found[name][voices[0]].count
    ]
    return Table("benchmark", title, ["", *voices], rows)
