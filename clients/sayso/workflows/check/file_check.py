"""The result of checking a file."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.files.document import Document
from sayso.files.outputs import Output, job_of, refuse_inputs
from sayso.files.text import STANDARD_STREAM
from sayso.files.video import VIDEO_SUFFIXES
from sayso.files.writing import locked, watched
from sayso.report.unchecked import describe_unchecked
from sayso.results.check import Check, PlacedCheck
from sayso.results.finding import Verdict
from sayso.results.unchecked import NO_TRANSLATION, Unchecked
from sayso.workflows.check.passages import CheckedPassage
from sayso.workflows.check.review.blocks import Block, find_blocks
from sayso.workflows.check.review.diff import diff_of
from sayso.workflows.check.review.items import ReviewedFile, find_foreign, find_items
from sayso.workflows.check.review.sentences import ReportedFile, describe_declarations, find_sentences
from sayso.workflows.check.review.sheet import prepare_sheet, write_sheet
from sayso.workflows.check.summary import Summary
from sayso.workflows.check.voices import Voice, voices_of

_CHECK_FIELDS = [each.name for each in fields(Check)]


@dataclass(frozen=True, eq=False, repr=False)
class FileCheck:
    """What was found in a file, or in one part of it from `check_file_stream`."""

    name: str
    language: str
    document: Document
    passages: Sequence[CheckedPassage]
    declarations: Declarations
    """Those that were given. The cast has the project's too."""
    cast: Cast
    _: KW_ONLY
    fingerprint: str
    """The SHA-256 of the file. Of a stream's parts, only the last has it."""
    first_line: int
    notes: Sequence[str]
    left_out: Sequence[Unchecked]
    path: Path | None
    companions: Sequence[Path]
    """Its English, its voices and its project."""

    @staticmethod
    def of_parts(parts: Sequence[FileCheck]) -> FileCheck:
        passages = [passage for part in parts for passage in part.passages]
        return replace(parts[0], passages=passages, fingerprint=parts[-1].fingerprint)

    def __repr__(self) -> str:
        return f"<FileCheck {self.name}: {self.summary}>"

    @cached_property
    def findings(self) -> list[PlacedCheck]:
        """One for each sentence of subtitles, row or unit."""
        return [
            PlacedCheck(
                **{name: getattr(check, name) for name in _CHECK_FIELDS},
                line=entry.line,
                id=entry.id,
                voice=entry.voice,
            )
            for passage in self.passages
            for entry, check in passage.checked
        ]

    @cached_property
    def unchecked(self) -> list[Unchecked]:
        """All that has no finding, each with its reason."""
        return [*self.left_out, *(each for passage in self.passages for each in passage.unchecked)]

    @property
    def has_text(self) -> bool:
        said = (entry.translation.strip() for each in self.passages for entry, _ in each.checked)
        return any(said) or any(each.line and each.reason != NO_TRANSLATION for each in self.unchecked)

    @cached_property
    def corrected(self) -> bytes:
        """The file in its own format and encoding, with only the wrong letters changed."""
        return self.document.encode(self._texts)

    @property
    def corrected_text(self) -> str | None:
        """The same as text. A workbook has none."""
        return "".join(self._texts) if self.document.is_text else None

    @property
    def summary(self) -> str:
        """The counts of the verdicts, as the command prints them."""
        return self._summary.describe()

    @property
    def warnings(self) -> list[str]:
        """Reasons not to trust a clean result, with what was not checked."""
        return [*self._summary.warnings(), *describe_unchecked(self.unchecked)]

    @property
    def voices(self) -> list[Voice]:
        """Who speaks, in the order in which they first do."""
        return voices_of(each.passage for each in self.passages)

    def blocks(self) -> list[Block]:
        """The text as a reviewer reads it. Each line and each marked term has a `key` that `reword` takes."""
        return find_blocks(self.passages, self.fingerprint)

    def diff(self, heading: bool = True) -> str:
        """What a correction changes, as a unified diff."""
        changes = zip((each.passage for each in self.passages), self._texts, strict=True)
        return diff_of(self.name if heading else None, changes, self.document.is_text, self.first_line)

    def write(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the corrected file, unless it has no text. Only `force` replaces another file of yours."""
        with CorrectedFile(Path(path), force) as file:
            file.add(self)

    def write_sheet(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write each change and each doubt as `.xlsx` or `.csv`, for `sayso check --apply`."""
        prepare_sheet(output := self._report("sheet", Path(path), force))
        write_sheet(output, [self.reviewed()])

    def write_report(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write each change, each doubt and all that was not checked, as a web page."""
        from sayso.workflows.check.review.page import write_page  # It loads Jinja.

        output = self._report("report", Path(path), force)
        write_page(output, [self.reported()], self.language, self._summary.warnings())

    def reviewed(self) -> ReviewedFile:
        items = [item for passage in self.passages for item in find_items(passage)]
        return ReviewedFile(self.name, self.fingerprint, items)

    def reported(self) -> ReportedFile:
        checks = (
            check for passage in self.passages for _, check in passage.checked if check.translation.strip()
        )
        return ReportedFile(
            self.name,
            [*self.unchecked, *(each for passage in self.passages for each in find_foreign(passage))],
            [each for passage in self.passages for each in find_sentences(passage)],
            sum(check.verdict is not Verdict.WRONG_LANGUAGE for check in checks),
            describe_declarations(self.cast.declarations),
        )

    def _report(self, kind: str, path: Path, force: bool) -> Output:
        refuse_inputs([path], [*self.companions, *filter(None, [self.path])])
        return Output(path, [job_of(kind, self.path) if self.path else f"{kind} {self.fingerprint}"], force)

    @cached_property
    def _texts(self) -> list[str]:
        return [passage.corrected() for passage in self.passages]

    @cached_property
    def _summary(self) -> Summary:
        summary = Summary(self.declarations)
        summary.add_file(self.passages, self.unchecked, self.cast, self.notes)
        return summary


class CorrectedFile(contextlib.ExitStack):
    """Writes the parts of a check as they come. Another Sayso that writes the same file waits for it."""

    def __init__(self, path: Path, force: bool, parents: bool = False) -> None:
        super().__init__()
        self._output, self._parents = Output(path, [], force), parents
        self._held: list[bytes] = []
        """Blank lines, until there is text."""
        self._file: BinaryIO | None = None
        if path != STANDARD_STREAM:
            self.enter_context(locked(path))
        self._refuse_change = watched(path)

    def add(self, part: FileCheck) -> None:
        output, is_video = self._output, part.path and part.path.suffix.lower() in VIDEO_SUFFIXES
        self._held.append(part.corrected)
        if not self._file and part.has_text:
            refuse_inputs([output.path], [*part.companions, *([part.path] if part.path and is_video else [])])
            self._file = self.enter_context(output.writing(self._parents))
        if self._file:
            self._file.writelines(self._held)
            self._file.flush()
            self._held.clear()
        if part.fingerprint:
            self._refuse_change()
            output.jobs += correction_jobs("fix", part.path, part.fingerprint)
            output.copies.append(part.fingerprint)


def correction_jobs(kind: str, path: Path | None, fingerprint: str) -> list[str]:
    """A file is the same one if it has the same path, or the same contents."""
    has_path = path and path != STANDARD_STREAM and path.is_file()
    return [f"{kind} {fingerprint}", *([job_of(kind, path)] if path and has_path else [])]
