"""A folder of results that is written in numbered parts, so that the work can be resumed, sharded and merged.

Each part is one file, written whole or not at all. `settings.json` holds what the parts depend on.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import filelock

from sayso.errors import InputError
from sayso.files.writing import replacing, write_atomically
from sayso.results.progress import Progress
from sayso.version import __version__


@dataclass(frozen=True)
class Shard:
    index: int = 1
    count: int = 1

    @classmethod
    def parse(cls, text: str | None) -> Shard:
        """Read `I/N`. Shard 0 is shard N, so the numbers may run from 0 or from 1."""
        match = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text or "1/1")
        if not match or not int(match[1]) <= int(match[2]) > 0:
            raise InputError(f"{text!r} is not a shard; write I/N, such as 2/4")
        return cls(int(match[1]) or int(match[2]), int(match[2]))

    def takes(self, number: int) -> bool:
        return number % self.count == self.index % self.count


class ResumableFolder:
    KIND: ClassVar[str]
    FORMAT_VERSION: ClassVar[int]
    PART_FOLDERS: ClassVar[tuple[str, ...]]
    """A part is done once its file is in the last of these."""
    DEFAULTS: ClassVar[Mapping[str, Any]] = {}
    """What holds for a folder that was started before these settings existed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._settings = path / "settings.json"

    def settings(self) -> dict[str, Any]:
        if not self._settings.is_file():
            raise InputError(f"{self.path} holds no {self.KIND}; give the folder that --out named")
        stored = self.read_json(self._settings)
        if stored.get("kind") != self.KIND or not isinstance(stored.get("format_version"), int):
            raise InputError(f"{self.path} holds something other than a {self.KIND}; check the path")
        if stored["format_version"] > self.FORMAT_VERSION:
            raise InputError(f"{self.path} was written by a newer Sayso; upgrade to read it")
        return stored

    def progress(self) -> Progress:
        """How much of the whole work this folder holds."""
        raise NotImplementedError

    def validate_settings(self, settings: Mapping[str, Any]) -> None:
        """Fail if the folder holds anything but this work under these settings."""
        if not self._settings.exists():
            others = self.path.is_dir() and any(not each.name.startswith(".") for each in self.path.iterdir())
            if (others and not self._settings.exists()) or self.path.is_file():
                raise InputError(f"{self.path} is not empty, and holds no {self.KIND}; choose another folder")
            return
        stored = {**self.DEFAULTS, **self.settings()}
        for name, value in json.loads(json.dumps(settings)).items():
            if name not in ("sayso", "format_version") and stored.get(name, value) != value:
                what = f"{name.replace('_', ' ')} {_shown(stored[name])}, not {_shown(value)}"
                what = "another input" if name == "input" else what
                raise InputError(f"{self.path} was started with {what}; use the same, or another folder")

    def record_settings(self, settings: Mapping[str, Any]) -> None:
        """Store the settings that are new to the folder, and refuse any that differ from the stored ones."""
        with self.lock("settings"):
            self.validate_settings(settings)
            stored = self.settings() if self._settings.exists() else {}
            # Parts of an older version are read as they are, beside the new ones.
            version = {"format_version": self.FORMAT_VERSION}
            about = {"kind": self.KIND, **version, "sayso": __version__}
            if (merged := {**about, **settings, **stored, **version}) != stored:
                self.write_json(self._settings, merged, indent=1)

    @contextlib.contextmanager
    def locked_for_work(self, settings: Mapping[str, Any], shard: Shard) -> Iterator[None]:
        self.record_settings(settings)
        for name in self.PART_FOLDERS:
            (self.path / name).mkdir(exist_ok=True)
        with self.lock(f"shard-{shard.index}-of-{shard.count}", wait=False):
            yield

    @classmethod
    def is_at(cls, path: Path) -> bool:
        settings = path / "settings.json"
        return settings.is_file() and cls.read_json(settings).get("kind") == cls.KIND

    def merge_from(self, shards: Iterable[str | os.PathLike[str]]) -> None:
        """Copy in the parts that other folders of the same work have done."""
        if not (others := [type(self)(Path(each)) for each in shards]):
            raise InputError("name the folders to merge")
        for other in others:
            others[0].validate_settings(other.settings())
        for other in others:
            self._copy_parts(other)

    def _copy_parts(self, other: ResumableFolder) -> None:
        with self.locked_for_work(other.settings(), Shard()):
            for name in self.PART_FOLDERS:
                for part in sorted((other.path / name).glob("[0-9]*")):
                    with replacing(self.path / name / part.name) as draft:
                        shutil.copyfile(part, draft)

    @contextlib.contextmanager
    def lock(self, name: str, wait: bool = True) -> Iterator[None]:
        """The system frees a lock when its process ends, however it ends."""
        lock = filelock.FileLock(self.path / ".locks" / name, timeout=-1 if wait else 0)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError(
                f"another process is doing the same work in {self.path}; wait for it, or stop it"
            ) from None
        except OSError as error:
            raise InputError(
                f"can't write in {self.path}: {error.strerror}; choose another folder"
            ) from error
        try:
            yield
        finally:
            lock.release()

    @staticmethod
    def read_json(path: Path) -> dict[str, Any]:
        try:
            return dict(json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"{path} is damaged, or can't be read; restore it, or start again in a new folder"
            ) from error

    @staticmethod
    def write_json(path: Path, value: object, indent: int | None = None) -> None:
        with write_atomically(path) as file:
            print(json.dumps(value, ensure_ascii=False, indent=indent, allow_nan=False), file=file)


def _shown(setting: object) -> str:
    return " ".join(map(str, setting.values())) if isinstance(setting, dict) else str(setting)
