"""Writes a result without losing what is in its place.

Sayso knows an earlier output by a mark in the cache: an empty file, named by a hash of the job and of what
was written. So an output that anyone has changed since is no longer Sayso's to replace.
"""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TextIO

from sayso.errors import InputError, Setting
from sayso.files.cache import cache_folder
from sayso.files.text import STANDARD_STREAM, open_bytes
from sayso.files.writing import as_utf_8, write_bytes_atomically

_MARKS = "outputs.v1"
_BLOCK_BYTES = 1 << 20


def job_of(kind: str, *inputs: Path) -> str:
    """Names a job by what it writes and from which files."""
    return "\0".join([kind, *sorted(str(each.resolve()) for each in inputs)])


@dataclass
class Output:
    path: Path
    jobs: list[str]
    """The names of this job. More may be added until the output is complete."""
    force: bool = False
    earlier_jobs: list[str] = field(default_factory=list)
    """Other jobs whose outputs it may replace."""
    copies: list[str] = field(default_factory=list)
    """The SHA-256 of contents that are no loss: those of the file that it corrects."""

    def refuse_loss(self, new: str = "") -> None:
        """`new` is the hash of what would be written, if that is known yet."""
        if self.force or not self._is_file() or not self.path.stat().st_size:
            return
        old = hash_of(self.path)
        marks = (_mark(job, old) for job in (*self.jobs, *self.earlier_jobs))
        if old not in (new, *self.copies) and not any(map(_exists, marks)):
            raise InputError(
                f"{self.path} is there already, and is not an unchanged result of this same job, so it was "
                "kept; choose another name, or replace it with ",
                Setting("force"),
            )

    @contextlib.contextmanager
    def writing(self, parents: bool = False) -> Iterator[BinaryIO]:
        """The file takes its place only if the block ends well, and if nothing would be lost."""
        with write_bytes_atomically(self.path, parents=parents) as file:
            yield file
            file.flush()
            if self.path == STANDARD_STREAM or not Path(file.name).is_file():
                return
            self.refuse_loss(new := hash_of(Path(file.name)))
        with contextlib.suppress(OSError):  # With no cache, the next run needs `force`.
            (cache_folder() / _MARKS).mkdir(parents=True, exist_ok=True)
            for job in self.jobs:
                _mark(job, new).touch()

    @contextlib.contextmanager
    def writing_text(self) -> Iterator[TextIO]:
        with self.writing() as binary, as_utf_8(binary) as file:
            yield file

    def _is_file(self) -> bool:
        return self.path != STANDARD_STREAM and self.path.is_file()


def refuse_inputs(outputs: Iterable[Path], inputs: Sequence[Path]) -> None:
    """Not even by force, and under none of its names."""
    kept = {identity(each) for each in inputs}
    for path in outputs:
        if path != STANDARD_STREAM and identity(path) in kept:
            raise InputError(f"{path} is one of the inputs, and would be overwritten; choose another name")


def identity(path: Path) -> object:
    """The same for a file's links, and for its name in another letter case where that is the same file."""
    try:
        found = path.stat()
    except OSError:
        return path.resolve()
    return (found.st_dev, found.st_ino) if found.st_ino else path.resolve()


def hash_of(path: Path) -> str:
    digest = hashlib.sha256()
    with open_bytes(path, gzipped=False) as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()


def _mark(job: str, contents: str) -> Path:
    name = hashlib.sha256(f"{job}\0{contents}".encode(errors="surrogateescape")).hexdigest()
    return cache_folder() / _MARKS / name[:32]


def _exists(mark: Path) -> bool:
    with contextlib.suppress(OSError):
        return mark.exists()
    return False
