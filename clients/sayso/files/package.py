"""The parts of an Office file, by the Open Packaging Conventions."""

from __future__ import annotations

import contextlib
import copy
import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import BinaryIO
from urllib.parse import unquote

from sayso.errors import InputError
from sayso.files.decoding import MAX_DOCUMENT_BYTES
from sayso.files.xml_tree import parse_xml

MAX_UNPACKED_BYTES = 512 << 20


class Package:
    """A part's name has no letter case, may be percent-encoded, and from some tools has backslashes."""

    def __init__(self, data: bytes) -> None:
        with _unpacking():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(info.file_size for info in self._archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; split it")
        self._members = {_normal(info.filename): info for info in self._archive.infolist()}
        self._texts: dict[str, str] = {}

    def read(self, part: str) -> str:
        if part not in self._texts:
            with _unpacking():
                if self._members[part].file_size > MAX_DOCUMENT_BYTES:
                    raise InputError(f"{part} has more than {MAX_DOCUMENT_BYTES:,} bytes; split the workbook")
                self._texts[part] = self._archive.read(self._members[part]).decode()
        return self._texts[part]

    def relationships(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that one refers to. The package itself is ""."""
        folder, name = posixpath.split(part)
        listed = posixpath.join(folder, "_rels", f"{name}.rels")
        found = parse_xml(self.read(listed)).children if listed in self._members else []
        return {
            each.attributes.get("Id", ""): (
                each.attributes.get("Type", "").rpartition("/")[2],
                _normal(each.attributes.get("Target", ""), folder),
            )
            for each in found
        }

    def save(self, changed: Mapping[str, str], file: BinaryIO) -> None:
        with _unpacking(), zipfile.ZipFile(file, "w") as archive:
            for info in self._archive.infolist():
                text = changed.get(_normal(info.filename))
                archive.writestr(copy.copy(info), self._archive.read(info) if text is None else text.encode())


def _normal(name: str, folder: str = "") -> str:
    return (
        posixpath.normpath(posixpath.join("/", folder, unquote(name).replace("\\", "/"))).lstrip("/").lower()
    )


@contextlib.contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, KeyError, RuntimeError, EOFError, UnicodeDecodeError, zlib.error):
        raise InputError(
            "not an xlsx workbook, or a damaged or encrypted one; save it again as .xlsx"
        ) from None
