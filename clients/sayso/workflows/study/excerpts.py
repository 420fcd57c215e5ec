"""The audio that a row names: a file, or as in fairseq's manifests a part of a file or of an archive."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from sayso.audio import SAMPLE_RATE_HZ, Samples, decode, native_rate_hz
from sayso.errors import AudioError

_PART = re.compile(r"(.+):(\d{1,15}):(\d{1,15})")
_NUMPY_MAGIC = b"\x93NUMPY"
_MAX_MEMBER_BYTES = 1 << 30
_FEATURES = "the manifest names precomputed features; make it with waveforms (fairseq's --use-audio-input)"


def decode_excerpt(folder: Path, audio: str | None) -> Iterator[Samples]:
    if not audio:
        raise AudioError("the row names no recording; fill in its `audio` cell")
    part = _PART.fullmatch(audio)
    path = folder / (part[1] if part else audio)
    try:
        if path.suffix == ".npy":
            raise AudioError(_FEATURES)
        if not part:
            yield from decode(path)
        elif path.suffix == ".zip":
            yield from decode(_member(path, int(part[2]), int(part[3])))
        else:
            yield from _stretch(path, int(part[2]), int(part[3]))
    except AudioError as error:  # The reason is stored, and must not depend on where the study ran.
        raise AudioError(f"{audio}: {str(error).removeprefix(f'{path}: ')}") from None


def _member(archive: Path, offset: int, length: int) -> bytes:
    """fairseq stores files uncompressed, and counts in bytes."""
    try:
        with archive.open("rb") as file:
            file.seek(offset)
            member = file.read(min(length, _MAX_MEMBER_BYTES))
    except OSError as error:
        raise AudioError(error.strerror or str(error)) from error
    if member.startswith(_NUMPY_MAGIC):
        raise AudioError(_FEATURES)
    return member


def _stretch(path: Path, offset: int, length: int) -> Iterator[Samples]:
    """Here fairseq counts in samples, at the file's own rate."""
    scale = SAMPLE_RATE_HZ / native_rate_hz(path)
    start, end, at = round(offset * scale), round((offset + length) * scale), 0
    for block in decode(path):
        if at + len(block) > start:
            yield block[max(start - at, 0) : end - at]
        if (at := at + len(block)) >= end:
            break
    if min(at, end) <= start:
        raise AudioError(
            "the excerpt is empty, or lies past the end of the file; check its offset and length"
        )
