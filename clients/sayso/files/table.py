"""CSV and TSV, with a header that names `translation` and, optionally, `source`, `speaker` and `id`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.passage import Entry, Passage, UnreadableRow
from sayso.files.text import TextLine

_COLUMNS = ("translation", "source", "speaker", "id")


def find_header(lines: Sequence[TextLine]) -> cells.Header | None:
    return cells.find_header(lines, lambda names: "translation" in names)


def read(lines: Iterable[TextLine]) -> Iterator[Passage]:
    opening, lines = cells.look_ahead(lines)
    if not (header := find_header(opening)):
        raise InputError("no header row names a column `translation`; add one, or use --format lines")
    header.refuse_repeated(_COLUMNS)
    for record in cells.read_records(lines, header):
        yield Passage(record.raw, [_entry(record.line, record.cells)] if record.cells else ())


def _entry(line: int, row: dict[str, cells.Cell] | UnreadableRow) -> Entry | UnreadableRow:
    if isinstance(row, UnreadableRow):
        return row
    if "translation" not in row:
        return UnreadableRow(line, "the row ends before the column `translation`")
    cell = row["translation"]
    source, speaker, key = (row[name].text.strip() or None if name in row else None for name in _COLUMNS[1:])
    return Entry(line, cell.text, [cell.place], cell.escaping, source, speaker, id=key)
