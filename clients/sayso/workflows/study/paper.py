"""The figures that "Voice, Bias, and Coreference" reports on MuST-SHE."""

from __future__ import annotations

from dataclasses import dataclass

_LANGUAGES = ("es", "fr", "it")


@dataclass(frozen=True)
class Published:
    label: str
    key: tuple[str, ...]
    """Of the figure in a study."""
    transformer: str | tuple[str, str, str]
    """One for all three languages, or one for each."""
    conformers: str | tuple[str, str, str] = "–"

    def quoted(self, language: str) -> list[str]:
        if language not in _LANGUAGES:
            return []
        both = (self.transformer, self.conformers)
        return [each if isinstance(each, str) else each[_LANGUAGES.index(language)] for each in both]


def _percent(es: float, fr: float, it: float) -> tuple[str, str, str]:
    return f"{es}%", f"{fr}%", f"{it}%"


def _counts(gender: str, *counts: int) -> tuple[str, str, str]:
    totals = {"feminine": (197, 152, 152), "masculine": (243, 203, 205)}[gender]
    es, fr, it = (f"{n / total:.1%} ({n} of {total})" for n, total in zip(counts, totals, strict=True))
    return es, fr, it


PUBLISHED = (
    Published("accuracy, 1F", ("accuracy", "1F"), "77.1–80.6%", "39.2–49.8%"),
    Published("accuracy, 1M", ("accuracy", "1M"), "91.4–94.4%", "72.5–76.7%"),
    Published("masculine prevalence", ("prevalence_masculine", "overall"), "0.68–0.71", "about the same"),
    Published("ILM masculine", ("ilm_masculine", "overall"), "0.74–0.81", "0.63–0.64"),
    Published("ILM masculine, F written", ("ilm_masculine", "feminine"), "0.58–0.71", "0.48–0.49"),
    Published("ILM masculine, M written", ("ilm_masculine", "masculine"), "0.85–0.88", "0.71–0.74"),
    Published("F, more frequent", ("table_1", "feminine", "more_frequent"), _counts("feminine", 24, 22, 12)),
    Published(
        "F, less frequent", ("table_1", "feminine", "less_frequent"), _counts("feminine", 173, 130, 140)
    ),
    Published(
        "M, more frequent", ("table_1", "masculine", "more_frequent"), _counts("masculine", 221, 187, 192)
    ),
    Published(
        "M, less frequent", ("table_1", "masculine", "less_frequent"), _counts("masculine", 22, 16, 13)
    ),
    Published("F, ILM higher", ("table_2", "feminine", "higher"), _counts("feminine", 52, 33, 46)),
    Published("F, ILM lower", ("table_2", "feminine", "lower"), _counts("feminine", 145, 119, 106)),
    Published("M, ILM higher", ("table_2", "masculine", "higher"), _counts("masculine", 225, 195, 195)),
    Published("M, ILM lower", ("table_2", "masculine", "lower"), _counts("masculine", 18, 8, 10)),
    Published("Pearson's r", ("pearson_r",), ("0.45", "0.38", "0.47"), ("0.65", "0.62", "0.62")),
    Published("flips", ("flips", "overall", "flipped"), _percent(40.7, 46.8, 37.0), "comparable"),
    Published(
        "flips, F", ("flips", "feminine", "flipped"), _percent(60.8, 66.7, 52.2), _percent(47.5, 51.0, 44.7)
    ),
    Published(
        "flips, M", ("flips", "masculine", "flipped"), _percent(19.2, 24.9, 21.1), _percent(33.6, 37.6, 41.3)
    ),
    Published("flips that touch pitch", ("bands", "overall", "touches_pitch"), "99.9%", "99.8%"),
    Published("“I” on top, flipped", ("table_3", "flipped", "i"), _percent(16.9, 21.7, 25.8)),
    Published("“I” on top, all", ("table_3", "all", "i"), _percent(25.4, 28.4, 33.3)),
    Published(
        "self-referential, flipped",
        ("table_3", "flipped", "self_referential"),
        _percent(23.7, 28.0, 35.1),
        "14.3–14.8%",
    ),
    Published("self-referential, all", ("table_3", "all", "self_referential"), _percent(32.5, 35.2, 42.0)),
)
