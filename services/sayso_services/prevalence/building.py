"""Writes the index of a corpus. docs/corpora.md describes the format."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from sayso.errors import InputError
from sayso.text.tokens import tokenize, words
from sayso_services.prevalence.index import FORMAT_VERSION, SETTINGS

Span = tuple[int, int]

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)

_ADD_LINES = """
    INSERT INTO lines
    SELECT number, text, nullif(source, ''), words, marks::INTEGER[]
    FROM (SELECT unnest(range($first, $first + $size)) AS number,
                 unnest(string_split($texts, chr(10))) AS text,
                 unnest(string_split($sources, chr(10))) AS source,
                 unnest(string_split($words, chr(10))) AS words,
                 unnest(string_split($marks, chr(10))) AS marks)
    WHERE words != ''
"""
_COUNT_WORDS = """
    CREATE TABLE words AS
    SELECT word, count(*) AS occurrences, count(*) FILTER (first_in_line) AS lines,
           0::BIGINT AS speaker_occurrences, 0::BIGINT AS speaker_lines
    FROM (SELECT unnest(split) AS word,
                 list_position(split, word) = generate_subscripts(split, 1) AS first_in_line
          FROM (SELECT string_split(words, ' ') AS split FROM lines))
    GROUP BY word ORDER BY word;

    UPDATE words SET speaker_occurrences = marked.occurrences, speaker_lines = marked.lines
    FROM (SELECT word, count(*) AS occurrences, count(DISTINCT number) AS lines
          FROM (SELECT number, unnest(list_select(string_split(words, ' '), marks)) AS word FROM lines)
          GROUP BY word) AS marked
    WHERE words.word = marked.word
"""


@dataclass(frozen=True)
class Batch:
    lines: Sequence[str]
    sources: Sequence[str] = ()
    """One for each line, or none."""
    speaker_terms: Mapping[int, Sequence[Span]] = field(default_factory=dict)
    """By the line's index."""
    has_speaker_terms: bool = False


def build(path: Path, batches: Iterable[Batch]) -> None:
    """Raises `OSError` if the disk fails, which DuckDB reports under several types of its own."""
    try:
        _build(path, batches)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        causes = (code for code in _DISK_ERRORS if os.strerror(code) in str(error))
        code = next(causes, errno.EIO)
        raise OSError(code, os.strerror(code)) from error


def _build(path: Path, batches: Iterable[Batch]) -> None:
    with duckdb.connect(path, config=SETTINGS) as database:
        database.execute(
            "CREATE TABLE lines (number BIGINT, text VARCHAR, source VARCHAR, words VARCHAR, marks INTEGER[])"
        )
        count, has_speaker_terms = 0, False
        for batch in (batch for batch in batches if batch.lines):
            database.execute(_ADD_LINES, {"first": count + 1, "size": len(batch.lines), **_columns(batch)})
            count += len(batch.lines)
            has_speaker_terms |= batch.has_speaker_terms
        if database.execute("SELECT 1 FROM lines LIMIT 1").fetchone() is None:
            raise InputError("the corpus holds no words; give one with text in it")
        database.execute(_COUNT_WORDS)
        database.execute(
            "CREATE TABLE about AS SELECT ? AS format_version, (SELECT count(*) FROM lines) AS line_count,"
            " (SELECT sum(occurrences)::BIGINT FROM words) AS word_count, ? AS has_speaker_terms",
            [FORMAT_VERSION, has_speaker_terms],
        )
        database.execute("CHECKPOINT")  # Closing would do this too, but would not say if it failed.


def _columns(batch: Batch) -> dict[str, str]:
    """One long string crosses into DuckDB far faster than a list of short ones."""
    marks = ["[]"] * len(batch.lines)
    for at, spans in batch.speaker_terms.items():
        marks[at] = str(_covered(batch.lines[at], spans))
    return {
        "texts": "\n".join(line.replace("\n", " ") for line in batch.lines),
        "sources": "\n".join(line.replace("\n", " ") for line in batch.sources),
        "words": "\n".join(" ".join(words(line)) for line in batch.lines),
        "marks": "\n".join(marks),
    }


def _covered(line: str, spans: Sequence[Span]) -> list[int]:
    """The places, from 1, of the words that the spans touch."""
    touched = bytearray(len(line))
    for start, end in spans:
        touched[start:end] = b"\1" * (end - start)
    found = (token for token in tokenize(line) if token.is_word)
    return [place for place, word in enumerate(found, start=1) if any(touched[word.start : word.end])]
