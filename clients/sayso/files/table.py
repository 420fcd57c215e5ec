"""CSV and TSV, with a header that names `translation` and any of the other fields of a row."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sayso.errors import InputError, Setting
from sayso.files import cells
from sayso.files.passage import Entry, Passage, UnreadableRow
from sayso.files.rows import COLUMNS, row_entry
from sayso.files.text import TextLine


def is_header(names: Sequence[str]) -> bool:
    return "translation" in names


def read(lines: Iterable[TextLine]) -> Iterator[Passage]:
    header, lines = cells.take_header(lines, is_header)
    if not header:
        raise InputError(
            "no header row names a column `translation`; add one, or use ", Setting("format"), " lines"
        )
    header.refuse_repeated(COLUMNS)
    for record in cells.read_records(lines, header):
        yield Passage(record.raw, [_entry(record.line, record.cells)] if record.cells else ())


def _entry(line: int, row: dict[str, cells.Cell] | UnreadableRow) -> Entry | UnreadableRow:
    if isinstance(row, UnreadableRow):
        return row
    if "translation" not in row:
        return UnreadableRow(line, "the row ends before the column `translation`")
    cell, fields = row["translation"], {name: each.text.strip() or None for name, each in row.items()}
    return row_entry(line, cell.text, cell.place, cell.escaping, fields)
