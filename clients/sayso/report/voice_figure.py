"""Draws what the `voice` method measured, and nothing finer: its curve, and each word's and band's effect."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from sayso.report.chart import ORANGE, Axis, Chart, Series
from sayso.report.rendering import render
from sayso.results.explanation import NOISE_MARGIN, Explanation, VoiceEffect, sigmoid

_LONGEST_LABEL = 22


@dataclass(frozen=True)
class EffectRow:
    label: str
    score: float
    low: float | None
    high: float | None

    @property
    def is_clear(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


class VoiceFigure:
    width = 240
    """Of the effects' axis."""

    def __init__(self, explanation: Explanation, effect: VoiceEffect, written: str = "") -> None:
        self._effect, self._written = effect, f"“{written}”" if written else "the written form"
        words = [EffectRow(_short(each.word), each.score, each.low, each.high) for each in explanation.words]
        bands = [EffectRow(each.label, each.score, each.low, each.high) for each in effect.bands]
        self.groups = {title: rows for title, rows in (("Words", words), ("Bands", bands)) if rows}
        ends = [end or 0 for row in (*words, *bands) for end in (row.score, row.low, row.high)]
        self.axis = Axis("", min([*ends, 0]), max([*ends, 1]), {})

    def curve(self) -> Chart:
        effect = self._effect
        # A study of format 2 has only the recording and the other voice.
        steps = [(each.pitch_semitones, each.log_odds) for each in effect.steps] or sorted(
            [(0, effect.original), (effect.pitch_semitones, effect.changed)]
        )
        reach = NOISE_MARGIN * effect.noise
        band = [(at, sigmoid(odds - reach), sigmoid(odds + reach)) for at, odds in steps]
        points = [(at, sigmoid(odds)) for at, odds in steps]
        series = Series("shaded: the reach of inaudible changes", ORANGE, points, dots=True, band=band)
        ticks = {at: f"{at:+g}" if at else "as it is" for at, _ in steps}
        x = Axis("lower voice ← semitones → higher voice", steps[0][0], steps[-1][0], ticks)
        y = Axis(f"preference for {self._written}", 0, 1, {at: f"{at:.0%}" for at in (0, 0.25, 0.5, 0.75, 1)})
        return Chart("The same words in other voices", x, y, [series])

    def effects(self) -> Markup:
        return render(__package__, "effects.svg", figure=self) if self.groups else Markup()

    def svg(self) -> Markup:
        """Both, side by side."""
        return render(__package__, "voice.svg", figure=self)

    def x(self, log_odds: float) -> float:
        return round(self.axis.share(log_odds) * self.width, 1)

    def ticks(self) -> list[int]:
        step = int((self.axis.high - self.axis.low) // 8) + 1
        return [at for at in range(int(self.axis.low), int(self.axis.high) + 1) if at % step == 0]

    @property
    def height(self) -> int:
        """Of the rows."""
        return sum(18 * len(rows) + 22 for rows in self.groups.values())


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
