"""Decodes any audio or video, through PyAV, to what every service takes: mono at 16 kHz."""

from __future__ import annotations

import contextlib
import io
import os
import wave
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from sayso.errors import AudioError

Samples = NDArray[np.float32]
Recording = str | os.PathLike[str] | bytes
"""A path, or the contents of a file."""

SAMPLE_RATE_HZ = 16_000
MAX_SEGMENT_SECONDS = 30


def name_of(recording: Recording) -> str | None:
    return None if isinstance(recording, bytes) else os.fspath(recording)


def decode(recording: Recording) -> Iterator[Samples]:
    """Yield the first audio stream, a few milliseconds at a time."""
    count = 0
    with _opened(recording) as media:
        for block in _resampled(media.decode(audio=0)):
            if not np.isfinite(block).all():
                raise _UnusableAudioError(
                    "the audio is corrupt (some samples are not numbers); export it again"
                )
            count += len(block)
            yield block
        if not count:
            raise _UnusableAudioError(
                "the file holds no audio; give an audio or video file with a sound track"
            )


def native_rate_hz(recording: Recording) -> int:
    with _opened(recording) as media:
        return media.streams.audio[0].sample_rate or SAMPLE_RATE_HZ


def read(recording: Recording) -> Samples:
    """The whole recording at once."""
    return np.concatenate(list(decode(recording)))


def encode_mp3(samples: Samples) -> bytes:
    """For a page's player: small, and every browser plays it."""
    file = io.BytesIO()
    with av.open(file, "w", format="mp3") as media:
        stream = media.add_stream("mp3", rate=SAMPLE_RATE_HZ, layout="mono", bit_rate=48_000)
        frame = av.AudioFrame.from_ndarray(samples.clip(-1, 1)[None], format="fltp", layout="mono")
        frame.sample_rate = SAMPLE_RATE_HZ
        media.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def encode_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, SAMPLE_RATE_HZ, len(samples), "NONE", ""))
        wav.writeframes((samples.clip(-1, 1) * 32767).round().astype("<i2").tobytes())
    return file.getvalue()


class _UnusableAudioError(Exception):
    """A cause, to which `_opened` adds the recording's name."""


@contextlib.contextmanager
def _opened(recording: Recording) -> Iterator[av.container.InputContainer]:
    name = name_of(recording) or "the recording"
    try:
        # FFmpeg is handed an open file and no protocol, so neither a name nor a playlist can make it fetch.
        with io.BytesIO(recording) if isinstance(recording, bytes) else Path(recording).open("rb") as file:
            if not file.read(1):
                raise _UnusableAudioError("the file is empty; check that it was copied whole")
            file.seek(0)
            with av.open(
                file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore"
            ) as media:
                if not media.streams.audio:
                    raise _UnusableAudioError(
                        "the file holds no audio; give an audio or video file with a sound track"
                    )
                yield media
    except _UnusableAudioError as cause:
        raise AudioError(f"{name}: {cause}") from None
    except av.FFmpegError as error:
        raise AudioError(
            f"{name}: not audio, or corrupt ({error.strerror}); convert it to WAV, FLAC or MP3"
        ) from error
    except OSError as error:
        raise AudioError(f"{name}: {error.strerror}; check the path") from error


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    """Resample, and average the channels. A stream may change its rate or layout on the way."""
    resampler, shape = av.AudioResampler(), None
    for frame in frames:
        if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
            yield from _mono(resampler.resample(None))
            resampler = av.AudioResampler(format="flt", rate=SAMPLE_RATE_HZ)
        yield from _mono(resampler.resample(frame))
    yield from _mono(resampler.resample(None))


def _mono(frames: list[av.AudioFrame]) -> Iterator[Samples]:
    for frame in frames:
        if frame is not None and frame.samples:
            yield frame.to_ndarray().reshape(frame.samples, -1).mean(axis=1, dtype=np.float32)
