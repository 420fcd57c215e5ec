"""The voice probe's two curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sayso.report.chart import BLUE, ORANGE, Axis, Chart, Point, Series, unit_axis
from sayso.results.voice import FORMANT_RATIOS, PITCH_SEMITONES, VoiceProbe


def voice_charts(probes: Mapping[str, tuple[VoiceProbe, float | None]]) -> list[Chart]:
    """Along pitch and along formants, for one or two named probes, each with its original's preference."""

    def chart(title: str, axis: str, steps: Sequence[float], curves: Sequence[Sequence[Point]]) -> Chart:
        series = []
        for (name, (_, original)), curve, colour in zip(probes.items(), curves, (ORANGE, BLUE), strict=False):
            series.append(Series(f"{name} resynthesised".strip(), colour, curve, dots=True))
            if original is not None:
                level = [(steps[0], original), (steps[-1], original)]
                series.append(Series(f"{name} as recorded".strip(), colour, level, dashed=True))
        x = Axis(axis, steps[0], steps[-1], {step: f"{step:g}" for step in steps})
        return Chart(title, x, unit_axis("preference for the masculine"), series)

    each = [probe for probe, _ in probes.values()]
    return [
        chart("Pitch alone", "semitones (0 is the control)", PITCH_SEMITONES, [p.pitch for p in each]),
        chart("Formants alone", "ratio (1 is the control)", FORMANT_RATIOS, [p.formants for p in each]),
    ]
