"""What `sayso check` prints. Files are still corrected if standard output is closed or full."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field, replace

from typer import Exit

from sayso.cast.cast import SEVERAL_VOICES
from sayso.cli.console import ExitStatus, abandon_output, full_output, print_message, rendered, spelt
from sayso.errors import Message
from sayso.report.escaping import printable
from sayso.report.terminal import render_check, render_row
from sayso.report.unchecked import describe_unchecked
from sayso.results.check import Check, PlacedCheck
from sayso.results.finding import Verdict
from sayso.results.records import to_record
from sayso.results.unchecked import Cause, Unchecked
from sayso.workflows.check.excerpts import excerpts
from sayso.workflows.check.file_check import FileCheck
from sayso.workflows.check.review.items import find_foreign

_NO_CHECK: dict[str, object] = {
    **dict.fromkeys(["voice", "source", "translation", "language", "speaker", "addressee", "we"]),
    **{"verdict": "not_checked", "rewrites": None, "corrected": None, "assumed_terms": 0, "signature": None},
    **{"warnings": [], "terms": [], "people": []},
}
"""So that every line of --json has a check's fields."""


@dataclass
class Printer:
    json: bool
    diff: bool
    is_taken: bool
    """Standard output carries the corrected file."""
    writes_files: bool
    failure: OSError | None = None
    problems: list[str] = field(default_factory=list)
    """For the report."""
    _compared: str = ""
    """The file whose diff has its heading."""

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
        self.problems.append(message)

    def single(self, check: Check) -> None:
        if self.json:
            self._record(to_record(check))
        elif not self.is_taken and not self.diff:
            self.write(rendered(render_check(check)))

    def part(self, part: FileCheck) -> None:
        if self.diff and (text := part.diff(heading=self._compared != part.name)):
            self._compared = part.name
            self.show_diff(text)
        if self.json:
            found: list[PlacedCheck | Unchecked] = [*part.findings, *part.unchecked]
            for each in sorted(found, key=lambda each: each.line or 0) if part.unchecked else found:
                self._record(
                    {
                        "file": part.name,
                        **(_unchecked(each) if isinstance(each, Unchecked) else to_record(each)),
                    }
                )
        elif not self.is_taken and not self.diff:
            checked = (
                each for passage in part.passages for each in passage.checked if _is_worth_showing(each[1])
            )
            for line, excerpt in (each for entry, check in checked for each in excerpts(entry, check)):
                if _is_worth_showing(excerpt):
                    own = tuple(each for each in excerpt.warnings if each != SEVERAL_VOICES)  # It comes once.
                    self.write(
                        rendered(
                            render_row(f"{part.name}:{line}", replace(excerpt, warnings=own)), wrap=False
                        )
                    )
        for each in part.unchecked:
            if each.cause is Cause.UNREADABLE:
                print_message(Message(f"{part.name}:{each.line}: ", each.reason))
        others = [each for each in part.unchecked if each.cause is not Cause.UNREADABLE]
        if self.is_taken or self.diff:  # No verdict is shown then.
            others += (each for passage in part.passages for each in find_foreign(passage))
        for note in describe_unchecked(others):
            print_message(Message(f"{part.name}: ", note))

    def left_file(self, name: str, unchecked: Unchecked) -> None:
        """A file's own error already has its name."""
        is_error = unchecked.cause is Cause.UNREADABLE
        print_message(unchecked.reason if is_error else f"{name}: not checked: {unchecked.reason}")
        if self.json:
            self._record({"file": name, **_unchecked(unchecked)})

    def show_diff(self, text: str) -> None:
        if self.diff and text:
            is_terminal = sys.stdout.isatty()
            self.write(
                "\n".join(printable(each.rstrip()) for each in text.split("\n")) if is_terminal else text
            )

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


def _unchecked(each: Unchecked) -> dict[str, object]:
    needs_review = each.cause is not Cause.EXCLUDED
    return {**to_record(each), "reason": spelt(each.reason), **_NO_CHECK, "needs_review": needs_review}


def _is_worth_showing(result: Check) -> bool:
    settled = result.verdict in (Verdict.UNMARKED, Verdict.CONSISTENT) and not result.warnings
    return (
        not settled
        or (result.left_words is not None and bool(result.left_words or result.terms))
        or result.needs_review
        or not all(term.marks_speaker or term.declared for term in result.terms)
    )
