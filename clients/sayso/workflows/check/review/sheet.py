"""The review sheet, as xlsx or CSV: a row for each change and each doubt, with a reviewer's decision."""

from __future__ import annotations

import contextlib
import csv
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sayso.errors import InputError
from sayso.files.clock import write_clock
from sayso.files.outputs import Output
from sayso.files.sheets import read_sheet
from sayso.report.escaping import escape_formula, printable
from sayso.workflows.check.review.items import Item, Location, ReviewedFile, read_key

COLUMNS = {
    **{"file": 18, "line": 7, "time": 13, "voice": 14, "kind": 8, "source": 42, "context": 48},
    **{"written": 18, "proposed": 18, "accept": 9, "wording": 18, "reason": 52, "key": 12},
}
"""With their widths in xlsx."""

_LINE_POINTS, _HIGHEST_ROW_POINTS = 15, 409

_YES = {"yes", "y", "x", "ok", "✓", "✔", "accept", "accepted", "sí", "si", "sì", "oui", "ja"}
_NO = {"no", "n", "-", "✗", "reject", "rejected", "non", "nein"}
# How spreadsheets write a ticked or an empty box, in each language.
_YES |= {"1", "1.0", "true", "verdadero", "vrai", "vero", "wahr"}
_NO |= {"0", "0.0", "false", "falso", "faux", "falsch"}


class Decision(NamedTuple):
    row: int
    file: str
    fingerprint: str
    location: Location
    text: str | None
    """What takes the term's place. None leaves it."""


def prepare_sheet(output: Output, encoding: str | None = None) -> None:
    """Refuse a name that can't be written, before any work is done. Not even force replaces decisions."""
    path = output.path
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{path}: the name of a review sheet must end in .xlsx or .csv")
    has_decisions = False
    with contextlib.suppress(InputError):  # It is no review sheet, or there is none.
        has_decisions = path.is_file() and any(
            row.get("accept") or row.get("wording") for _, row in _rows(path, encoding)
        )
    if has_decisions:
        raise InputError(
            f"{path} holds a reviewer's decisions, which would be lost; choose another name, or delete it"
        )
    output.refuse_loss()


def write_sheet(output: Output, files: Sequence[ReviewedFile]) -> None:
    rows = [_row(file, item) for file in files for item in file.items]
    if output.path.suffix.lower() == ".xlsx":
        with output.writing() as binary:
            _write_workbook(rows, binary)
        return
    with output.writing_text() as file:
        file.write("\ufeff")  # Without it, Excel does not read UTF-8.
        csv.writer(file).writerows([COLUMNS, *(map(escape_formula, row) for row in rows)])


def _row(file: ReviewedFile, item: Item) -> list[str]:
    return [
        file.name,
        str(item.line),
        "" if item.seconds is None else write_clock(item.seconds),
        item.voice,
        "doubt" if item.is_doubt else "change",
        item.source,
        f"{item.before}[{item.written}]{item.after}",
        item.written,
        item.proposed,
        "",
        "",
        item.reason,
        item.location.key(file.fingerprint),
    ]


def _write_workbook(rows: Sequence[Sequence[str]], file: BinaryIO) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Review")
    letters = {name: get_column_letter(number) for number, name in enumerate(COLUMNS, 1)}
    for name, width in COLUMNS.items():
        sheet.column_dimensions[letters[name]].width = width
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", f"A1:{letters['key']}{len(rows) + 1}"
    choices = DataValidation(type="list", formula1='"yes,no"', allow_blank=True)
    choices.add(f"{letters['accept']}2:{letters['accept']}{len(rows) + 2}")
    sheet.data_validations.append(choices)
    wrapped, top = Alignment(wrap_text=True, vertical="top"), Alignment(vertical="top")
    bold, to_fill_in = Font("Calibri", 11, bold=True), PatternFill("solid", fgColor="FFF4D6")
    for number, row in enumerate([list(COLUMNS), *rows]):
        cells = [WriteOnlyCell(sheet, printable(text) or None) for text in row]
        for name, cell in zip(COLUMNS, cells, strict=True):
            cell.data_type, cell.number_format = "s", "@"  # Text that starts with = is no formula.
            cell.alignment = top if name == "key" else wrapped
            if not number:
                cell.font = bold
            elif name in ("accept", "wording"):
                cell.fill = to_fill_in
            elif name == "line":
                cell.value = int(row[1])
        sheet.row_dimensions[number + 1].height = _height(row)
        sheet.append(cells)
    workbook.save(file)


def _height(row: Sequence[str]) -> int:
    """In points. Not every spreadsheet fits a row to its wrapped text on opening."""
    widths = (
        (text, width) for text, (name, width) in zip(row, COLUMNS.items(), strict=True) if name != "key"
    )
    lines = max(math.ceil(len(text) / width) for text, width in widths)
    return min(_LINE_POINTS * (lines + (lines > 2)), _HIGHEST_ROW_POINTS)


def read_decisions(path: Path, encoding: str | None) -> Iterator[Decision]:
    """A row is accepted by a yes, or by wording with no no. Rows may be sorted, filtered or deleted."""
    for number, row in _rows(path, encoding):
        try:
            yield Decision(number, _unescaped(row.get("file", "")), *read_key(row.get("key", "")), _text(row))
        except InputError as error:
            raise InputError(f"{path}:{number}: ", error.message) from None


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    return read_sheet(path, lambda names: {"accept", "key"} <= set(names), encoding, "`accept` and `key`")


def _text(row: dict[str, str]) -> str | None:
    answer, wording = row.get("accept", "").casefold(), " ".join(row.get("wording", "").split())
    if answer and answer not in _YES | _NO:
        raise InputError(f"`accept` is {row['accept']!r}; write yes or no, or leave it empty")
    if answer in _NO or not (answer or wording):
        return None
    if not (text := wording or row.get("proposed")):
        raise InputError("the row is accepted, and nothing is proposed; write the new words under `wording`")
    return _unescaped(text)


def _unescaped(cell: str) -> str:
    return cell[1:] if cell == escape_formula(cell[1:]) != cell[1:] else cell
