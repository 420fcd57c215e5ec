"""The changes and doubts of some files, as one HTML page that needs no other file and no script."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from sayso.files.clock import write_clock
from sayso.files.writing import write_atomically
from sayso.report.rendering import render
from sayso.workflows.check.review.sheet import ReviewedFile


def write_page(
    path: Path, files: Sequence[ReviewedFile], language: str, summary: str, problems: Sequence[str]
) -> None:
    values = {
        "files": files,
        "language": language,
        "summary": summary,
        "problems": problems,
        "clock": write_clock,
    }
    with write_atomically(path) as file:
        file.write(render(__package__, "review.html", **values))
