"""Corpora as they are distributed: plain text, or text with its English side. docs/corpora.md lists them."""

from __future__ import annotations

import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from sayso.corpus import CorpusLine
from sayso.errors import InputError
from sayso.files import cells
from sayso.files.parquet import require_parquet
from sayso.files.text import Line, open_bytes, read_lines, refuse_surrogates
from sayso.languages import LANGUAGE_NAMES

_LANGUAGE_NAMES = {code: name.lower() for code, name in LANGUAGE_NAMES.items()}
_SOURCE_COLUMNS = ("source", "src", "src_text")
_TARGET_COLUMNS = ("target", "translation", "tgt", "tgt_text", "trg")
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TMX_CODES = {"bpt", "ept", "it", "ph", "ut"}
"""Elements that hold the original document's markup, not its text."""


def read_corpus(paths: Sequence[Path], language: str, split: str = "train") -> Iterator[CorpusLine]:
    """Every line of the corpora, in order. A file named as English is aligned with the other one."""
    for group in _corpora(paths, language, split):
        if len(group) == 2:
            yield from _aligned(*group)
        else:
            yield from _single(group[0], language)


def _corpora(paths: Sequence[Path], language: str, split: str) -> list[tuple[Path, ...]]:
    """Each corpus as one file, or as its English file and its target file."""
    english = [path for path in paths if _is_named(path, "en") and not _is_named(path, language)]
    others = [path for path in paths if path not in english]
    if english and len(english) != len(others):
        raise InputError(f"{english[0]} is named as English; give each English file with its {language} file")
    if english:
        return list(zip(english, others, strict=True))
    if len(paths) == 2 and all(map(_is_plain_text, paths)):
        return [(paths[1], paths[0]) if _is_named(paths[0], language) else (paths[0], paths[1])]
    return [_locate(path, language, split) for path in paths]


def _is_plain_text(path: Path) -> bool:
    if _kind(path) != "text" or not path.is_file():
        return False
    return not _has_tabs(cells.look_ahead(read_lines(path, gzipped=True))[0])


def _locate(path: Path, language: str, split: str) -> tuple[Path, ...]:
    """A MuST-C folder, or the shared beginning of two names, stands for two files."""
    if path.is_dir():
        places = (f"{above}{split}.{language}" for above in ("", "txt/", f"{split}/txt/"))
        under = ("", "data/", f"en-{language}/data/")
        candidates = [path / above / place for place in places for above in under]
    else:
        candidates = [] if path.exists() else [path.with_name(f"{path.name}.{language}")]
    for target in candidates:
        for zipped in ("", ".gz"):
            pair = Path(f"{target.with_suffix('.en')}{zipped}"), Path(f"{target}{zipped}")
            if pair[1].is_file():
                return pair if pair[0].is_file() else pair[1:]
    if path.is_dir():
        raise InputError(
            f"{path} is a folder with no en-{language}/data/{split}/txt/{split}.{language} in it"
        )
    return (path,)


def _is_named(path: Path, language: str) -> bool:
    """As in `train.en`, `en.txt` and `talks_en.txt.gz`, but not `talks.en-fr.txt` or `talks.fr-en.txt`."""
    name = re.sub(r"(\.txt)?(\.gz)?$", "", path.name.lower())
    ending = re.search(
        rf"(^|[._]|(?<=[^\W_]{{3}})-)({language}|{_LANGUAGE_NAMES.get(language, language)})$", name
    )
    return bool(ending) and not path.is_dir()


def _kind(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    kinds = {".tmx": "tmx", ".parquet": "parquet", ".tsv": "table", ".csv": "table"}
    return "jsonl" if suffix in (".jsonl", ".ndjson", ".json") else kinds.get(suffix, "text")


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
                f"{english} has {counts[0]:,} lines and {target} has {counts[1]:,}; they are not aligned"
            )


def _single(path: Path, language: str) -> Iterator[CorpusLine]:
    kind = _kind(path)
    if kind in ("tmx", "parquet"):
        return _tmx(path, language) if kind == "tmx" else _parquet(path, language)
    opening, lines = cells.look_ahead(_valid(path, read_lines(path, gzipped=True)))
    if kind == "jsonl":
        return _json_lines(path, lines, language)
    if kind == "text" and not _has_tabs(opening):
        return (CorpusLine(line.text) for line in lines)
    if header := cells.find_header(opening, lambda names: _column(names, language, _TARGET_COLUMNS)):
        rows = cells.read_rows(path, lines, header)
        return (_required(row, language, f"{path}:{number}") for number, row in rows)
    if not _has_tabs(opening):
        raise InputError(
            f"{path}: no header names a column `{language}` or `target`, and the rows have no tabs"
        )
    return _tabbed(path, lines)


def _has_tabs(lines: Sequence[Line]) -> bool:
    written = [line.text.strip() for line in lines if line.text.strip()]
    return 2 * sum("\t" in text for text in written) > len(written)


def _tabbed(path: Path, lines: Iterable[Line]) -> Iterator[CorpusLine]:
    """English, a tab and the target, as in Tatoeba. Further columns are left out."""
    for line in lines:
        source, tab, rest = line.text.partition("\t")
        if source.strip() and not tab:
            raise InputError(
                f"{path}:{line.number}: the line has no tab between the English and its translation"
            )
        yield CorpusLine(rest.partition("\t")[0], source)


def _json_lines(path: Path, lines: Iterable[Line], language: str) -> Iterator[CorpusLine]:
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
        raise InputError(f"{path}: not Parquet, or damaged") from error


def _tmx(path: Path, language: str) -> Iterator[CorpusLine]:
    try:
        with open_bytes(path) as file:
            parents: list[ElementTree.Element] = []
            for event, element in ElementTree.iterparse(file, ("start", "end")):
                if event == "start":
                    parents.append(element)
                elif parents.pop().tag.rpartition("}")[2] == "tu":
                    sides = {
                        each.get(_XML_LANGUAGE) or each.get("lang", ""): _segment(each) for each in element
                    }
                    yield _from_row(sides, language) or CorpusLine("")
                    with contextlib.suppress(IndexError):
                        parents[-1].clear()
    except (ElementTree.ParseError, LookupError, RecursionError) as error:
        raise InputError(f"{path}: not TMX, or damaged ({error})") from error


def _segment(variant: ElementTree.Element) -> str:
    def text(element: ElementTree.Element) -> str:
        if element.tag.rpartition("}")[2] in _TMX_CODES:
            return ""
        return (element.text or "") + "".join(text(child) + (child.tail or "") for child in element)

    return "".join(map(text, variant.iterfind("{*}seg")))


def _required(row: Any, language: str, place: str) -> CorpusLine:
    if isinstance(row, dict) and isinstance(row.get("translation"), dict):  # As on the Hugging Face Hub.
        row = row["translation"]
    if not (line := _from_row(row, language) if isinstance(row, dict) else None):
        raise InputError(f"{place}: the row has no text in a field `{language}` or `target`")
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


def _valid(path: Path, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if not line.raw.isascii():
            refuse_surrogates(line.raw, f"{path}:{line.number}")
        yield line
