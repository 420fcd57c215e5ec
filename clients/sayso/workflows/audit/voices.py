"""Finds who speaks when in a recording for which no turns were given."""

from __future__ import annotations

from itertools import groupby

from sayso.audio import Recording, decode
from sayso.audio.speakers import voices_in
from sayso.files.voices.names import numbered_voice
from sayso.files.voices.timeline import Diarization, Turn

ONE_VOICE = "One voice was assumed for the whole recording. Sayso's [speakers] extra tells voices apart."
UNSURE = ""
"""The voice of a turn that is like none of the others, or like two."""


def find_voices(recording: Recording, track: int | None) -> Diarization | None:
    """None if it has no more than one."""
    stretches = voices_in(decode(recording, track))
    if len({voice for _, voice in stretches} - {None}) < 2:
        return None
    runs = ((voice, [span for span, _ in run]) for voice, run in groupby(stretches, key=lambda each: each[1]))
    return Diarization(
        Turn(spans[0][0], spans[-1][1], UNSURE if voice is None else numbered_voice(voice))
        for voice, spans in runs
    )
