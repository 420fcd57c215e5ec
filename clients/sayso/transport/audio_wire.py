"""Converts audio, spectrograms and explanations to and from protobuf messages."""

from __future__ import annotations

import hashlib
from dataclasses import asdict, replace

import numpy as np
from numpy.typing import NDArray

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.results.explanation import (
    BandScore,
    Explanation,
    Fate,
    Method,
    Spectrogram,
    VoiceEffect,
    VoiceStep,
    WordScore,
)
from sayso.transport.wire import EnumCodec, optional_field, unpack_flat
from sayso.v1 import attribution_pb2, common_pb2

METHODS = EnumCodec(Method, attribution_pb2.Method)
FATES = EnumCodec(Fate, attribution_pb2.Fate)


def pack_audio(samples: Samples) -> common_pb2.Audio:
    return common_pb2.Audio(samples=samples.astype("<f4").tobytes(), sample_rate_hz=SAMPLE_RATE_HZ)


def pack_digest(samples: Samples) -> common_pb2.Audio:
    """For a service that has just been sent the samples."""
    return common_pb2.Audio(
        sha256=hashlib.sha256(samples.astype("<f4").tobytes()).digest(), sample_rate_hz=SAMPLE_RATE_HZ
    )


def pack_spectrogram(spectrogram: Spectrogram) -> attribution_pb2.Spectrogram:
    return attribution_pb2.Spectrogram(
        log_mel=_pack_grid(spectrogram.log_mel),
        bin_hz=spectrogram.bin_hz,
        frame_seconds=spectrogram.frame_seconds,
    )


def unpack_spectrogram(message: attribution_pb2.Spectrogram) -> Spectrogram:
    return Spectrogram(_unpack_grid(message.log_mel), tuple(message.bin_hz), message.frame_seconds)


def pack_explanation(explanation: Explanation) -> attribution_pb2.Explanation:
    return attribution_pb2.Explanation(
        method=METHODS.pack(explanation.method),
        mask_count=explanation.mask_count,
        saliency=_pack_grid(explanation.saliency),
        fate=FATES.pack(explanation.fate),
        flipped_at=explanation.flipped_at,
        flipped_translation=explanation.flipped_translation,
        control=map(FATES.pack, explanation.control),
        control_flipped_at=explanation.control_flipped_at,
        frequency_profile=explanation.frequency_profile,
        touches_pitch_band=explanation.touches_pitch_band,  # type: ignore[arg-type]
        words=map(asdict, explanation.words),
        voice=asdict(explanation.voice) if explanation.voice else None,
    )


def unpack_explanation(message: attribution_pb2.Explanation) -> Explanation:
    return Explanation(
        method=METHODS[message.method],
        mask_count=message.mask_count,
        saliency=_unpack_grid(message.saliency),
        fate=FATES[message.fate],
        flipped_at=optional_field(message, "flipped_at"),
        flipped_translation=optional_field(message, "flipped_translation"),
        control=tuple(FATES[fate] for fate in message.control),
        control_flipped_at=tuple(message.control_flipped_at),
        frequency_profile=tuple(message.frequency_profile),
        touches_pitch_band=optional_field(message, "touches_pitch_band"),
        words=tuple(unpack_flat(WordScore, word) for word in message.words),
        voice=_unpack_effect(message.voice) if message.HasField("voice") else None,
    )


def _unpack_effect(message: attribution_pb2.VoiceEffect) -> VoiceEffect:
    effect = replace(
        unpack_flat(VoiceEffect, message),
        steps=tuple(unpack_flat(VoiceStep, each) for each in message.steps),
        bands=tuple(unpack_flat(BandScore, each) for each in message.bands),
    )
    return effect if effect.bands else replace(effect, top_fifth_shift=None, random_fifth_shift=None)


def _pack_grid(values: NDArray[np.float32]) -> attribution_pb2.Grid:
    bins, frames = values.shape
    return attribution_pb2.Grid(bin_count=bins, frame_count=frames, values=values.astype("<f4").tobytes())


def _unpack_grid(message: attribution_pb2.Grid) -> NDArray[np.float32]:
    return np.frombuffer(message.values, "<f4").reshape(message.bin_count, message.frame_count)
