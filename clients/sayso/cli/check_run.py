"""Runs `sayso check` over its files, or applies a review sheet to them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sayso.cli.check_output import Output
from sayso.errors import InputError, LanguageError, StyleError, UnsupportedError
from sayso.files.document import ReadOptions
from sayso.files.passage import UnreadableRow
from sayso.files.text import STANDARD_STREAM, name_of
from sayso.workflows.check.files import open_job
from sayso.workflows.check.jobs import Job
from sayso.workflows.check.passages import PassageChecker
from sayso.workflows.check.review import applying
from sayso.workflows.check.review.items import Item, find_items
from sayso.workflows.check.review.sheet import ReviewedFile, read_decisions
from sayso.workflows.check.summary import Summary


@dataclass
class FileRun:
    checker: PassageChecker
    reading: ReadOptions
    output: Output
    summary: Summary
    lists_items: bool
    reviewed: list[ReviewedFile] = field(default_factory=list)

    def check_all(self, jobs: Sequence[Job]) -> None:
        """Of several files, one that can't be read or written is reported, and the others go on."""
        for job in jobs:
            try:
                self._check(job)
            except InputError as error:
                if len(jobs) == 1 or isinstance(error, LanguageError | StyleError | UnsupportedError):
                    raise
                self.output.problem(str(error))
                self.summary.unread_files += 1

    def _check(self, job: Job) -> None:
        name, items = name_of(job.path), list[Item]()
        with open_job(job, self.reading) as (document, write):
            for number, checked in enumerate(self.checker.check(document.passages, document.is_waiting)):
                corrected = checked.corrected() if write or self.output.diff else ""
                if write:
                    write(corrected)
                self.output.change(document, checked.passage, corrected)
                items += find_items(number, checked) if self.lists_items else ()
                for outcome in checked.outcomes:
                    if isinstance(outcome, UnreadableRow):
                        self.output.problem(f"{name}:{outcome.line}: {outcome.message}")
                        self.summary.unreadable += 1
                    else:
                        self.summary.add(outcome[1], outcome[0].voice or outcome[0].speaker)
                        self.output.row(name, *outcome)
        self.reviewed.append(ReviewedFile(name, document.fingerprint, items))


def apply_sheet(sheet: Path, jobs: Sequence[Job], reading: ReadOptions, output: Output) -> None:
    """Files are changed in place, unless they have an `out` or only a diff is wanted."""
    if any(job.path == STANDARD_STREAM for job in jobs):
        raise InputError("--apply needs the files that the sheet was made from; name them")
    decisions = list(read_decisions(sheet, reading.encoding))
    assigned = applying.assign(decisions, jobs, reading)
    for job, own in zip(jobs, assigned, strict=True):
        is_changed = any(each.text is not None for each in own)
        out = job.out or (job.path if is_changed and not output.diff else None)
        with open_job(replace(job, out=out, source=None, voices=None), reading) as (document, write):
            for passage, text in applying.apply(document, own):
                if write:
                    write(text)
                output.change(document, passage, text)
    rows = [each for own in assigned for each in own]
    accepted = sum(each.text is not None for each in rows)
    output.summary(
        f"{accepted:,} of {len(rows):,} rows accepted" + (" and applied" if output.writes_files else "")
    )
    if len(rows) < len(decisions):
        output.problem(
            f"{len(decisions) - len(rows):,} rows of the sheet are about other files, and were left out"
        )
