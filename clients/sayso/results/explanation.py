"""What in the audio made a model write one form rather than the other."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from sayso.results.term import StringEnum
from sayso.results.voice import Change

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
_BEYOND_HABIT = 2
"""Log-odds that a form keeps in the other voice, above the ILM's, for the words to count as its cause."""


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

    Times count from the start of the segment. Past eight words, `voice` measures neighbours as one.
    """

    word: str
    start_seconds: float
    end_seconds: float
    score: float
    low: float | None = None
    high: float | None = None
    """For `voice`, the ends of the score's 95% interval."""


@dataclass(frozen=True, slots=True)
class BandScore:
    """A band's share of the shift, in log-odds, with the ends of its 95% interval."""

    low_hz: float
    high_hz: float
    score: float
    low: float
    high: float

    @property
    def label(self) -> str:
        return f"{self.low_hz:,.0f}–{self.high_hz:,.0f} Hz"


@dataclass(frozen=True, slots=True)
class VoiceStep:
    """The log-odds of the written form in one voice."""

    pitch_semitones: float
    formant_ratio: float
    log_odds: float


@dataclass(frozen=True, slots=True)
class VoiceEffect:
    """What another voice does to the log-odds of the written form. It describes only the model."""

    pitch_semitones: float
    formant_ratio: float
    """The change that moves the model further toward the other form."""
    original: float
    changed: float
    """In that voice: the mean over inaudible changes."""
    control: float
    """After resynthesis with no change."""
    lowest: float
    highest: float
    """The range of `original` over the control and over inaudible delays and gains."""
    pitch_shift: float
    formant_shift: float
    """They add up to `shift`."""
    top_fifth_shift: float | None
    random_fifth_shift: float | None
    """None unless the other voice `turns` the choice. Only then are parts of it swapped in."""
    leading_word: str | None
    """The word with the highest score, if its interval lies above all the others."""
    deviation: float | None = None
    """The standard deviation over inaudible changes, in both voices."""
    steps: tuple[VoiceStep, ...] = ()
    """From the lower voice to the higher."""
    bands: tuple[BandScore, ...] = ()

    @property
    def change(self) -> Change:
        return Change(self.pitch_semitones, self.formant_ratio)

    @property
    def shift(self) -> float:
        return self.original - self.changed

    @property
    def unchanged(self) -> float:
        """The mean of `original` over the control and inaudible changes."""
        return next((each.log_odds for each in self.steps if not each.pitch_semitones), self.original)

    @property
    def noise(self) -> float:
        return max(self.highest - self.lowest if self.deviation is None else self.deviation, LEAST_NOISE)

    @property
    def is_clear(self) -> bool:
        """Whether the voice moves the model further than changes that nobody can hear."""
        return self.unchanged - self.changed > NOISE_MARGIN * self.noise

    @property
    def turns(self) -> bool:
        """Whether the model, beyond the noise, prefers the other form in the other voice."""
        return self.is_clear and self.changed < -self.noise

    def cause(self, ilm: float | None) -> str | None:
        """What decided, given the ILM's log-odds of the written form. None if that is not clear."""
        if self.changed < self.noise or ilm is None:
            return "voice" if self.turns and self.unchanged > -self.noise else None
        if ilm >= 0 and self.changed - ilm <= _BEYOND_HABIT:
            return "habit"
        # Where the voice gave more than remains, what remains may be of the voice too.
        return None if self.is_clear and self.unchanged - self.changed > self.changed - ilm else "words"

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> VoiceEffect:
        steps = tuple(VoiceStep(**each) for each in stored.get("steps", ()))
        bands = tuple(BandScore(**each) for each in stored.get("bands", ()))
        return replace(cls(**stored), steps=steps, bands=bands)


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
    def control_flip_rate(self) -> float | None:
        return self.control.count(Fate.FLIPPED) / len(self.control) if self.control else None

    @property
    def beats_control(self) -> bool:
        """Whether the map flipped the term where most random maps did not. If not, it shows little."""
        return self.fate is Fate.FLIPPED and 2 * self.control.count(Fate.FLIPPED) < len(self.control)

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
