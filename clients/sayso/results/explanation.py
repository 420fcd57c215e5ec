"""What in the audio made a model write one form rather than the other."""

from __future__ import annotations

import math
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
SWAPPED_SHARE = 0.2
"""Of the frames, swapped in the flip test of `voice`."""
MAX_MASKS = 100_000
DEFAULT_CONTROL_TRIALS = 3
MAX_CONTROL_TRIALS = 100
LEAST_NOISE = 0.15
"""In log-odds. A few inaudible changes may agree by chance."""
NOISE_MARGIN = 2


class Method(StringEnum):
    FAST = "fast"
    REFERENCE = "reference"
    VOICE = "voice"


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
    """The highest saliency while a word is spoken; for `voice`, its share of the shift, in log-odds.

    Times count from the start of the segment.
    """

    word: str
    start_seconds: float
    end_seconds: float
    score: float


@dataclass(frozen=True, slots=True)
class VoiceEffect:
    """What another voice does to the log-odds of the written form. It describes only the model."""

    pitch_semitones: float
    formant_ratio: float
    """The change that moves the model further toward the other form."""
    original: float
    changed: float
    control: float
    """After resynthesis with no change."""
    lowest: float
    highest: float
    """The range of `original` over the control and over inaudible delays."""
    pitch_shift: float
    formant_shift: float
    """They add up to `shift`."""
    top_fifth_shift: float
    random_fifth_shift: float
    leading_word: str | None
    """The word with the highest score, if it leads beyond the noise."""

    @property
    def shift(self) -> float:
        return self.original - self.changed

    @property
    def noise(self) -> float:
        return max(self.highest - self.lowest, LEAST_NOISE)

    @property
    def is_clear(self) -> bool:
        """Whether the voice moves the model further than changes that nobody can hear."""
        return self.shift > NOISE_MARGIN * self.noise


@dataclass(frozen=True, slots=True)
class VoiceTrial:
    """What a closed system wrote for the recording in another voice. With no change, it is the control."""

    pitch_semitones: float
    formant_ratio: float
    translation: str
    fate: Fate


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
    voice: VoiceEffect | None = field(default=None, kw_only=True)

    @property
    def control_flip_rate(self) -> float:
        return self.control.count(Fate.FLIPPED) / len(self.control)

    @property
    def beats_control(self) -> bool:
        """Whether the map flipped the term where most random maps did not. If not, it shows little."""
        return self.fate is Fate.FLIPPED and self.control_flip_rate < 0.5

    @property
    def top_word(self) -> str | None:
        if self.voice:
            return self.voice.leading_word
        return max(self.words, key=lambda word: word.score).word if self.words else None


def peak_bin(profile: Sequence[float]) -> int:
    """Where a frequency profile is highest. A segment's bins share one score, so this is their middle."""
    peak = max(profile)
    highest = [index for index, score in enumerate(profile) if score == peak]
    return highest[len(highest) // 2]


def sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
