"""Writes a file whole or not at all, and keeps its owner, its mode and its links."""

from __future__ import annotations

import contextlib
import filecmp
import io
import os
import shutil
import sys
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from sayso.errors import InputError
from sayso.files.text import STANDARD_STREAM

_drafts: set[Path] = set()


@contextlib.contextmanager
def write_atomically(path: Path, *, parents: bool = False) -> Iterator[TextIO]:
    """As UTF-8. See `write_bytes_atomically`."""
    with write_bytes_atomically(path, parents=parents) as binary, as_utf_8(binary) as file:
        yield file


@contextlib.contextmanager
def as_utf_8(binary: BinaryIO) -> Iterator[TextIO]:
    file = io.TextIOWrapper(binary, "utf-8", "surrogateescape", newline="", write_through=True)
    try:
        yield file
    finally:
        file.detach()


@contextlib.contextmanager
def write_bytes_atomically(path: Path, *, parents: bool = False) -> Iterator[BinaryIO]:
    """A failure leaves the old file whole. A pipe or a device is written to as it is."""
    with _writing(path), contextlib.ExitStack() as stack:
        if parents:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path == STANDARD_STREAM:
            yield stack.enter_context(open(sys.stdout.fileno(), "wb", closefd=False))
        else:
            is_device = path.exists() and not path.is_file()
            yield stack.enter_context(
                (path if is_device else stack.enter_context(replacing(path))).open("wb")
            )


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft beside the file, which takes the file's place if all goes well."""
    target = path.resolve()
    draft = target.with_name(f".sayso-{uuid.uuid4().hex}.part")
    _drafts.add(draft)
    with _writing(path):
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield draft
                os.fsync(file.fileno())
            _take_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)
            _drafts.discard(draft)


def remove_drafts() -> None:
    """For a process that is about to be killed."""
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)


def _take_place(draft: Path, target: Path) -> None:
    old, new = target.stat() if target.exists() else None, draft.stat()
    if old and (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError:  # Only root can give a file away, but its group may write into it.
            if os.access(target, os.W_OK):
                return _copy_into(draft, target)
    draft.replace(target)
    return None


def _copy_into(draft: Path, target: Path) -> None:
    """This can be interrupted, so until it ends the draft stays, under a name that nothing removes."""
    if not filecmp.cmp(draft, target, shallow=False):
        spare = draft.rename(draft.with_name(f"{target.name}{draft.stem}"))
        shutil.copyfile(spare, target)
        spare.unlink()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other Sayso is rewriting a file, and keep the others waiting. It needs no lock file."""
    if sys.platform == "win32":  # There, a file that another process has open can't be replaced.
        yield
        return
    import fcntl

    while path.is_file() and os.access(path, os.R_OK):
        with path.open("rb") as file:
            with contextlib.suppress(OSError):  # Some network file systems have no such locks.
                fcntl.flock(file, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # Otherwise it was replaced meanwhile.
                yield
                return
    yield


def watched(path: Path) -> Callable[[], None]:
    """Gives a function that fails if another program has saved a file in the meantime."""

    def state() -> tuple[int, ...]:
        return ((found := path.stat()).st_ino, found.st_size, found.st_mtime_ns) if path.is_file() else ()

    def refuse_change() -> None:
        if state() != before:
            raise InputError(
                f"{path} was changed by another program meanwhile, so it was left alone; run this again"
            )

    before = state()
    return refuse_change


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError) or not error.strerror:
            raise
        name = "to standard output" if path == STANDARD_STREAM else path
        raise InputError(
            f"can't write {name}: {error.strerror}; choose a place that you can write to"
        ) from error
