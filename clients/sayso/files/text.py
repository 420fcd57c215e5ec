"""Reads lines of UTF-8, with every byte as it was."""

from __future__ import annotations

import contextlib
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sayso.errors import InputError

STANDARD_STREAM = Path("-")
MAX_LINE_CHARACTERS = 1_000_000

_LINE = re.compile(r"(?!\Z)\ufeff?([^\r\n]*)(?:\r\n|\r|\n|\Z)")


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


class PlacedLine(NamedTuple):
    """A line of a text that was read whole, without its ending."""

    number: int
    text: str
    start: int
    end: int


def placed_lines(raw: str) -> Iterator[PlacedLine]:
    for number, line in enumerate(_LINE.finditer(raw), start=1):
        yield PlacedLine(number, line[1], *line.span(1))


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
            else path.open("rb", buffering=1 << 16) as file
        ):
            yield gzip.GzipFile(fileobj=file) if gzipped and path.suffix.lower() == ".gz" else file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: {getattr(error, 'strerror', None) or error}; check the path and the file"
        ) from error


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before the message of an error in reading it."""
    try:
        yield
    except InputError as error:
        if str(error).startswith(name_of(path)):
            raise
        raise type(error)(f"{name_of(path)}: ", error.message) from None


def name_of(path: Path) -> str:
    return "<stdin>" if path == STANDARD_STREAM else str(path)


def refuse_surrogates(text: str, place: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{place}: the line is not valid UTF-8; save the file in that encoding") from None
