"""Lines and dots over two axes, as SVG that stands alone or inside a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from markupsafe import Markup

from sayso.report.rendering import render

ORANGE, BLUE, GREY = "#c2570c", "#1f5fa8", "#6b675f"

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        return float(np.clip((value - self.low) / (self.high - self.low), 0, 1))


def unit_axis(title: str) -> Axis:
    return Axis(title, 0, 1, {at: f"{at:g}" for at in (0, 0.25, 0.5, 0.75, 1)})


@dataclass(frozen=True)
class Series:
    label: str
    """Empty for one that the legend leaves out."""
    colour: str
    points: Sequence[Point]
    line: bool = True
    dots: bool = False
    dashed: bool = False
    band: Sequence[tuple[float, float, float]] = ()
    """An interval around the line: x, low and high."""


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    spans: Mapping[str, Point] = field(default_factory=dict)
    """Named stretches of the x axis."""

    width = 340
    height = 200

    def svg(self) -> Markup:
        return render(__package__, "chart.svg", chart=self)

    def place(self, x: float, y: float) -> Point:
        return round(self.x.share(x) * self.width, 1), round((1 - self.y.share(y)) * self.height, 1)

    def polyline(self, points: Sequence[Point]) -> str:
        return " ".join("{},{}".format(*self.place(*point)) for point in points)

    def outline(self, band: Sequence[tuple[float, float, float]]) -> str:
        return self.polyline([(x, low) for x, low, _ in band] + [(x, high) for x, _, high in reversed(band)])
