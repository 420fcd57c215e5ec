"""Translation memories in TMX, read in bounded memory."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from sayso.errors import InputError
from sayso.files.text import open_bytes

_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = {"bpt", "ept", "it", "ph", "ut"}
"""Elements that hold the original document's markup, not its text."""


def read_units(path: Path) -> Iterator[dict[str, str]]:
    """The texts of each translation unit, by language."""
    try:
        with open_bytes(path) as file:
            parents: list[ElementTree.Element] = []
            for event, element in ElementTree.iterparse(file, ("start", "end")):
                if event == "start":
                    parents.append(element)
                elif parents.pop().tag.rpartition("}")[2] == "tu":
                    yield {
                        each.get(_XML_LANGUAGE) or each.get("lang", ""): _segment(each) for each in element
                    }
                    with contextlib.suppress(IndexError):
                        parents[-1].clear()
    except (ElementTree.ParseError, LookupError, RecursionError) as error:
        raise InputError(f"{path}: not TMX, or damaged ({error}); export it again") from error


def _segment(variant: ElementTree.Element) -> str:
    def text(element: ElementTree.Element) -> str:
        if element.tag.rpartition("}")[2] in _CODES:
            return ""
        return (element.text or "") + "".join(text(child) + (child.tail or "") for child in element)

    return "".join(map(text, variant.iterfind("{*}seg")))
