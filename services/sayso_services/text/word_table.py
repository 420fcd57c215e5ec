"""Read-only tables from words to strings, which open at once however large they are.

Published dictionaries are compressed, and unpacking one takes far longer than checking a sentence. So each is
converted once into a hash table in the cache folder, and memory-mapped from then on. SQLite would release the
GIL on every look-up, and so make each one wait for any other busy thread.

A file holds the number of buckets, the offset of each bucket and of the end, and then the buckets. A bucket
is a run of `\\nKEY\\tVALUE`.
"""

from __future__ import annotations

import contextlib
import itertools
import mmap
import os
import struct
import threading
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

import platformdirs

from sayso.errors import InputError
from sayso.files.writing import replacing

FORMAT_VERSION = 1
"""Part of each file's name. Raise it when the layout, or what any table holds, changes."""

_WORDS_IN_A_BUCKET = 8
_NUMBER = struct.Struct("<I")
_SPAN = struct.Struct("<II")
_building = threading.Lock()


class WordTable:
    def __init__(self, data: bytes | mmap.mmap) -> None:
        """Raises `ValueError` or `struct.error` if the data has been cut short."""
        (self._bucket_count,) = _NUMBER.unpack_from(data)
        (size,) = _NUMBER.unpack_from(data, _NUMBER.size * (self._bucket_count + 1))
        if not self._bucket_count or size != len(data) - 1:
            raise ValueError("the table is incomplete")
        self._data = data

    def get(self, word: str) -> str | None:
        data, key = self._data, word.encode(errors="surrogatepass")
        start, end = _SPAN.unpack_from(data, _NUMBER.size * (crc32(key) % self._bucket_count + 1))
        if (at := data.find(b"\n%b\t" % key, start, end)) < 0:
            return None
        at += len(key) + 2
        return data[at : data.find(b"\n", at)].decode()


def pack(words: Mapping[str, str]) -> bytes:
    """Neither keys nor values may hold a tab or a line break."""
    buckets = [bytearray() for _ in range(len(words) // _WORDS_IN_A_BUCKET + 1)]
    for word, value in words.items():
        key = word.encode()
        buckets[crc32(key) % len(buckets)] += b"\n%b\t%b" % (key, value.encode())
    offsets = itertools.accumulate(map(len, buckets), initial=_NUMBER.size * (len(buckets) + 2))
    return b"".join([*map(_NUMBER.pack, (len(buckets), *offsets)), *buckets, b"\n"])


def cached_table(name: str, package: str, read: Callable[[], Mapping[str, str]]) -> WordTable:
    """The table of what `read` takes from an installed package. `read` is called only if it is not cached."""
    folder = Path(os.environ.get("SAYSO_CACHE") or platformdirs.user_cache_path("sayso")).expanduser()
    path = folder / f"{name}.{package}-{version(package)}.v{FORMAT_VERSION}"
    with _building:
        with contextlib.suppress(OSError, ValueError, struct.error):
            return _open(path)
        data = pack(read())
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(data)
            return _open(path)
        except (OSError, InputError):  # With nowhere to write, as in some containers, it stays in memory.
            return WordTable(data)


def _open(path: Path) -> WordTable:
    with path.open("rb") as file:
        return WordTable(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
