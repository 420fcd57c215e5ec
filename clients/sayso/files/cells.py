"""Splits CSV and TSV into cells, under a header that may have a title above it.

The `csv` module can't say where a cell stands in the file, which a byte-exact correction needs.
"""

from __future__ import annotations

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sayso.errors import InputError
from sayso.files.passage import VERBATIM, Escaping
from sayso.files.text import TextLine
from sayso.results.unchecked import Unchecked
from sayso.text.edits import Edit, apply_edits
from sayso.text.sentences import Span

HEADER_SEARCH_LINES = 50
_MAX_RECORD_LINES = 100
_QUOTED = Escaping(re.compile('""'), lambda _: '"', lambda text: text.replace('"', '""'))
_NO_SEPARATOR = "\n"


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    place: tuple[int, int]
    escaping: Escaping


class Dialect:
    """With `quoting` off, as in most TSV, a `"` is text unless the cell is clearly quoted: `"a ""b"" c"`."""

    def __init__(self, separator: str, quoting: bool) -> None:
        self._quoting = quoting
        inside = r'[^"]*(?:""[^"]*)*' if quoting else r'[^"\t]*(?:""[^"\t]*)+'
        ends = re.escape(separator)
        bare = rf'(?! *")[^{ends}]*' if quoting else f"[^{ends}]*"
        self._cell = re.compile(rf'(?: *"({inside})" *|({bare}))(?:({ends})|\Z)')

    def split(self, raw: str) -> list[Cell] | None:
        """The cells of a record; None if a quotation in it is not closed as it should be."""
        cells = []
        at, end = TextLine(0, raw).span
        while match := self._cell.match(raw, at, max(at, end)):
            group, escaping = (2, VERBATIM) if match[1] is None else (1, _QUOTED)
            text = match[2] if group == 2 else escaping.read(match[1])
            cells.append(Cell(text, match.span(group), escaping))
            if not match[3]:
                return cells
            at = match.end()
        return None

    def rewrite(self, cells: Sequence[Cell], raw: str, edits: Sequence[Edit]) -> str:
        """A bare cell gets quotation marks if its new text would not be read back without them."""
        changes = list(edits)
        for (start, end), text in self._bare(cells, raw, edits):
            if [cell.text for cell in self.split(text) or ()] != [text] or ('"' in text and self._quoting):
                changes = [each for each in changes if not start <= each.start <= end]
                changes.append(Edit(start, end, f'"{_QUOTED.encode(text)}"'))
        return apply_edits(raw, sorted(changes, key=lambda each: each[:2]))

    def _bare(self, cells: Sequence[Cell], raw: str, edits: Sequence[Edit]) -> Iterator[tuple[Span, str]]:
        """The place and the new text of each bare cell that is edited."""
        for start, end in (cell.place for cell in cells if cell.escaping is VERBATIM):
            if own := [(a - start, b - start, new) for a, b, new in edits if start <= a <= end]:
                yield (start, end), apply_edits(raw[start:end], own)


@dataclass(frozen=True)
class Header:
    line: int
    names: Sequence[str]
    """In lower case."""
    dialect: Dialect

    def refuse_repeated(self, columns: Iterable[str]) -> None:
        refuse_repeated(self.line, self.names, columns)


def refuse_repeated(line: int, names: Sequence[str], columns: Iterable[str]) -> None:
    if repeated := [name for name in columns if names.count(name) > 1]:
        raise InputError(
            f"line {line} names more than one column `{repeated[0]}`; rename or remove the others"
        )


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    raw: str
    cells: dict[str, Cell] | Unchecked | None
    """By column. None for a title, a header or an empty row."""


def find_header(lines: Sequence[TextLine], fits: Callable[[Sequence[str]], object]) -> Header | None:
    """The first line whose cells are the wanted names. Lines above it are a title."""
    for line in lines[:HEADER_SEARCH_LINES]:
        for separator in (*(each for each in "\t,;|" if each in line.raw), _NO_SEPARATOR):
            dialect = Dialect(separator, quoting=separator != "\t" or '"' in line.raw)
            if fits(names := _names(dialect.split(line.raw) or [])):
                return Header(line.number, names, dialect)
    return None


def take_header(
    lines: Iterable[TextLine], fits: Callable[[Sequence[str]], object]
) -> tuple[Header | None, Iterator[TextLine]]:
    """The header, and all the lines. It reads no further than the header."""
    rest, opening, header = iter(lines), [], None
    for line in itertools.islice(rest, HEADER_SEARCH_LINES):
        opening.append(line)
        if header := find_header([line], fits):
            break
    return header, itertools.chain(opening, rest)


def look_ahead(lines: Iterable[TextLine]) -> tuple[list[TextLine], Iterator[TextLine]]:
    """The lines in which a header is looked for, and all the lines."""
    rest = iter(lines)
    opening = list(itertools.islice(rest, HEADER_SEARCH_LINES))
    return opening, itertools.chain(opening, rest)


def read_records(lines: Iterable[TextLine], header: Header) -> Iterator[Record]:
    """Records whose `raw` texts add up to the file."""
    rest, ahead = iter(lines), deque[TextLine]()
    while ahead or _read_on(ahead, rest):
        number = ahead[0].number
        if number <= header.line:
            yield Record(number, ahead.popleft().raw, None)
        elif taken := _take(ahead, rest, header.dialect):
            yield Record(number, taken[0], _by_column(number, taken[1], header))
        else:
            problem = Unchecked(number, 'a cell opens with `"` and does not close with one')
            yield Record(number, ahead.popleft().raw, problem)


def read_rows(
    name: object, lines: Iterable[TextLine], header: Header
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line, and its text by column, where any bad row is an error."""
    for record in read_records(lines, header):
        if isinstance(record.cells, Unchecked):
            raise InputError(f"{name}:{record.line}: {record.cells.reason}")
        if record.cells:
            yield record.line, {column: cell.text.strip() for column, cell in record.cells.items()}


def _read_on(ahead: deque[TextLine], rest: Iterator[TextLine]) -> bool:
    """No line is read before it is needed, since the next may be slow to come down a pipe."""
    line = next(rest, None)
    ahead.extend([line] if line else [])
    return line is not None


def _take(
    ahead: deque[TextLine], rest: Iterator[TextLine], dialect: Dialect
) -> tuple[str, list[Cell]] | None:
    """Take the next record, which runs over several lines if a quoted cell does."""
    raw = ""
    for count in range(1, _MAX_RECORD_LINES + 1):
        if count > len(ahead) and not _read_on(ahead, rest):
            break
        raw += (line := ahead[count - 1]).raw
        if (count == 1 or '"' in line.raw) and (cells := dialect.split(raw)):
            for _ in range(count):
                ahead.popleft()
            return raw, cells
        if raw.count('"') % 2 == 0:
            break
    return None


def _by_column(line: int, cells: list[Cell], header: Header) -> dict[str, Cell] | Unchecked | None:
    names = _names(cells)
    if not any(names) or names == header.names:
        return None
    if any(names[len(header.names) :]):
        return Unchecked(line, f"the row has {len(cells)} cells, and the header {len(header.names)}")
    return dict(zip(header.names, cells, strict=False))


def _names(cells: Sequence[Cell]) -> list[str]:
    return [cell.text.strip().lower() for cell in cells]
