"""`sayso review`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sayso.cli import options
from sayso.cli.console import print_json, show
from sayso.cli.names import conclude
from sayso.names.publishing import score_sheets
from sayso.names.review import SAMPLE_SIZE, agreement, export_sheets
from sayso.report.table import Cell
from sayso.report.terminal import plain

commands = Typer(no_args_is_help=True, rich_markup_mode=None, help="Have people check a mined corpus.")

Sheet = Annotated[Path, Argument(metavar="SHEET", help="A filled-in sheet, or a folder of them.")]


@commands.command()
def export(
    folder: options.Folder,
    out: options.Out,
    size: Annotated[int, Option(metavar="N", min=1, max=100_000, help="Lines in each sample.")] = SAMPLE_SIZE,
    seed: Annotated[int, Option(metavar="N", help="Seeds the samples.")] = 0,
) -> None:
    """Write the paper's samples as CSV sheets, to be answered with yes or no."""
    for path in export_sheets(folder, out, size=size, seed=seed):
        show(plain(str(path)), wrap=False)


@commands.command()
def score(
    folder: options.Folder,
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="Filled-in sheets, or folders of them.")],
    json: options.Json = False,
) -> None:
    """Read filled-in sheets, and add precision, false negatives and coreference to the report."""
    conclude(score_sheets(folder, sheets), json)


@commands.command()
def agree(first: Sheet, second: Sheet, json: options.Json = False) -> None:
    """Cohen's κ between two people's answers."""
    kappa = agreement(first, second)
    if json:
        print_json({"kappa": asdict(kappa)})
    else:
        print(
            f"Cohen's κ: {'undefined, as all answers are the same' if kappa.value is None else Cell(kappa)}"
        )
