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

MAX_DOCUMENT_BYTES = 64_000_000
"""In a file that is read whole, such as subtitles. In a file of rows, it limits one line."""
OPENING_LINES = 50

BLOCK_BYTES = 1 << 16
_IDLE_SECONDS = 0.05
_BOM = "\ufeff"
_DECLARATION = re.compile(
    rb"""(?:\A<\?xml[^<>]*encoding=["']|\n(?:msgstr )?"[^\n]*Content-Type:[^\n]*?charset=)([\w-]+)"""
)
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


def in_memory(data: bytes) -> io.BufferedReader:
    return io.BufferedReader(io.BytesIO(data), BLOCK_BYTES)


def _declared(opening: bytes) -> str | None:
    """Editors that save as UTF-8 leave an old declaration in place, and no other encoding looks like it."""
    if not (found := _DECLARATION.search(opening)) or b"utf" in found[1].lower():
        return None
    is_utf_8 = not opening.isascii() and "\ufffd" not in opening.decode(errors="replace")[:-1]
    return None if is_utf_8 or not webencodings.lookup(label := found[1].decode()) else label


class TextInput:
    """A byte-order mark overrides `encoding`, and stays at the start of the text.

    With no `encoding`, a file that declares its own, as PO and XML do, is read in that. One that `is_whole`
    is refused at once if it is too large to be read so.
    """

    def __init__(
        self, file: io.BufferedReader, name: object, encoding: str | None, is_whole: bool = False
    ) -> None:
        self._file, self._name, self._fallback = file, name, find_encoding(encoding or _declared(file.peek()))
        self._size = 0
        if file.seekable():  # A file that doesn't decode is refused before any of it is used.
            start = file.tell()
            self._size = file.seek(0, io.SEEK_END) - start
            self._refuse_length(self._size if is_whole else 0, "the file")
            file.seek(start)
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

    @property
    def encoding(self) -> webencodings.Encoding:
        return self._decoder.encoding or self._fallback

    def encode(self, text: str) -> bytes:
        encoding = self.encoding
        try:
            return webencodings.encode(text, encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self._name}: a correction needs “{text[error.start]}”, which {encoding.name} lacks; "
                "convert the file to UTF-8, and leave out ",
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
        self._refuse_length(self._size, "the file")
        parts = [*(line.raw for line in self._lines), *self._partial]
        length = sum(map(len, parts))
        while not self._ended:
            parts.append(self._decode_block())
            self._refuse_length(length := length + len(parts[-1]), "the file")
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
        block = self._file.read1(BLOCK_BYTES)
        self._hash.update(block)
        self._ended, self._first_bytes = not block, (self._first_bytes + block[:3])[:3]
        try:
            text = self._decoder.decode(block, self._ended)
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise InputError(
                f"{self._name} is not {self.encoding.name.upper()} text; name its encoding with ",
                Setting("encoding"),
                ", such as windows-1252 or utf-16",
            )
        if self._decoder.encoding and not self._has_text:
            self._has_text = True
            mark = webencodings.encode(_BOM, self._decoder.encoding, "ignore")
            return _BOM + text if mark and self._first_bytes.startswith(mark) else text
        return text

    def _refuse_length(self, length: int, what: str) -> None:
        if length > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"{self._name}: {what} is larger than {MAX_DOCUMENT_BYTES // 10**6} MB; split it"
            )
