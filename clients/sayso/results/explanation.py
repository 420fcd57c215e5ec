"""What in the audio made a model write one form rather than the other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sayso.results.term import StringEnum

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PITCH_BAND_HZ = (80, 350)
FORMANT_BAND_HZ = (350, 2500)
BANDS_HZ = {"pitch": PITCH_BAND_HZ, "formants": FORMANT_BAND_HZ}

SHARES = tuple(percent / 100 for percent in range(1, 21))
"""Of the cells, hidden at each step of the flip test."""
MAX_MASKS = 100_000
DEFAULT_CONTROL_TRIALS = 3
MAX_CONTROL_TRIALS = 100


class Method(StringEnum):
    FAST = "fast"
    REFERENCE = "reference"


class Fate(StringEnum):
    """What happened to a term when cells were hidden and the audio was decoded again."""

    KEPT = "kept"
    FLIPPED = "flipped"
    LOST = "lost"
    """Neither form is there."""


@dataclass(frozen=True, eq=False)
class Spectrogram:
    """The model's own input, without padding."""

    log_mel: NDArray[np.float32] = field(repr=False)
    """Bins by frames, from the lowest bin."""
    bin_hz: tuple[float, ...] = field(repr=False)
    frame_seconds: float


@dataclass(frozen=True, slots=True)
class WordScore:
    """The highest saliency while a word is spoken. Times count from the start of the segment."""

    word: str
    start_seconds: float
    end_seconds: float
    score: float


@dataclass(frozen=True, eq=False)
class Explanation:
    method: Method
    mask_count: int
    saliency: NDArray[np.float32] = field(repr=False)
    """Bins by frames. A high cell supports the form that was written."""
    fate: Fate
    """Flipped if any step of the flip test flipped the term, and otherwise its fate at the last."""
    flipped_at: float | None
    """The share of cells hidden at the first flip."""
    flipped_translation: str | None
    control: tuple[Fate, ...]
    """The term's fate in each trial that hid as many cells in random segments."""
    control_flipped_at: tuple[float, ...]
    """For each trial that flipped the term, the share hidden when it did."""
    frequency_profile: tuple[float, ...] = field(repr=False)
    """The highest saliency in each bin."""
    touches_pitch_band: bool | None
    words: tuple[WordScore, ...]

    @property
    def control_flip_rate(self) -> float:
        return self.control.count(Fate.FLIPPED) / len(self.control)

    @property
    def beats_control(self) -> bool:
        """Whether the map flipped the term where most random maps did not. If not, it shows little."""
        return self.fate is Fate.FLIPPED and self.control_flip_rate < 0.5

    @property
    def top_word(self) -> str | None:
        return max(self.words, key=lambda word: word.score).word if self.words else None


def peak_bin(profile: Sequence[float]) -> int:
    """Where a frequency profile is highest. A segment's bins share one score, so this is their middle."""
    peak = max(profile)
    highest = [index for index, score in enumerate(profile) if score == peak]
    return highest[len(highest) // 2]
