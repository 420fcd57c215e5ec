"""What `sayso check` prints. Files are still corrected if standard output is closed or full."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field

from typer import Exit

from sayso.cli.console import ExitStatus, abandon_output, full_output, print_message, rendered
from sayso.files.document import Document
from sayso.files.passage import Entry, Passage
from sayso.files.text import name_of
from sayso.report.escaping import printable
from sayso.report.terminal import render_check, render_row
from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.records import to_record
from sayso.workflows.check.excerpts import excerpts
from sayso.workflows.check.passages import row_record
from sayso.workflows.check.review.diff import Diff

_MOST_PROBLEMS = 200


@dataclass
class Output:
    json: bool
    diff: bool
    is_taken: bool
    """Standard output carries the corrected file."""
    writes_files: bool
    failure: OSError | None = None
    problems: list[str] = field(default_factory=list)
    """What went to standard error, for the report."""
    _diffs: dict[str, Diff] = field(default_factory=dict)

    def write(self, text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError as error:
            abandon_output()
            if not self.writes_files:
                raise (
                    Exit(ExitStatus.OUTPUT_CLOSED)
                    if isinstance(error, BrokenPipeError)
                    else full_output(error)
                ) from None
            self.failure = error

    def problem(self, message: str) -> None:
        print_message(message)
        self.problems += [message][: _MOST_PROBLEMS - len(self.problems)]

    def single(self, check: Check) -> None:
        if self.json:
            self._record(to_record(check))
        elif not self.is_taken and not self.diff:
            self.write(rendered(render_check(check)))

    def row(self, name: str, entry: Entry, check: Check) -> None:
        if self.json:
            self._record({"file": name, **row_record(entry, check)})
        elif not self.is_taken and not self.diff and _is_worth_showing(check):
            for line, part in excerpts(entry, check):
                if _is_worth_showing(part):
                    self.write(rendered(render_row(f"{name}:{line}", part), wrap=False))

    def change(self, document: Document, passage: Passage, corrected: str) -> None:
        """A workbook has no lines, so its cells are compared."""
        if not self.diff:
            return
        name, old, line = name_of(document.path), passage.raw, None
        if not document.has_lines:
            if not (entries := passage.entries):
                return
            old, corrected = (entries[0].escaping.read(each) + "\n" for each in (old, corrected))
            line = entries[0].line
        self.compare(name, old, corrected, line)

    def compare(self, name: str, old: str, new: str, line: int | None = None) -> None:
        lines = self._diffs.setdefault(name, Diff(printable(name))).add(old, new, line)
        if text := "".join(
            printable(each.rstrip()) + "\n" if sys.stdout.isatty() else each for each in lines
        ):
            self.write(text)

    def summary(self, line: str) -> None:
        if self.is_taken or self.diff:
            print(line, file=sys.stderr)
        elif not self.json:
            self.write(line + "\n")

    def finish(self) -> None:
        """A reader that has had enough, as `head` has, is no failure."""
        if self.failure and not isinstance(self.failure, BrokenPipeError):
            raise full_output(self.failure)

    def _record(self, record: dict[str, object]) -> None:
        self.write(json.dumps(record, ensure_ascii=False) + "\n")


def _is_worth_showing(result: Check) -> bool:
    settled = result.verdict in (Verdict.UNMARKED, Verdict.CONSISTENT) and not result.warnings
    return (
        not settled
        or result.needs_review
        or not all(term.marks_speaker or term.declared for term in result.terms)
    )
