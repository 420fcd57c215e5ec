"""Excel's xlsx. A correction changes one cell's XML, and every other part of the file stays as it is.

openpyxl would drop whatever it does not model, such as shapes, slicers and threaded comments.
"""

from __future__ import annotations

import contextlib
import copy
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from typing import BinaryIO, NamedTuple

from sayso.errors import InputError
from sayso.files.cells import HEADER_SEARCH_LINES, refuse_repeated
from sayso.files.decoding import MAX_DOCUMENT_CHARACTERS
from sayso.files.passage import Escaping, Passage, UnreadableRow
from sayso.files.rows import COLUMNS, row_entry
from sayso.files.xml_tree import Element, parse_xml, xml_escaping

MAX_UNPACKED_BYTES = 512 << 20

_XML = xml_escaping(hidden="rPh")
_ESCAPING = Escaping(
    re.compile(rf"_x000D_|{_XML.pattern.pattern}", re.DOTALL),
    lambda raw: "" if raw == "_x000D_" else _XML.decode(raw),
    _XML.encode,
)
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
    cells: dict[str, Cell]
    """By the header's names, in lower case."""


def read_workbook(file: BinaryIO) -> Workbook:
    if len(data := file.read(MAX_UNPACKED_BYTES + 1)) > MAX_UNPACKED_BYTES:
        raise InputError(f"the workbook is larger than {MAX_UNPACKED_BYTES >> 20} MB; split it")
    return Workbook(data)


class Workbook:
    def __init__(self, data: bytes) -> None:
        self.data, self._parts = data, dict[str, str]()

    def rows(self, fits: Callable[[Sequence[str]], object], wanted: str) -> Iterator[SheetRow]:
        """The rows under the header, of each sheet that has one that `fits`. `wanted` describes it."""
        has_header = False
        for part, sheet in self._sheets():
            header: dict[int, str] = {}
            for at, row in enumerate(parse_xml(self._read(part)).find_all("row")):
                cells = dict(self._cells(row, self._read(part)))
                names = {column: cell.text.strip().lower() for column, cell in cells.items()}
                number = int(row.attributes["r"]) if row.attributes.get("r", "").isdecimal() else at + 1
                if not header and at < HEADER_SEARCH_LINES and fits(list(names.values())):
                    header, has_header = names, True
                    refuse_repeated(number, list(names.values()), COLUMNS)
                elif header and any(names.values()) and names != header:
                    yield SheetRow(
                        part, sheet, number, {name: cells[n] for n, name in header.items() if n in cells}
                    )
        if not has_header:
            raise InputError(f"no sheet has a header row that names {wanted}; add one")

    @cached_property
    def _translated(self) -> list[SheetRow]:
        rows = self.rows(lambda names: "translation" in names, "a column `translation`")
        return [row for row in rows if "translation" in row.cells]

    def passages(self) -> Iterator[Passage]:
        """One for each translation. Its `id` is the cell, unless the sheet has a column of that name."""
        for row in self._translated:
            cell, fields = (
                row.cells["translation"],
                {name: each.text.strip() for name, each in row.cells.items()},
            )
            fields["id"] = fields.get("id") or f"{row.sheet}!{cell.element.attributes.get('r', row.number)}"
            entry = row_entry(row.number, cell.text, (0, len(cell.content)), _ESCAPING, fields)
            problem = UnreadableRow(row.number, "the translation is a formula; paste the column as values")
            is_formula = cell.element.child("f") is not None
            yield Passage(cell.content, [problem] if is_formula else [entry] if cell.text.strip() else ())

    def save(self, contents: Sequence[str], file: BinaryIO) -> None:
        """`contents` are the corrected passages. Cells may share a string, so each gets its own."""
        changes: dict[str, list[tuple[Element, str]]] = {}
        for row, content in zip(self._translated, contents, strict=True):
            if content != (cell := row.cells["translation"]).content:
                changes.setdefault(row.part, []).append((cell.element, content))
        if not changes:
            file.write(self.data)
            return
        with _unpacking(), zipfile.ZipFile(file, "w") as archive:
            for info in self._archive.infolist():
                own = changes.get(info.filename)
                data = (
                    _with_inline_strings(self._read(info.filename), own).encode()
                    if own
                    else self._archive.read(info)
                )
                archive.writestr(copy.copy(info), data)

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        with _unpacking():
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; split it")
        return archive

    def _read(self, part: str) -> str:
        if part not in self._parts:
            with _unpacking():
                if self._archive.getinfo(part).file_size > MAX_DOCUMENT_CHARACTERS:
                    raise InputError(
                        f"{part} has more than {MAX_DOCUMENT_CHARACTERS:,} bytes; split the workbook"
                    )
                self._parts[part] = self._archive.read(part).decode()
        return self._parts[part]

    @cached_property
    def _relationships(self) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part of the workbook."""
        found = (each.attributes for each in parse_xml(self._read("xl/_rels/workbook.xml.rels")).children)
        return {
            each.get("Id", ""): (
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/xl", each.get("Target", "")))[1:],
            )
            for each in found
        }

    def _sheets(self) -> Iterator[tuple[str, str]]:
        for sheet in parse_xml(self._read("xl/workbook.xml")).find_all("sheet"):
            kind, part = self._relationships.get(sheet.attributes.get("id", ""), ("", ""))
            if kind == "worksheet":
                yield part, sheet.attributes.get("name", "")

    @cached_property
    def _shared_strings(self) -> dict[str, str]:
        raws = [self._read(part) for kind, part in self._relationships.values() if kind == "sharedStrings"]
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


def _with_inline_strings(raw: str, changes: Sequence[tuple[Element, str]]) -> str:
    parts, done = [], 0
    for cell, content in changes:
        prefix = raw[cell.start + 1 : cell.inner_start].split()[0].removesuffix(">").removesuffix("c")
        opening = _TYPE.sub("", raw[cell.start : cell.inner_start - 1]) + ' t="inlineStr">'
        parts += [raw[done : cell.start], opening, _PREFIX.sub(rf"<\1{prefix}", f"<is>{content}</is>")]
        done = cell.inner_end
    return "".join([*parts, raw[done:]])


@contextlib.contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, KeyError, RuntimeError, EOFError, UnicodeDecodeError, zlib.error):
        raise InputError(
            "not an xlsx workbook, or a damaged or encrypted one; save it again as .xlsx"
        ) from None
