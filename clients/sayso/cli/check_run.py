"""Runs `sayso check` over its files, or applies a review sheet to them."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from typer import Exit

from sayso.cli.check_output import Printer
from sayso.cli.console import ExitStatus, spelt
from sayso.errors import InputError, LanguageError, StyleError, UnsupportedError
from sayso.files.options import ReadOptions
from sayso.files.outputs import Output
from sayso.files.passage import Passage
from sayso.files.text import STANDARD_STREAM, name_of
from sayso.files.writing import locked, watched
from sayso.results.check import Check
from sayso.results.unchecked import Cause, Unchecked
from sayso.workflows.check.file_check import CorrectedFile, FileCheck, correction_jobs
from sayso.workflows.check.jobs import Job
from sayso.workflows.check.review import applying
from sayso.workflows.check.review.diff import diff_of
from sayso.workflows.check.review.items import Item, ReviewedFile
from sayso.workflows.check.review.sentences import ReportedFile
from sayso.workflows.check.review.sheet import read_decisions
from sayso.workflows.check.summary import Summary

_NO_TEXT = Unchecked(None, "it holds no text", Cause.EXCLUDED)


@dataclass
class FileRun:
    check_file: Callable[..., Iterator[FileCheck]]
    printer: Printer
    summary: Summary
    lists_items: bool
    force: bool
    makes_folders: bool
    reviewed: list[ReviewedFile] = field(default_factory=list)
    reported: list[ReportedFile] = field(default_factory=list)
    has_text: bool = False

    def check_all(self, jobs: Sequence[Job]) -> None:
        """Of several files, one that can't be read or written is reported, and the others go on."""
        for job in jobs:
            try:
                unchecked = job.unchecked or self._check(job)
            except (LanguageError, StyleError, UnsupportedError):
                raise
            except InputError as error:
                unchecked = Unchecked(None, error.message)
            if not unchecked:
                continue
            if len(jobs) > 1 or unchecked.cause is Cause.UNREADABLE:
                self.summary.leave_file(unchecked.cause)
            self.printer.left_file(name := name_of(job.path), unchecked)
            self.reported.append(_spelt(ReportedFile(name, [unchecked])))
            if len(jobs) == 1 and unchecked.cause is Cause.UNREADABLE:
                raise Exit(ExitStatus.BAD_INPUT)

    def _check(self, job: Job) -> Unchecked | None:
        items, reported, has_text = list[Item](), ReportedFile("", []), False
        with contextlib.ExitStack() as stack:
            out = job.out and stack.enter_context(CorrectedFile(job.out, self.force, self.makes_folders))
            companions = {"source_file": job.source, "voices": job.voices, "project": job.project or False}
            for part in self.check_file(job.path, **companions):
                if out:
                    out.add(part)
                self.printer.part(part)
                self.summary.add_file(part.passages, part.unchecked, part.cast, part.notes)
                has_text = has_text or part.has_text
                if self.lists_items:
                    items += part.reviewed().items
                    reported = reported.followed_by(part.reported())
        if not has_text:
            return _NO_TEXT
        self.has_text = True
        self.reviewed.append(ReviewedFile(part.name, part.fingerprint, items))
        is_in_place = job.out and job.out != STANDARD_STREAM and job.out.resolve() == job.path.resolve()
        written_to = part.name if is_in_place else str(job.out) if job.out else None
        self.reported.append(_spelt(reported)._replace(written_to=written_to))
        return None

    def show_text(self, result: Check, fix: Path | None) -> None:
        """For --translation."""
        old, new = f"{result.translation}\n", f"{result.corrected}\n"
        if fix and old.strip():
            fingerprint = hashlib.sha256(old.encode()).hexdigest()
            output = Output(fix, correction_jobs("fix", None, fingerprint), self.force, copies=[fingerprint])
            with output.writing_text() as file:
                file.write(new)
        self.printer.show_diff(diff_of("translation", [(Passage(old), new)]))
        self.printer.single(result)
        self.summary.add(result)


def _spelt(file: ReportedFile) -> ReportedFile:
    return file._replace(unchecked=[replace(each, reason=spelt(each.reason)) for each in file.unchecked])


def apply_sheet(
    sheet: Path, jobs: Sequence[Job], reading: ReadOptions, printer: Printer, force: bool, makes_folders: bool
) -> None:
    """In place, unless a file has an `out` or only a diff is wanted. None is written until all can be."""
    if any(job.path == STANDARD_STREAM for job in jobs):
        raise InputError("--apply needs the files that the sheet was made from; name them")
    if faults := [job.unchecked for job in jobs if job.unchecked and job.unchecked.cause is Cause.UNREADABLE]:
        raise InputError(faults[0].reason)
    jobs, decisions = (
        [job for job in jobs if not job.unchecked],
        list(read_decisions(sheet, reading.encoding)),
    )
    assigned, writes = applying.assign(decisions, [job.path for job in jobs], reading), []
    for job, own in zip(jobs, assigned, strict=True):
        is_changed = any(each.text is not None for each in own)
        if not (job.out or is_changed):
            continue
        out = job.out or (None if printer.diff else job.in_place)
        refuse_change = watched(out or job.path)
        result = applying.apply(job.path, own, reading)
        printer.show_diff(result.diff)
        if out and result.corrected.strip():
            mine, fixes = (correction_jobs(kind, job.path, result.fingerprint) for kind in ("apply", "fix"))
            output = Output(out, mine, force, earlier_jobs=fixes, copies=[result.fingerprint])
            output.refuse_loss(hashlib.sha256(result.corrected).hexdigest())
            _refuse_unwritable(out)
            writes.append((output, result.corrected, refuse_change))
    for output, data, refuse_change in writes:
        with locked(output.path), output.writing(makes_folders) as file:
            file.write(data)
            refuse_change()
    rows = [each for own in assigned for each in own]
    accepted = sum(each.text is not None for each in rows)
    printer.summary(f"{accepted:,} of {len(rows):,} rows accepted" + " and applied" * printer.writes_files)
    if len(rows) < len(decisions):
        printer.problem(
            f"{len(decisions) - len(rows):,} rows of the sheet are about other files, and were left out"
        )


def _refuse_unwritable(path: Path) -> None:
    folder = next(each for each in path.resolve().parents if each.exists())
    is_device = path == STANDARD_STREAM or (path.exists() and not path.is_file() and not path.is_dir())
    if not is_device and (path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK)):
        raise InputError(f"can't write {path}, so nothing was applied; choose a place that you can write to")
