"""Chooses the audio track of a recording that has several."""

from __future__ import annotations

import contextlib

from sayso.audio.decoding import Recording, decode, ranked_tracks
from sayso.audio.pauses import is_silent, split_at_pauses
from sayso.errors import AudioError


def sounding_track(recording: Recording) -> int:
    """The likeliest track that is not silent throughout."""
    tracks = ranked_tracks(recording)
    for track in tracks if len(tracks) > 1 else ():
        with contextlib.suppress(AudioError):  # Another track may have a codec that can be read.
            if not all(is_silent(each.samples) for each in split_at_pauses(decode(recording, track))):
                return track
    return tracks[0]
