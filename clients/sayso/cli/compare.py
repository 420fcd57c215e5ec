"""`sayso compare`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sayso.cli import options
from sayso.cli.console import ExitStatus, print_json, print_message, show
from sayso.errors import InputError
from sayso.report.terminal import plain
from sayso.results.estimate import Difference
from sayso.workflows.study.measures import Key
from sayso.workflows.study.study import Study
from sayso.workflows.study.study import compare as compare_studies
from sayso.workflows.study.systems import compare_systems, shares_table
from sayso.workflows.study.tables import comparison_table


def compare(
    first: Annotated[Path, Argument(metavar="PATH", help="A system's output, or a study's folder.")],
    others: Annotated[list[Path] | None, Argument(metavar="[PATH]...", help="The others.")] = None,
    to: Annotated[str | None, Option("--to", metavar="LANGUAGE", help="The language of the outputs.")] = None,
    source_file: Annotated[
        Path | None, Option(metavar="FILE", help="The English that they translate.")
    ] = None,
    max_drop: Annotated[
        float | None,
        Option(
            metavar="POINTS",
            min=0,
            help="Exit with 1 if the second study's accuracy or coverage is lower by more.",
        ),
    ] = None,
    seed: options.Seed = 0,
    json: options.Json = False,
    servers: options.Servers = None,
) -> None:
    """Compare the genders that several systems give the speaker; or two studies, with a paired test.

    Each file is a system, unless it has a column `system`.
    """
    paths = [first, *(others or ())]
    if not to:
        return _compare_studies(paths, seed, json, max_drop)
    if max_drop is not None:
        raise InputError("--max-drop compares two studies; score each output with `sayso study --hypotheses`")
    with options.connect_for_checks(servers) as client:
        systems = compare_systems(paths, partial(client.check_many, to=to), source_file, seed)
    if json:
        for each in systems:
            print_json(asdict(each))
        return None
    show(shares_table(systems).terminal())
    show(
        plain(
            "Brackets hold 95% intervals. “Other” is both genders, a neutral, a doubt or the wrong language.",
            "dim",
        )
    )
    return None


def _compare_studies(paths: Sequence[Path], seed: int, json: bool, max_drop: float | None) -> None:
    if len(paths) != 2 or any(map(Path.is_file, paths)):
        raise InputError("give two studies' folders; or systems' outputs, and their language with --to")
    first, second = map(Study, paths)
    differences = compare_studies(first, second, seed)
    if json:
        for key, difference in differences.items():
            print_json({"figure": key, **asdict(difference)})
    else:
        show(comparison_table(differences, *map(str, paths)).terminal())
        show(plain("Accuracy is over the sentences in which both wrote a term.", "dim"))
        show(plain("The p-values are not corrected for the number of figures.", "dim"))
    if max_drop is not None:
        _refuse_missing_rows(first, second)
        _refuse_drops(differences, max_drop)


def _refuse_missing_rows(first: Study, second: Study) -> None:
    if missing := first.row_keys - second.row_keys:
        raise InputError(f"{second.path} lacks {len(missing):,} of the rows of {first.path}; finish it first")


def _refuse_drops(differences: Mapping[Key, Difference], most: float) -> None:
    changes = {name: differences.get((name, "overall")) for name in ("coverage", "accuracy")}
    drops = {name: round(-100 * (each.change.value or 0), 6) for name, each in changes.items() if each}
    if too_large := [name for name, drop in drops.items() if not drop <= most]:
        print_message(" and ".join(f"{name} fell by {drops[name]:.1f} points" for name in too_large))
        raise Exit(ExitStatus.MISGENDERED)
    if "accuracy" not in drops:
        raise InputError(
            "the studies share no term with a declared gender, so --max-drop has nothing to test"
        )
