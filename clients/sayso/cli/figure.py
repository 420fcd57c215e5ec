"""`sayso figure`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli.options import Folder
from sayso.files.writing import write_atomically
from sayso.report.figure import draw
from sayso.workflows.study.study import Study


def figure(
    folder: Folder,
    row: Annotated[str, Argument(metavar="ID", help="The row's id.")],
    out: Annotated[Path, Option("--out", metavar="FILE", help="The SVG file to write.")],
    term: Annotated[int | None, Option(metavar="N", help="The term's number in its row.")] = None,
) -> None:
    """Draw the saliency map of one term of a study, as in Figure 1 of Conti et al."""
    svg = draw(*Study(folder).explanation(row, term))
    with write_atomically(out) as file:
        file.write(svg)
