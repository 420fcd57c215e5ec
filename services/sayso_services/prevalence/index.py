"""Counts in one corpus, which is one DuckDB file. docs/corpora.md describes the format."""

from __future__ import annotations

import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import numpy as np
from numpy.typing import NDArray

from sayso.errors import InputError, ServiceError, UnsupportedError
from sayso.results.corpus import Example
from sayso.text.tokens import words

FORMAT_VERSION = 1

SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "1GB",
    "autoinstall_known_extensions": False,
}

_LOCKED = re.compile("Could not set lock|used by another process")
"""As DuckDB says it on Unix, and on Windows."""

_MATCHES = """
    SELECT number, text, source, len(starts) AS found,
           len([i FOR i IN starts IF list_has_any(marks, range(i, i + $size))]) AS marked
    FROM (SELECT *, [i FOR i IN range(1, len(split) + 1) IF split[i : i + $size - 1] = $phrase] AS starts
          FROM (SELECT *, string_split(words, ' ') AS split FROM corpus.lines WHERE contains(words, $text)))
    WHERE len(starts) > 0
"""


class Count(NamedTuple):
    occurrences: int = 0
    lines: int = 0
    speaker_occurrences: int = 0
    speaker_lines: int = 0


class Index:
    """An open index. It keeps reading the same file if another takes its place."""

    def __init__(self, path: Path) -> None:
        # Attached rather than opened, as DuckDB shares opened databases by path.
        self._database = duckdb.connect(config=SETTINGS)
        quoted = str(path).replace("'", "''")
        try:
            self._database.execute(f"ATTACH '{quoted}' AS corpus (READ_ONLY, TYPE duckdb)")
            if self._rows("SELECT format_version FROM corpus.about")[0][0] > FORMAT_VERSION:
                raise UnsupportedError(f"{path.stem!r} was indexed by a newer Sayso; upgrade to read it")
            (about,) = self._rows("SELECT line_count, word_count, has_speaker_terms FROM corpus.about")
        except duckdb.Error as error:
            if _LOCKED.search(str(error)):
                raise ServiceError(
                    f"another program has the index of {path.stem!r} open for writing; "
                    "close it there, or open it read-only"
                ) from error
            if not os.access(path, os.R_OK):
                raise ServiceError(
                    f"the index of {path.stem!r} can't be read; check its permissions"
                ) from error
            raise InputError(f"the index of {path.stem!r} is damaged; add the corpus again") from error
        self.line_count, self.word_count, self.has_speaker_terms = about

    def count(self, form: str) -> Count:
        """A word is looked up. A phrase is searched for, and marks the speaker if any word of it does."""
        phrase = words(form)
        if len(phrase) < 2:
            places, counts = self._vocabulary
            place = places.get("".join(phrase))
            return Count() if place is None else Count(*counts[place].tolist())
        query = f"SELECT sum(found), count(*), sum(marked), count(*) FILTER (marked > 0) FROM ({_MATCHES})"
        return Count(*(number or 0 for number in self._rows(query, **_search(phrase))[0]))

    def examples(self, form: str, limit: int) -> list[Example]:
        query = f"SELECT number, text, source, marked > 0 AS own FROM ({_MATCHES}) ORDER BY own DESC, number"
        return [
            Example(number, text, source, own if self.has_speaker_terms else None)
            for number, text, source, own in self._rows(
                f"{query} LIMIT $most", most=limit, **_search(words(form))
            )
        ]

    @cached_property
    def _vocabulary(self) -> tuple[dict[str, int], NDArray[np.int64]]:
        """Held in memory, at about 150 bytes a distinct word, as a query would double the time of a call."""
        with self._database.cursor() as cursor:
            columns = cursor.execute("FROM corpus.words").fetchnumpy()
        places = {word: place for place, word in enumerate(columns["word"])}
        return places, np.stack([np.asarray(columns[name]) for name in Count._fields], axis=1)

    def _rows(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        with self._database.cursor() as cursor:
            return cursor.execute(query, parameters).fetchall()


def _search(phrase: list[str]) -> dict[str, object]:
    return {"phrase": phrase or [""], "size": len(phrase), "text": " ".join(phrase)}
