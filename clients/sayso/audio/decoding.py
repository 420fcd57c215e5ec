"""Decodes any audio or video, through PyAV, to what every service takes: mono at 16 kHz."""

from __future__ import annotations

import contextlib
import io
import os
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sayso.errors import AudioError

if (
    TYPE_CHECKING
):  # Functions import it themselves: it is large, and a service that is sent samples needs none.
    import av

Samples = NDArray[np.float32]
Recording = str | os.PathLike[str] | bytes
"""A path, or the contents of a file."""

SAMPLE_RATE_HZ = 16_000
MAX_SEGMENT_SECONDS = 30

_ENGLISH_TAGS = ("en", "eng")
_CANCELLED_SHARE = 0.1
"""Of the channels' energy, that is left in their sum. Unrelated channels leave all of it."""
_MEMORY_SECONDS = 1


def name_of(recording: Recording) -> str | None:
    return None if isinstance(recording, bytes) else os.fspath(recording)


def decode(recording: Recording, track: int | None = None) -> Iterator[Samples]:
    """Yield one audio track, a few milliseconds at a time. Tracks count from 1. See `ranked_tracks`."""
    count = 0
    with _opened(recording) as media:
        tracks = media.streams.audio
        if track is not None and not 1 <= track <= len(tracks):
            raise _UnusableAudioError(
                f"there is no audio track {track}; the first is 1, and the last is {len(tracks)}"
            )
        for block in _mono(_resampled(media.decode(tracks[(track or _ranked(tracks)[0]) - 1]))):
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


def ranked_tracks(recording: Recording) -> list[int]:
    """The audio tracks, likeliest first: those that are tagged as English, and then the file's default."""
    with _opened(recording) as media:
        return _ranked(media.streams.audio)


def native_rate_hz(recording: Recording) -> int:
    with _opened(recording) as media:
        tracks = media.streams.audio
        return tracks[_ranked(tracks)[0] - 1].sample_rate or SAMPLE_RATE_HZ


def read(recording: Recording) -> Samples:
    """The whole recording at once."""
    return np.concatenate(list(decode(recording)))


def encode_mp3(samples: Samples) -> bytes:
    """For a page's player: small, and every browser plays it."""
    import av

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
    import av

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


def _ranked(tracks: Sequence[av.AudioStream]) -> list[int]:
    import av

    def rank(number: int) -> tuple[bool, bool]:
        track = tracks[number - 1]
        return track.language not in _ENGLISH_TAGS, not track.disposition & av.stream.Disposition.default

    return sorted(range(1, len(tracks) + 1), key=rank)


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """A stream may change its rate or layout on the way."""
    import av

    resampler, shape = av.AudioResampler(), None
    for frame in frames:
        if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
            yield from resampler.resample(None)
            resampler = av.AudioResampler(format="flt", rate=SAMPLE_RATE_HZ)
        yield from resampler.resample(frame)
    yield from resampler.resample(None)


def _mono(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    """The mean of the channels. While they cancel, as when one is wired in reverse, the first loud one."""
    energies, energy_of_sum = np.zeros(0), 0.0
    for frame in frames:
        if frame is None or not frame.samples:
            continue
        channels = frame.to_ndarray().reshape(frame.samples, -1)
        mean = channels.mean(axis=1, dtype=np.float32)
        if channels.shape[1] == 1 or not np.isfinite(mean).all():
            yield mean
            continue
        if len(energies) != channels.shape[1]:
            energies, energy_of_sum = np.zeros(channels.shape[1]), 0.0
        kept = np.exp(-frame.samples / (_MEMORY_SECONDS * SAMPLE_RATE_HZ))
        energies = kept * energies + np.square(channels, dtype=np.float64).sum(axis=0)
        energy_of_sum = kept * energy_of_sum + np.square(channels.sum(axis=1, dtype=np.float64)).sum()
        cancels = energy_of_sum < _CANCELLED_SHARE * energies.sum()
        yield channels[:, np.argmax(energies > energies.max() / 4)].astype(np.float32) if cancels else mean
