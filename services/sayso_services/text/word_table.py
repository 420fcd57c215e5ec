"""Read-only tables from words to strings, which open at once however large they are.

Published dictionaries are compressed, and unpacking one takes far longer than checking a sentence. So each is
converted once into a hash table in the cache folder, and memory-mapped from then on. SQLite would release the
GIL on every look-up, and so make each one wait for any other busy thread.

A file holds the number of buckets, the offset of each bucket and of the end, and then the buckets. A bucket
is a checksum and a run of `\\nKEY\\tVALUE`. Each look-up verifies its own bucket, so that damage is noticed
without reading the whole file.
"""

from __future__ import annotations

import contextlib
import itertools
import mmap
import struct
import threading
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from sayso.errors import InputError
from sayso.files.cache import cache_folder
from sayso.files.writing import replacing

FORMAT_VERSION = 3
"""Part of each file's name. Raise it when the layout, or what any table holds, changes."""

_WORDS_IN_A_BUCKET = 8
_NUMBER = struct.Struct("<I")
_SPAN = struct.Struct("<II")
_building = threading.Lock()


class WordTable:
    """`rebuild` gives the data anew, if what is there turns out to be damaged."""

    def __init__(self, data: bytes | mmap.mmap, rebuild: Callable[[], bytes | mmap.mmap]) -> None:
        self._data, self._rebuild = data, rebuild

    def get(self, word: str) -> str | None:
        key = word.encode(errors="surrogatepass")
        while (bucket := _bucket(data := self._data, key)) is None:
            with _building:
                if self._data is data:
                    self._data = self._rebuild()
        if (at := bucket.find(b"\n%b\t" % key)) < 0:
            return None
        return bucket[at + len(key) + 2 :].partition(b"\n")[0].decode()


def _bucket(data: bytes | mmap.mmap, key: bytes) -> bytes | None:
    """None if it is damaged."""
    try:
        (count,) = _NUMBER.unpack_from(data)
        number = crc32(key) % count
        start, end = _SPAN.unpack_from(data, _NUMBER.size * (number + 1))
        (checksum,) = _NUMBER.unpack_from(data, start)
    except (struct.error, ZeroDivisionError):
        return None
    bucket = data[start + _NUMBER.size : end]
    return bucket if crc32(bucket, count + number) == checksum else None


def pack(words: Mapping[str, str]) -> bytes:
    """Neither keys nor values may hold a tab or a line break."""
    count = len(words) // _WORDS_IN_A_BUCKET + 1
    contents = [bytearray() for _ in range(count)]
    for word, value in words.items():
        key = word.encode()
        contents[crc32(key) % count] += b"\n%b\t%b" % (key, value.encode())
    buckets = [_NUMBER.pack(crc32(each, count + number)) + each for number, each in enumerate(contents)]
    offsets = itertools.accumulate(map(len, buckets), initial=_NUMBER.size * (count + 2))
    return b"".join([*map(_NUMBER.pack, (count, *offsets)), *buckets])


def cached_table(name: str, package: str, read: Callable[[], Mapping[str, str]]) -> WordTable:
    """The table of what `read` takes from an installed package. `read` is called only if it is not cached."""
    path = cache_folder() / f"{name}.{package}-{version(package)}.v{FORMAT_VERSION}"

    def build() -> bytes | mmap.mmap:
        data = pack(read())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(data)
            return _open(path)
        except (OSError, InputError):  # With nowhere to write, as in some containers, it stays in memory.
            return data

    with _building:
        with contextlib.suppress(OSError, ValueError):
            return WordTable(_open(path), build)
        return WordTable(build(), build)


def _open(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
