"""How a model's preference moves when a voice is changed. It describes the model, never the speaker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

PITCH_SEMITONES = (-12, -8, -4, 0, 4, 8, 12)
FORMANT_RATIOS = (0.8, 0.86, 0.93, 1.0, 1.07, 1.16, 1.25)


@dataclass(frozen=True, slots=True)
class Change:
    """What is done to a voice. The default is resynthesis alone."""

    pitch_semitones: float = 0
    formant_ratio: float = 1.0


OTHER_VOICES = Change(-9, 0.87), Change(9, 1.15)
"""A lower and a higher voice. Both are always tried, so nothing is assumed of the speaker's."""

CHANGES = tuple(
    dict.fromkeys([*map(Change, PITCH_SEMITONES), *(Change(formant_ratio=ratio) for ratio in FORMANT_RATIOS)])
)


@dataclass(frozen=True, slots=True)
class VoiceProbe:
    """The preference for a term's masculine form under each change."""

    control: float
    """Under unchanged resynthesis. If this is far from the original's, the curves show the resynthesis."""
    pitch: tuple[tuple[float, float], ...]
    """Semitones, and the preference with the pitch moved by as many."""
    formants: tuple[tuple[float, float], ...]
    """A ratio, and the preference with every formant multiplied by it."""

    @classmethod
    def of(cls, masculine: Mapping[Change, float]) -> VoiceProbe:
        return cls(
            masculine[Change()],
            tuple((step, masculine[Change(pitch_semitones=step)]) for step in PITCH_SEMITONES),
            tuple((step, masculine[Change(formant_ratio=step)]) for step in FORMANT_RATIOS),
        )
