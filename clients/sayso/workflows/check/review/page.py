"""The changes and doubts of some files, as one HTML page that needs no other file and no script."""

from __future__ import annotations

from collections.abc import Sequence

from sayso.files.clock import write_clock
from sayso.files.outputs import Output
from sayso.report.rendering import render
from sayso.report.unchecked import describe_unchecked
from sayso.workflows.check.review.items import ReviewedFile


def write_page(
    output: Output, files: Sequence[ReviewedFile], language: str, summary: str, problems: Sequence[str]
) -> None:
    values = {"files": files, "language": language, "summary": summary, "problems": problems}
    page = render(__package__, "review.html", clock=write_clock, describe=describe_unchecked, **values)
    with output.writing_text() as file:
        file.write(page)
