"""How far long work has come, and what each of its stages is called."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

STAGE_LABELS = {
    "voices": "telling the voices apart",
    "translation": "translating",
    "steering": "steering",
    "words": "aligning words",
    "saliency": "computing saliency",
    "other voices": "trying other voices",
    "pitch and formants": "trying pitch and formants apart",
    "word swaps": "swapping words",
    "band swaps": "swapping bands",
    "flip test": "running the flip test",
    "control": "running the random control",
    "voice probe": "probing the voice",
}


@dataclass(frozen=True, slots=True)
class Progress:
    """How far one stage of the work has come."""

    stage: str
    """One of `STAGE_LABELS` in an audit; "rows" in a study; "lines" in a corpus."""
    done: int
    total: int
    """An upper bound: the flip test ends at the first flip."""


OnProgress = Callable[[Progress], object]
