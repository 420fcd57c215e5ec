"""CSV and TSV, with a header that names `translation` and, optionally, `source`, `speaker` and `id`.

The `csv` module can't say where a cell stands in the file, which a byte-exact correction needs.
"""

from __future__ import annotations

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sayso.errors import InputError
from sayso.files.passage import VERBATIM, Entry, Escaping, Passage, Problem
from sayso.files.text import Line

HEADER_SEARCH_LINES = 50
_MAX_RECORD_LINES = 100
_COLUMNS = ("translation", "source", "speaker", "id")
_QUOTED = Escaping(re.compile('""'), lambda _: '"', lambda text: text.replace('"', '""'))
_NO_SEPARATOR = "\n"


@dataclass(frozen=True, slots=True)
class _Cell:
    text: str
    place: tuple[int, int]
    escaping: Escaping


class _Dialect:
    """With `quoting` off, as in most TSV, a `"` is text unless the cell is clearly quoted: `"a ""b"" c"`."""

    def __init__(self, separator: str, quoting: bool) -> None:
        self.separator = separator
        inside = r'[^"]*(?:""[^"]*)*' if quoting else r'[^"\t]*(?:""[^"\t]*)+'
        ends = re.escape(separator)
        bare = rf'(?! *")[^{ends}]*' if quoting else f"[^{ends}]*"
        self._cell = re.compile(rf'(?: *"({inside})" *|({bare}))(?:({ends})|\Z)')

    def split(self, raw: str) -> list[_Cell] | None:
        """The cells of a record; None if a quotation in it is not closed as it should be."""
        cells = []
        at, end = Line(0, raw).span
        while match := self._cell.match(raw, at, max(at, end)):
            group, escaping = (2, VERBATIM) if match[1] is None else (1, _QUOTED)
            cells.append(
                _Cell(match[2] if group == 2 else escaping.read(match[1]), match.span(group), escaping)
            )
            if not match[3]:
                return cells
            at = match.end()
        return None


@dataclass(frozen=True)
class Header:
    line: int
    names: Sequence[str]
    dialect: _Dialect


def find_header(lines: Sequence[Line]) -> Header | None:
    """The first line with a cell that reads "translation". Lines above it are a title."""
    for line in lines:
        for separator in (*(each for each in "\t,;|" if each in line.raw), _NO_SEPARATOR):
            dialect = _Dialect(separator, quoting=separator != "\t" or '"' in line.raw)
            if "translation" in (names := _names(dialect.split(line.raw) or [])):
                return Header(line.number, names, dialect)
    return None


def read(lines: Iterable[Line]) -> Iterator[Passage]:
    rest = iter(lines)
    ahead = deque(itertools.islice(rest, HEADER_SEARCH_LINES))
    if not (header := find_header(ahead)):
        raise InputError("no header row names a column `translation`; add one, or use --format lines")
    if repeated := [name for name in _COLUMNS if header.names.count(name) > 1]:
        raise InputError(f"line {header.line} names more than one column `{repeated[0]}`")
    while ahead:
        ahead.extend(itertools.islice(rest, _MAX_RECORD_LINES + 1 - len(ahead)))
        first = ahead[0]
        if first.number <= header.line:
            yield Passage(ahead.popleft().raw)
        elif record := _record(ahead, header.dialect):
            raw, cells = record
            yield Passage(raw, _contents(first.number, cells, header))
        else:
            problem = Problem(first.number, 'a cell opens with `"` and does not close with one')
            yield Passage(ahead.popleft().raw, [problem])


def _record(ahead: deque[Line], dialect: _Dialect) -> tuple[str, list[_Cell]] | None:
    """Take the next record, which runs over several lines if a quoted cell does."""
    raw = ""
    for count, line in enumerate(ahead, start=1):
        raw += line.raw
        if (count == 1 or '"' in line.raw) and (cells := dialect.split(raw)):
            for _ in range(count):
                ahead.popleft()
            return raw, cells
        if raw.count('"') % 2 == 0:
            break
    return None


def _contents(line: int, cells: list[_Cell], header: Header) -> list[Entry | Problem]:
    names = _names(cells)
    if not any(names) or names == header.names:
        return []
    if any(names[len(header.names) :]):
        return [Problem(line, f"the row has {len(cells)} cells, and the header {len(header.names)}")]
    row = dict(zip(header.names, cells, strict=False))
    if "translation" not in row:
        return [Problem(line, "the row ends before the column `translation`")]
    cell = row["translation"]
    source, speaker, key = (row[name].text.strip() or None if name in row else None for name in _COLUMNS[1:])
    return [Entry(line, cell.text, [cell.place], cell.escaping, source, speaker, id=key)]


def _names(cells: Sequence[_Cell]) -> list[str]:
    return [cell.text.strip().lower() for cell in cells]
