"""Finds the recordings in folders."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from sayso.errors import AudioError

_AUDIO = (
    "aac ac3 aif aifc aiff amr ape au caf flac m4a m4b mka mp2 mp3 oga ogg opus sph spx w64 wav weba wma wv"
)
_VIDEO = "3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts mxf ogv ts webm wmv"
RECORDING_SUFFIXES = {f".{name}" for name in f"{_AUDIO} {_VIDEO}".split()}


def find_recordings(paths: Iterable[Path]) -> list[Path]:
    """Each file as it is given; for each folder, the audio and video under it that isn't hidden."""
    found = []
    for path in paths:
        inside = (
            sorted(each for each in path.rglob("*") if _is_recording(each, path)) if path.is_dir() else [path]
        )
        if not inside:
            raise AudioError(
                f"{path}: the folder holds no audio or video files; "
                "name another folder, or the files themselves"
            )
        found += inside
    return found


def _is_recording(path: Path, folder: Path) -> bool:
    hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    return path.suffix.lower() in RECORDING_SUFFIXES and path.is_file() and not hidden
