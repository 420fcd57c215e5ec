"""Reads a file of translations in its encoding, line by line as they arrive."""

from __future__ import annotations

import hashlib
import io
import os
import re
import select
from collections import deque
from collections.abc import Iterator
from itertools import islice

import webencodings

from sayso.errors import InputError, Setting
from sayso.files.text import TextLine

MAX_DOCUMENT_CHARACTERS = 64_000_000
"""In a file that is read whole, such as subtitles. In a file of rows, it limits one line."""
OPENING_LINES = 50

_BLOCK_BYTES = 1 << 16
_IDLE_SECONDS = 0.05
_BOM = "\ufeff"
_LINE_END = re.compile(r"\r\n|\r(?!\Z)|\n")


def find_encoding(label: str | None) -> webencodings.Encoding:
    """By its name in the WHATWG's Encoding Standard. The default is UTF-8."""
    if encoding := webencodings.lookup(label or "utf-8") or webencodings.lookup(
        (label or "").replace("-", "")
    ):
        return encoding
    raise InputError(
        f"{label!r} is not an encoding; give ",
        Setting("encoding"),
        " one such as utf-8, windows-1252 or utf-16",
    )


class TextInput:
    """A byte-order mark overrides `encoding`, and stays at the start of the text."""

    def __init__(self, file: io.BufferedReader, name: object, encoding: str | None) -> None:
        self._file, self._name, self._fallback = file, name, find_encoding(encoding)
        if file.seekable():  # A file that doesn't decode is refused before any of it is used.
            start = file.tell()
            self._reset()
            while not self._ended:
                self._decode_block()
            file.seek(start)
        self._reset()

    def _reset(self) -> None:
        self._decoder = webencodings.IncrementalDecoder(self._fallback, "strict")
        self._hash, self._first_bytes = hashlib.sha256(), b""
        self._lines: deque[TextLine] = deque()
        self._partial: list[str] = []
        self._count = self._partial_length = 0
        self._ended = self._has_text = False

    @property
    def fingerprint(self) -> str:
        """Of the bytes that have been read."""
        return self._hash.hexdigest()

    def encode(self, text: str) -> bytes:
        encoding = self._decoder.encoding or self._fallback
        try:
            return webencodings.encode(text, encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self._name}: a correction needs “{text[error.start]}”, which {encoding.name} lacks; "
                "save the file as UTF-8, and leave out ",
                Setting("encoding"),
            ) from None

    def __iter__(self) -> Iterator[TextLine]:
        while self._lines or not self._ended:
            if self._lines:
                yield self._lines.popleft()
            else:
                self._read_block()

    def opening(self, wait: bool = False) -> list[TextLine]:
        """The first lines, which stay to be read. From a pipe, those that have come, unless we `wait`."""
        while not self._ended and len(self._lines) < OPENING_LINES:
            if not wait and any(line.text.strip() for line in self._lines) and not self._has_bytes():
                break
            self._read_block()
        return list(islice(self._lines, OPENING_LINES))

    def whole(self) -> str:
        parts, length = [], 0
        for line in self:
            parts.append(line.raw)
            self._refuse_length(length := length + len(line.raw), "the file")
        return "".join(parts)

    def is_waiting(self) -> bool:
        """Whether the next line has yet to come down a pipe."""
        return not self._lines and not self._ended and not self._has_bytes()

    def _has_bytes(self) -> bool:
        return (
            self._file.seekable()
            or os.name != "posix"
            or bool(select.select([self._file], [], [], _IDLE_SECONDS)[0])
        )

    def _read_block(self) -> None:
        text, start = self._decode_block(), 0
        if self._partial and self._partial[-1].endswith("\r"):  # Its "\n" may be in this block.
            text, self._partial[-1] = "\r" + text, self._partial[-1][:-1]
        for ending in _LINE_END.finditer(text):
            self._end_line(text[start : ending.end()])
            start = ending.end()
        if rest := text[start:]:
            self._partial.append(rest)
            self._partial_length += len(rest)
            self._refuse_length(self._partial_length, f"line {self._count + 1}")
        if self._ended and self._partial:
            self._end_line("")

    def _end_line(self, last_part: str) -> None:
        self._count += 1
        self._lines.append(TextLine(self._count, "".join([*self._partial, last_part])))
        self._partial, self._partial_length = [], 0

    def _decode_block(self) -> str:
        block = self._file.read1(_BLOCK_BYTES)
        self._hash.update(block)
        self._ended, self._first_bytes = not block, (self._first_bytes + block[:3])[:3]
        try:
            text = self._decoder.decode(block, self._ended)
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise InputError(
                f"{self._name} is not {(self._decoder.encoding or self._fallback).name.upper()} text; "
                "name its encoding with ",
                Setting("encoding"),
                ", such as windows-1252 or utf-16",
            )
        if self._decoder.encoding and not self._has_text:
            self._has_text = True
            mark = webencodings.encode(_BOM, self._decoder.encoding, "ignore")
            return _BOM + text if mark and self._first_bytes.startswith(mark) else text
        return text

    def _refuse_length(self, length: int, what: str) -> None:
        if length > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"{self._name}: {what} is longer than {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
            )
