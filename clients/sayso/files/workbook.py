"""Excel's xlsx. A correction changes one cell's XML, and every other part of the file stays as it is.

openpyxl would drop whatever it does not model, such as shapes, slicers and threaded comments.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from typing import BinaryIO, NamedTuple

from sayso.errors import InputError
from sayso.files import columns
from sayso.files.cells import HEADER_SEARCH_LINES, refuse_repeated
from sayso.files.options import ReadOptions
from sayso.files.package import MAX_UNPACKED_BYTES, Package
from sayso.files.passage import Entry, Escaping, Passage
from sayso.files.rows import COLUMNS, row_entry
from sayso.files.xml_tree import Element, parse_xml, xml_escaping
from sayso.results.unchecked import Cause, Unchecked

_XML = xml_escaping(hidden="rPh")
_CODE = "_x[0-9A-Fa-f]{4}_"
"""How a workbook spells a character that XML can't hold."""
_ESCAPING = Escaping(
    re.compile(rf"{_CODE}|{_XML.pattern.pattern}", re.DOTALL),
    lambda raw: chr(int(raw[2:6], 16)).strip("\r") if raw.startswith("_") else _XML.decode(raw),
    lambda text: re.sub(f"(?={_CODE})_", "_x005F_", html.escape(text, quote=False)),
)
_EMPTY_CELLS = re.compile(r"(?:<(?:\w+:)?c(?: [^<>]*)?/>){2,}(?:(?=</)|(?=<(?:\w+:)?c r=))")
"""Formatted cells with nothing in them, that no later cell counts on for its column."""
_TYPE = re.compile(r"""\st\s*=\s*(?:"[^"]*"|'[^']*')""")
_PREFIX = re.compile(r"<(/?)(?:\w+:)?(?=\w)")


class Cell(NamedTuple):
    content: str
    """As the inside of an inline string: `<t>Hola</t>`, or runs of rich text."""
    element: Element

    @property
    def text(self) -> str:
        return _ESCAPING.read(self.content)


class SheetRow(NamedTuple):
    part: str
    sheet: str
    number: int
    header: Sequence[str]
    cells: dict[str, Cell]
    """By the header's names, in lower case."""


def read_workbook(file: BinaryIO) -> Workbook:
    if len(data := file.read(MAX_UNPACKED_BYTES + 1)) > MAX_UNPACKED_BYTES:
        raise InputError(f"the workbook is larger than {MAX_UNPACKED_BYTES >> 20} MB; split it")
    return Workbook(data)


