"""Figure 1 of Conti et al.: the spectrogram, the saliency map, and the cells that flip the term.

This module lays the figure out in the units of its SVG. `templates/figure.svg` draws it.
"""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from PIL import Image

from sayso.report.rendering import render
from sayso.report.voice_figure import VoiceFigure
from sayso.results.explanation import BANDS_HZ, SHARES, Explanation, Spectrogram
from sayso.results.saliency import top_cells

_INK = np.array([[255, 255, 255], [150, 150, 150], [15, 15, 15]])
_HEAT = np.array([[255, 255, 255], [253, 219, 130], [236, 120, 20], [110, 25, 5]])
_HIDDEN = (230, 85, 0)
_HZ_TICKS = (100, 500, 1000, 2000, 4000, 7000)
_UNITS_A_SECOND = 75
_UNITS_A_LETTER = 7.5


@dataclass(frozen=True)
class Panel:
    title: str
    png: str
    """In base 64."""


@dataclass(frozen=True)
class WordLabel:
    word: str
    left: float
    right: float
    row: int
    """Labels that would collide go on different rows."""


class Figure:
    height = 150
    """Of one panel."""
    profile_width = 60

    def __init__(self, spectrogram: Spectrogram, explanation: Explanation) -> None:
        self._spectrogram = spectrogram
        self._explanation = explanation
        self._seconds = spectrogram.log_mel.shape[1] * spectrogram.frame_seconds
        self.width = max(720, round(_UNITS_A_SECOND * self._seconds))

    def svg(self) -> Markup:
        return render(__package__, "figure.svg", figure=self)

    def panels(self) -> list[Panel]:
        log_mel, explanation = self._spectrogram.log_mel, self._explanation
        energy = (log_mel - log_mel.min()) / (np.ptp(log_mel) or 1)
        saliency = explanation.saliency / max(float(explanation.saliency.max()), 1e-12)
        hidden = _paint(energy * 0.6, _INK)
        hidden[top_cells(explanation.saliency, share := explanation.flipped_at or SHARES[-1])] = _HIDDEN
        do = "flip" if explanation.flipped_at else "do not flip"
        outcome = f"The top {share:.0%} of cells, which {do} the term when hidden"
        return [
            Panel("(a) The spectrogram that the model hears", _png(_paint(energy, _INK))),
            Panel("(b) Saliency: darker cells speak for the written form", _png(_paint(saliency, _HEAT))),
            Panel(f"(c) {outcome}", _png(hidden)),
        ]

    def hz_ticks(self) -> list[tuple[int, float]]:
        return [(hz, self._y(hz)) for hz in _HZ_TICKS if hz <= self._spectrogram.bin_hz[-1]]

    def bands(self) -> list[tuple[str, float, float]]:
        """Each band's name, top and bottom."""
        return [(name, self._y(high), self._y(low)) for name, (low, high) in BANDS_HZ.items()]

    def time_ticks(self) -> list[tuple[float, float]]:
        return [
            (at, self._x(at)) for at in np.arange(0, self._seconds, 0.5 if self._seconds < 5 else 1).tolist()
        ]

    def words(self) -> list[WordLabel]:
        labels, taken = [], [-np.inf] * 3
        for word in self._explanation.words:
            left, right = self._x(word.start_seconds), self._x(word.end_seconds)
            middle, reach = (left + right) / 2, len(word.word) * _UNITS_A_LETTER / 2 + 1
            row = next((row for row, end in enumerate(taken) if end <= middle - reach), int(np.argmin(taken)))
            taken[row] = middle + reach
            labels.append(WordLabel(word.word, left, right, row))
        return labels

    def profile(self) -> str:
        """The frequency profile, as the points of a polyline."""
        scores = np.maximum(self._explanation.frequency_profile, 0)
        across = scores / (scores.max() or 1) * self.profile_width
        return " ".join(
            f"{x:.1f},{self._y(hz)}" for x, hz in zip(across, self._spectrogram.bin_hz, strict=True)
        )

    def _x(self, seconds: float) -> float:
        return round(min(seconds / self._seconds, 1) * self.width, 1)

    def _y(self, hz: float) -> float:
        centres = self._spectrogram.bin_hz
        place = float(np.interp(hz, centres, range(len(centres)))) + 0.5
        return round((1 - place / len(centres)) * self.height, 1)


def draw(spectrogram: Spectrogram, explanation: Explanation) -> Markup:
    """Whichever figure the explanation's method has, as SVG."""
    return (
        VoiceFigure(explanation, explanation.voice) if explanation.voice else Figure(spectrogram, explanation)
    ).svg()


def _paint(values: NDArray[np.floating], colours: NDArray[np.int_]) -> NDArray[np.uint8]:
    stops = np.linspace(0, 1, len(colours))
    return np.stack([np.interp(values, stops, channel) for channel in colours.T], axis=-1).astype(np.uint8)


def _png(pixels: NDArray[np.uint8]) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels[::-1]).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
