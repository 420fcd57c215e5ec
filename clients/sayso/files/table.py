"""CSV and TSV, with a header that names the translations' columns and any of the other fields of a row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from sayso.files import cells, columns
from sayso.files.decoding import TextInput
from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Passage
from sayso.files.rows import COLUMNS, row_entry
from sayso.results.unchecked import Unchecked


def read(text: TextInput, options: ReadOptions) -> Iterator[Passage]:
    has_translation = cells.find_header(text.opening(), columns.names_translation)
    header, lines = cells.take_header(
        text, columns.names_translation if has_translation else columns.is_header
    )
    if not header:
        raise columns.no_header()
    own = columns.Columns.of(header.names, options)
    header.refuse_repeated([*COLUMNS, *own.wanted])
    for record in cells.read_records(lines, header):
        if isinstance(row := record.cells, dict):
            rewrite = partial(header.dialect.rewrite, list(row.values()))
            yield Passage(record.raw, list(_entries(record.line, row, own)), rewrite=rewrite)
        elif record.line == header.line:
            yield Passage(record.raw, list(own.left_out()))
        else:
            yield Passage(record.raw, [row] if row else ())


def _entries(line: int, row: Mapping[str, cells.Cell], own: columns.Columns) -> Iterator[Entry | Unchecked]:
    fields = own.fields({name: cell.text for name, cell in row.items()})
    for name in own.wanted:
        if cell := row.get(name):
            yield row_entry(line, cell.text, cell.place, cell.escaping, fields)
        else:
            yield Unchecked(line, f"the row ends before the column `{name}`")
