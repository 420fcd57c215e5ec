"""Reads a table that is only read, never corrected, from CSV, TSV or xlsx."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.decoding import TextInput, in_memory
from sayso.files.text import TextLine, naming, open_bytes
from sayso.files.workbook import read_workbook


def read_text_lines(path: Path, encoding: str | None, data: bytes | None = None) -> Iterator[TextLine]:
    """With `data`, the path is only its name."""
    with open_bytes(path, gzipped=False) if data is None else in_memory(data) as file:
        yield from TextInput(file, path, encoding)


def read_sheet(
    path: Path,
    fits: Callable[[Sequence[str]], object],
    encoding: str | None,
    wanted: str,
    data: bytes | None = None,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its text by column. `wanted` describes the header that `fits`."""
    if path.suffix.lower() == ".xlsx":
        with open_bytes(path) if data is None else in_memory(data) as file, naming(path):
            if not (sheets := read_workbook(file).rows(fits)):
                raise InputError(f"no sheet has a header row that names {wanted}; add one")
        rows = (row for some in sheets.values() for row in some)
        yield from (
            (row.number, {name: cell.text.strip() for name, cell in row.cells.items()}) for row in rows
        )
        return
    header, lines = cells.take_header(read_text_lines(path, encoding, data), fits)
    if not header:
        raise InputError(f"{path} has no header row that names {wanted}; add one")
    yield from cells.read_rows(path, lines, header)
