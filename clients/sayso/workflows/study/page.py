"""A study's pictures, and its report as one page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from sayso.report.chart import BLUE, ORANGE, Axis, Chart, Series, unit_axis
from sayso.report.figure import draw
from sayso.report.rendering import render
from sayso.report.table import Table
from sayso.results.estimate import Estimate
from sayso.results.explanation import BANDS_HZ, SHARES
from sayso.workflows.bootstrap import RESAMPLES
from sayso.workflows.study.study import Study

_COLOURS = {"feminine": ORANGE, "masculine": BLUE}
_HZ_TICKS = (0, 500, 1000, 2000, 4000, 7000)
_MOST_LISTED = 2000


@dataclass(frozen=True)
class ReportFigure:
    name: str
    svg: Markup
    caption: str = ""
    """Charts have their titles inside, and need none."""


def page(study: Study, tables: Sequence[Table], shown: Sequence[ReportFigure]) -> Markup:
    return render(
        __package__,
        "study.html",
        study=study,
        tables=tables,
        figures=shown,
        most=_MOST_LISTED,
        resamples=RESAMPLES,
    )


def figures(study: Study) -> list[ReportFigure]:
    charts = {"ilm": _ilm(study)}
    if study.bin_hz and not study.swaps_voices:  # That method has three bands, and a test of one step.
        charts["figure_2"] = _frequency_profile(study)
        charts["flips"] = _flip_curves(study)
    drawn = [ReportFigure(name, chart.svg()) for name, chart in charts.items() if chart.series]
    for gender in _COLOURS:
        flips = ((row, term) for row, term in study.terms if term.flipped and term.gender == gender)
        if found := next(flips, None):
            row, term = found
            caption = f"Figure 1 for “{term.written}”, the first {gender} term that flips ({row.id})."
            drawn.append(
                ReportFigure(f"figure_1_{gender}", draw(*study.explanation(row.id, term.number)), caption)
            )
    return drawn


def _ilm(study: Study) -> Chart:
    series = []
    for gender, colour in _COLOURS.items():
        both = ((t.ilm_masculine, t.model_masculine) for _, t in study.terms if t.gender == gender)
        if points := [(x, y) for x, y in both if x is not None and y is not None]:
            series.append(Series(f"{gender} written", colour, points[:_MOST_LISTED], line=False, dots=True))
    return Chart(
        "Preference for the masculine form", unit_axis("decoder alone (ILM)"), unit_axis("full model"), series
    )


def _frequency_profile(study: Study) -> Chart:
    """The bins are evenly spaced, so the axis has the model's own mel scale."""
    bins = range(len(study.bin_hz))

    def place(hz: float) -> float:
        return float(np.interp(hz, study.bin_hz, bins))

    series = [
        _series(f"{gender} (n={curve[0].count})", colour, bins, curve)
        for gender, colour in _COLOURS.items()
        if (curve := study.curves["frequency_profile", gender])[0].count
    ]
    heights = [point[-1] for each in series for point in (*each.points, *each.band)]
    x = Axis("Hz", 0, bins[-1], {place(hz): f"{hz:,}" for hz in _HZ_TICKS if hz <= study.bin_hz[-1]})
    spans = {name: (place(low), place(high)) for name, (low, high) in BANDS_HZ.items()}
    return Chart("Figure 2. Saliency by frequency, in terms that flip", x, _up_to(heights), series, spans)


def _up_to(heights: Sequence[float]) -> Axis:
    highest = 1.08 * max([*heights, 1e-6])  # Leaves room for the bands' names.
    unit = 10 ** math.floor(math.log10(highest / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if highest <= 5 * unit * factor)
    ticks = [step * n for n in range(math.ceil(highest / step) + 1)]
    return Axis("mean peak saliency", 0, ticks[-1], {tick: f"{tick:g}" for tick in ticks})


def _flip_curves(study: Study) -> Chart:
    series = []
    for gender, colour in _COLOURS.items():
        if (curve := study.curves["flip_curve", gender])[0].count:
            chance = _series("", colour, SHARES, study.curves["control_curve", gender])
            series.append(_series(f"{gender} (n={curve[0].count})", colour, SHARES, curve))
            series.append(Series(f"{gender}, at random", colour, chance.points, dashed=True))
    x = Axis("cells hidden", 0, SHARES[-1], {share: f"{share:.0%}" for share in (0, 0.05, 0.1, 0.15, 0.2)})
    return Chart("The flip test", x, unit_axis("share of terms flipped"), series)


def _series(label: str, colour: str, along: Sequence[float], curve: Sequence[Estimate]) -> Series:
    pairs = list(zip(along, curve, strict=True))
    points = [(x, each.value) for x, each in pairs if each.value is not None]
    return Series(label, colour, points, band=[(x, *each.interval) for x, each in pairs if each.interval])
