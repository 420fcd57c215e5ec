"""Corpora as they are distributed: plain text, or text with its English side. docs/corpora.md lists them."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.files import cells, tmx
from sayso.files.corpus_paths import corpora_in, has_tabs, kind_of
from sayso.files.parquet import require_parquet
from sayso.files.text import TextLine, open_bytes, read_lines, refuse_surrogates
from sayso.results.corpus import CorpusLine
from sayso.text.language_tags import LANGUAGE_NAMES

_LANGUAGE_NAMES = {code: name.lower() for code, name in LANGUAGE_NAMES.items()}
_SOURCE_COLUMNS = ("source", "src", "src_text")
_TARGET_COLUMNS = ("target", "translation", "tgt", "tgt_text", "trg")
_QUOTED_PAIR = re.compile(r'"[^\t]*"\t"[^\t]*"(?:\t|$)')
"""On some lines, this is quoted speech. On all, the program that saved the file quotes every cell."""


def read_corpus(paths: Sequence[Path], language: str, split: str = "train") -> Iterator[CorpusLine]:
    """Every line of the corpora, in order. A file named as English is aligned with the other one."""
    for group in corpora_in(paths, language, split):
        if len(group) == 2:
            yield from _aligned(*group)
        else:
            yield from _single(group[0], language)


def _aligned(english: Path, target: Path) -> Iterator[CorpusLine]:
    # Only a line feed ends a line here. A stray carriage return must not shift one side.
    sides = [_valid(path, read_lines(path, gzipped=True, newline="\n")) for path in (english, target)]
    paired = 0
    for source, line in itertools.zip_longest(*sides):
        if source and line:
            paired += 1
            yield CorpusLine(line.text, source.text)
        elif (longer := source or line) and longer.text.strip():
            more = longer.number + sum(1 for _ in itertools.chain(*sides))
            counts = (more, paired) if source else (paired, more)
            raise InputError(
                f"{english} has {counts[0]:,} lines and {target} has {counts[1]:,}; "
                "they are not aligned, so give files with one line for each sentence"
            )


def _single(path: Path, language: str) -> Iterator[CorpusLine]:
    kind = kind_of(path)
    if kind == "tmx":
        return (_from_row(unit, language) or CorpusLine("") for unit in tmx.read_units(path))
    if kind == "parquet":
        return _parquet(path, language)
    opening, lines = cells.look_ahead(_valid(path, read_lines(path, gzipped=True)))
    if kind == "jsonl":
        return _json_lines(path, lines, language)
    if kind == "text" and not has_tabs(opening):
        return (CorpusLine(line.text) for line in lines)
    if header := cells.find_header(opening, lambda names: _column(names, language, _TARGET_COLUMNS)):
        rows = cells.read_rows(path, lines, header)
        return (_required(row, language, f"{path}:{number}") for number, row in rows)
    if not has_tabs(opening):
        raise InputError(
            f"{path}: no header names a column `{language}` or `target`, and the rows have no tabs; "
            "add such a header"
        )
    return _tabbed(path, opening, lines)


def _tabbed(path: Path, opening: Sequence[TextLine], lines: Iterable[TextLine]) -> Iterator[CorpusLine]:
    """English, a tab and the target, as in Tatoeba. Further columns are left out."""
    quoting = all(_QUOTED_PAIR.match(line.text) for line in opening if line.text.strip('"\t '))
    dialect = cells.Dialect("\t", quoting)
    for line in lines:
        split = dialect.split(line.text) if '"' in line.text else None
        source, *rest = [cell.text for cell in split] if split else line.text.split("\t")
        if source.strip() and not rest:
            raise InputError(
                f"{path}:{line.number}: the line has no tab between the English and its translation; "
                "add one, or remove the line"
            )
        yield CorpusLine(rest[0] if rest else "", source)


def _json_lines(path: Path, lines: Iterable[TextLine], language: str) -> Iterator[CorpusLine]:
    for line in lines:
        if not line.text.strip():
            yield CorpusLine("")
            continue
        try:
            row = json.loads(line.text)
        except (ValueError, RecursionError):
            raise InputError(
                f"{path}:{line.number}: not JSON; each line must hold one whole object"
            ) from None
        yield _required(row, language, f"{path}:{line.number}")


def _parquet(path: Path, language: str) -> Iterator[CorpusLine]:
    require_parquet()
    import pyarrow.parquet

    try:
        with open_bytes(path) as file:
            for batch in pyarrow.parquet.ParquetFile(file).iter_batches(batch_size=4096):
                yield from (_required(row, language, str(path)) for row in batch.to_pylist())
    except pyarrow.ArrowException as error:
        raise InputError(f"{path}: not Parquet, or damaged; export it again") from error


def _required(row: Any, language: str, place: str) -> CorpusLine:
    if isinstance(row, dict) and isinstance(row.get("translation"), dict):  # As on the Hugging Face Hub.
        row = row["translation"]
    if not (line := _from_row(row, language) if isinstance(row, dict) else None):
        raise InputError(
            f"{place}: the row has no text in a field `{language}` or `target`; add one, or remove the row"
        )
    refuse_surrogates(line.text + (line.source or ""), place)
    return line


def _from_row(row: Mapping[str, Any], language: str) -> CorpusLine | None:
    target, source = _column(row, language, _TARGET_COLUMNS), _column(row, "en", _SOURCE_COLUMNS)
    if not target or not isinstance(row[target], str | None):
        return None
    return CorpusLine(row[target] or "", str(row[source] or "") if source else None)


def _column(names: Iterable[str], language: str, generic: Sequence[str]) -> str | None:
    """The column that is named for the language, such as `fr`, `fr-CA` or `French`, or else a generic one."""
    plain = {re.sub(r"(?<=^[a-z]{2})[-_][a-z]{2}$", "", name.strip().lower()): name for name in names}
    return next(
        (plain[each] for each in (language, _LANGUAGE_NAMES.get(language), *generic) if each in plain), None
    )


def _valid(path: Path, lines: Iterable[TextLine]) -> Iterator[TextLine]:
    for line in lines:
        if not line.raw.isascii():
            refuse_surrogates(line.raw, f"{path}:{line.number}")
        yield line
