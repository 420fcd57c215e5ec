"""XLIFF 1.2 and 2.0. Each target is checked with its own source."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.errors import InputError, Setting
from sayso.files.passage import Entry, Passage
from sayso.files.rows import read_notes, row_entry, selects_gender
from sayso.files.xml_tree import Element, parse_xml, xml_escaping

_ESCAPING = xml_escaping(hidden="bpt|ept|it", spaces="ph|x|cp")
"""The first hold the original format's own tags. The others stand for something, such as a line break."""


def read(raw: str) -> Passage:
    root = parse_xml(raw)
    if root.name != "xliff":
        raise InputError(
            f"the XML's root is <{root.name}>, and XLIFF's is <xliff>; name the right ", Setting("format")
        )
    return Passage(raw, [entry for unit in _units(root) for entry in _entries(raw, unit)])


def _units(parent: Element) -> Iterator[Element]:
    for each in parent.children:
        if each.attributes.get("translate") != "no":
            yield from [each] if each.name in ("trans-unit", "unit") else _units(each)


def _entries(raw: str, unit: Element) -> Iterator[Entry]:
    def text(element: Element | None) -> str:
        return _ESCAPING.read(raw[slice(*element.inner)]) if element else ""

    notes = [*unit.find_all("note"), *unit.find_all("context")]
    kinds = (
        each.attributes.get("category")
        or each.attributes.get("from")
        or each.attributes.get("context-type", "")
        for each in notes
    )
    labelled = [f"{kind.removeprefix('x-')}: {text(note)}" for kind, note in zip(kinds, notes, strict=True)]
    fields = {"id": unit.attributes.get("id"), **read_notes([*labelled, *map(text, notes)])}
    for segment in [each for each in unit.children if each.name == "segment"] or [unit]:
        target = segment.child("target")
        if target and (translation := text(target)).strip() and not selects_gender(translation):
            own = fields | {"source": text(segment.child("source")).strip()}
            yield row_entry(target.line, translation, target.inner, _ESCAPING, own)
