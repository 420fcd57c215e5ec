"""Decoding, splitting at pauses, and resynthesis."""

from sayso.audio.decoding import (
    MAX_SEGMENT_SECONDS,
    SAMPLE_RATE_HZ,
    Recording,
    Samples,
    decode,
    encode_mp3,
    encode_wav,
    name_of,
    native_rate_hz,
    read,
)
from sayso.audio.speaker_encoder import can_group_voices
from sayso.audio.tracks import sounding_track

__all__ = [
    "MAX_SEGMENT_SECONDS",
    "SAMPLE_RATE_HZ",
    "Recording",
    "Samples",
    "can_group_voices",
    "decode",
    "encode_mp3",
    "encode_wav",
    "name_of",
    "native_rate_hz",
    "read",
    "sounding_track",
]
