"""The changes and doubts of some files, as one HTML page that needs no other file and no script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sayso.files.clock import write_clock
from sayso.files.outputs import Output
from sayso.report.rendering import render
from sayso.report.unchecked import describe_unchecked
from sayso.text.language_tags import LANGUAGE_NAMES
from sayso.workflows.check.review.sentences import ReportedFile


def write_page(output: Output, files: Sequence[ReportedFile], language: str, problems: Sequence[str]) -> None:
    """A file goes by its name alone, unless another has the same."""
    names = Counter(Path(file.name).name for file in files)
    page = render(
        __package__,
        "review.html",
        files=files,
        language=language,
        language_name=LANGUAGE_NAMES.get(language, language),
        problems=problems,
        clock=write_clock,
        describe=describe_unchecked,
        base_name=lambda path: Path(path).name,
        name_of=lambda file: name if names[name := Path(file.name).name] == 1 else file.name,
        kinds_of=lambda file: [term.kind for sentence in file.sentences for term in sentence.terms],
    )
    with output.writing_text() as file:
        file.write(page)