class Workbook:
    def __init__(self, data: bytes) -> None:
        self.data, self._package = data, Package(data)
        main = (part for kind, part in self._package.relationships("").values() if kind == "officeDocument")
        self._main = next(main, "xl/workbook.xml")
        self._relationships = self._package.relationships(self._main)
        self._given: list[tuple[str, Cell]] = []
        """The part and the cell of each passage so far."""

    def rows(self, fits: Callable[[Sequence[str]], object]) -> dict[str, list[SheetRow]]:
        """By sheet, the rows under the header, of each that has one that `fits`."""
        found = dict[str, list[SheetRow]]()
        for part, sheet in self._sheets:
            raw, header = self._package.read(part), dict[int, str]()
            root = parse_xml(_EMPTY_CELLS.sub(lambda run: " " * len(run[0]), raw))
            for at, row in enumerate(root.find_all("row")):
                cells = dict(self._cells(row, raw))
                names = {column: cell.text.strip().lower() for column, cell in cells.items()}
                number = int(row.attributes["r"]) if row.attributes.get("r", "").isdecimal() else at + 1
                if not header and at < HEADER_SEARCH_LINES and fits(list(names.values())):
                    header, found[sheet] = names, []
                    refuse_repeated(number, list(names.values()), COLUMNS)
                elif header and any(names.values()) and names != header:
                    named = {name: cells[column] for column, name in header.items() if column in cells}
                    found[sheet].append(SheetRow(part, sheet, number, tuple(header.values()), named))
        return found

    def passages(self, options: ReadOptions) -> Iterator[Passage]:
        """One for each translation in any language, so that their numbers are the same for all."""
        if not (sheets := self.rows(columns.names_translation) or self.rows(columns.names_languages)):
            raise InputError(f"no sheet has a header row that names {columns.WANTED}; add one")
        left_out = [
            Unchecked(None, f"the sheet {name!r} has no column of translations", Cause.EXCLUDED)
            for _, name in self._sheets
            if name not in sheets
        ]
        for rows in filter(None, sheets.values()):
            own = columns.Columns.of(rows[0].header, options)
            left_out += own.left_out()
            for row, name in ((row, name) for row in rows for name in own.translations if name in row.cells):
                self._given.append((row.part, cell := row.cells[name]))
                is_wanted = name in own.wanted and (cell.text.strip() or cell.element.child("f"))
                yield Passage(cell.content, [_entry(row, cell, own)] if is_wanted else ())
        yield Passage("", left_out)

    def save(self, contents: Sequence[str], file: BinaryIO) -> None:
        """`contents` are the corrected passages. Cells may share a string, so each gets its own."""
        changes: dict[str, list[tuple[Element, str]]] = {}
        for (part, cell), content in zip(self._given, contents[:-1], strict=True):
            if content != cell.content:
                changes.setdefault(part, []).append((cell.element, content))
        if changes:
            parts = {
                part: _with_inline_strings(self._package.read(part), own) for part, own in changes.items()
            }
            self._package.save(parts, file)
        else:
            file.write(self.data)

    @cached_property
    def _sheets(self) -> list[tuple[str, str]]:
        """The part and the name of each."""
        listed = (each.attributes for each in parse_xml(self._package.read(self._main)).find_all("sheet"))
        found = (
            (*self._relationships.get(each.get("id", ""), ("", "")), each.get("name", "")) for each in listed
        )
        return [(part, name) for kind, part, name in found if kind == "worksheet"]

    @cached_property
    def _shared_strings(self) -> dict[str, str]:
        parts = (part for kind, part in self._relationships.values() if kind == "sharedStrings")
        raws = map(self._package.read, parts)
        strings = (raw[slice(*each.inner)] for raw in raws for each in parse_xml(raw).find_all("si"))
        return {str(number): each for number, each in enumerate(strings)}

    def _cells(self, row: Element, raw: str) -> Iterator[tuple[int, Cell]]:
        column = 0
        for each in row.find_all("c"):
            letters = each.attributes.get("r", "").rstrip("0123456789")[:3]
            column = reduce(lambda total, letter: total * 26 + ord(letter) - 64, letters, 0) or column + 1
            if inline := each.child("is"):
                yield column, Cell(raw[slice(*inline.inner)], each)
            elif value := each.child("v") or each.child("f"):
                written = raw[slice(*value.inner)]
                is_shared = each.attributes.get("t") == "s"
                content = (
                    self._shared_strings.get(written.strip(), "")
                    if is_shared
                    else f'<t xml:space="preserve">{written}</t>'
                )
                yield column, Cell(content, each)


def _entry(row: SheetRow, cell: Cell, own: columns.Columns) -> Entry | Unchecked:
    """Its `id` is the cell, unless the sheet has a column for that."""
    if cell.element.child("f"):
        return Unchecked(row.number, "the translation is a formula; paste the column as values")
    fields = own.fields({name: each.text for name, each in row.cells.items()})
    fields["id"] = fields.get("id") or f"{row.sheet}!{cell.element.attributes.get('r', row.number)}"
    return row_entry(row.number, cell.text, (0, len(cell.content)), _ESCAPING, fields)


def _with_inline_strings(raw: str, changes: Sequence[tuple[Element, str]]) -> str:
    parts, done = [], 0
    for cell, content in sorted(changes, key=lambda change: change[0].start):
        prefix = raw[cell.start + 1 : cell.inner_start].split()[0].removesuffix(">").removesuffix("c")
        opening = _TYPE.sub("", raw[cell.start : cell.inner_start - 1]) + ' t="inlineStr">'
        parts += [raw[done : cell.start], opening, _PREFIX.sub(rf"<\1{prefix}", f"<is>{content}</is>")]
        done = cell.inner_end
    return "".join([*parts, raw[done:]])
