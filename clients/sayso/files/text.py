"""Reads lines of UTF-8 and writes files whole or not at all, with every byte as it was."""

from __future__ import annotations

import contextlib
import gzip
import io
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from sayso.errors import InputError

STANDARD_STREAM = Path("-")
MAX_LINE_CHARACTERS = 1_000_000


class TextLine(NamedTuple):
    number: int
    raw: str
    """With its ending, and any byte-order mark."""

    @property
    def span(self) -> tuple[int, int]:
        """Where the line's own text lies in `raw`."""
        return int(self.raw.startswith("\ufeff")), len(self.raw.rstrip("\r\n"))

    @property
    def text(self) -> str:
        return self.raw[slice(*self.span)]


def read_lines(path: Path, *, gzipped: bool = False, newline: str = "") -> Iterator[TextLine]:
    """Bytes that aren't UTF-8 come through as surrogates, so that only their own row is refused."""
    with (
        open_bytes(path, gzipped=gzipped) as binary,
        io.TextIOWrapper(binary, encoding="utf-8", errors="surrogateescape", newline=newline) as file,
    ):
        for number, raw in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), start=1):
            if "\0" in raw and number <= 2:
                raise InputError(f"{path} is not UTF-8 text; save it in that encoding")
            if len(raw) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{path}:{number}: a line is longer than {MAX_LINE_CHARACTERS:,} characters; "
                    "break it into shorter lines"
                )
            yield TextLine(number, raw)


@contextlib.contextmanager
def open_bytes(path: Path, *, gzipped: bool = True) -> Iterator[Any]:
    """With `gzipped`, a file whose name ends in `.gz` is unpacked as it is read."""
    try:
        with (
            open(sys.stdin.fileno(), "rb", closefd=False)
            if path == STANDARD_STREAM
            else path.open("rb") as file
        ):
            yield gzip.GzipFile(fileobj=file) if gzipped and path.suffix.lower() == ".gz" else file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: {getattr(error, 'strerror', None) or error}; check the path and the file"
        ) from error


def refuse_surrogates(text: str, place: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{place}: the line is not valid UTF-8; save the file in that encoding") from None


@contextlib.contextmanager
def write_atomically(path: Path, *, parents: bool = False) -> Iterator[TextIO]:
    """A failure leaves the old file whole. A pipe or a device is written to as it is."""
    with _writing(path), contextlib.ExitStack() as stack:
        if parents:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path == STANDARD_STREAM or (path.exists() and not path.is_file()):
            yield stack.enter_context(_open(sys.stdout.fileno() if path == STANDARD_STREAM else path, "w"))
        else:
            yield stack.enter_context(_open(stack.enter_context(replacing(path)), "w"))


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft beside the file, which takes the file's place if all goes well."""
    target = path.resolve()
    draft = target.with_name(f".sayso-{uuid.uuid4().hex}.part")
    with _writing(path):
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield draft
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError) or not error.strerror:
            raise
        raise InputError(
            f"can't write {path}: {error.strerror}; choose a place that you can write to"
        ) from error


def _open(file: Path | int, mode: str) -> TextIO:
    return open(  # type: ignore[return-value]
        file, mode, encoding="utf-8", errors="surrogateescape", newline="", closefd=isinstance(file, Path)
    )
