"""`sayso compare`."""

from __future__ import annotations

from dataclasses import asdict

from sayso.cli import options
from sayso.cli.console import print_json, show
from sayso.cli.options import Folder
from sayso.report.terminal import plain
from sayso.workflows.study.study import compare as compare_studies
from sayso.workflows.study.tables import comparison_table


def compare(first: Folder, second: Folder, seed: options.Seed = 0, json: options.Json = False) -> None:
    """Compare two studies on the rows that they share, with a paired bootstrap test."""
    differences = compare_studies(first, second, seed)
    if json:
        for key, difference in differences.items():
            print_json({"figure": key, **asdict(difference)})
        return
    show(comparison_table(differences, str(first), str(second)).terminal())
    show(plain("The p-values are not corrected for the number of figures.", "dim"))
