"""`sayso review`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sayso.cli import options
from sayso.cli.console import print_json, show
from sayso.cli.names import print_summary
from sayso.report.table import Cell
from sayso.report.terminal import plain
from sayso.workflows.names.publishing import score_sheets
from sayso.workflows.names.review import SAMPLE_SIZE, agreement, export_sheets

review = Typer(no_args_is_help=True, rich_markup_mode=None)

Sheet = Annotated[Path, Argument(metavar="SHEET", help="A filled-in sheet, or a folder of them.")]


@review.command()
def export(
    folder: options.Folder,
    out: options.Out,
    size: Annotated[int, Option(metavar="N", min=1, max=100_000, help="Lines in each sample.")] = SAMPLE_SIZE,
    seed: Annotated[int, Option(metavar="N", help="The random seed.")] = 0,
) -> None:
    """Write random samples as CSV sheets, to answer with yes or no."""
    for path in export_sheets(folder, out, size=size, seed=seed):
        show(plain(str(path)), wrap=False)


@review.command()
def score(
    folder: options.Folder,
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="Filled-in sheets, or folders of them.")],
    json: options.Json = False,
) -> None:
    """Add the answers of filled-in sheets to the report."""
    print_summary(score_sheets(folder, sheets), json)


@review.command()
def agree(first: Sheet, second: Sheet, json: options.Json = False) -> None:
    """Measure the agreement of two people's sheets (Cohen's κ)."""
    kappa = agreement(first, second)
    if json:
        print_json({"kappa": asdict(kappa)})
    else:
        print(
            f"Cohen's κ: {'undefined, as all answers are the same' if kappa.value is None else Cell(kappa)}"
        )
