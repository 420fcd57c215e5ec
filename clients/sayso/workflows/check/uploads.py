"""Checks and corrects a file that is held in memory."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sayso.files.document import Document, ReadOptions, open_document
from sayso.files.passage import Entry, UnreadableRow
from sayso.results.check import Check
from sayso.workflows.check.files import add_english
from sayso.workflows.check.passages import CheckedPassage, PassageChecker
from sayso.workflows.check.review import applying
from sayso.workflows.check.review.sheet import Decision


class Upload(NamedTuple):
    name: Path
    data: bytes


@dataclass(frozen=True)
class CheckedUpload:
    passages: Sequence[CheckedPassage]
    fingerprint: str
    is_text: bool
    """A workbook is not."""

    @cached_property
    def checked(self) -> list[tuple[Entry, Check]]:
        return [each for passage in self.passages for each in passage.checked]

    @cached_property
    def unreadable(self) -> list[UnreadableRow]:
        return [row for each in self.passages for row in each.outcomes if isinstance(row, UnreadableRow)]

    def corrected(self) -> str | None:
        return "".join(passage.corrected() for passage in self.passages) if self.is_text else None


def check_upload(
    upload: Upload, english: Upload | None, checker: PassageChecker, options: ReadOptions
) -> CheckedUpload:
    with open_document(upload.name, options, upload.data) as document:
        if english:
            add_english(document, english.name, options, english.data)
        passages = list(checker.check(document.passages))
        return CheckedUpload(passages, document.fingerprint, document.has_lines)


def apply_to_upload(
    upload: Upload, decisions: Sequence[Decision], options: ReadOptions, as_text: bool
) -> bytes:
    """The file in its own format and encoding, or with `as_text` its text in UTF-8."""
    with open_document(upload.name, options, upload.data) as document:
        texts = (text for _, text in applying.apply(document, decisions))
        return "".join(texts).encode() if as_text else _written(document, texts)


def _written(document: Document, texts: Iterable[str]) -> bytes:
    file = io.BytesIO()
    with document.writing(file) as write:
        for text in texts:
            write(text)
    return file.getvalue()
