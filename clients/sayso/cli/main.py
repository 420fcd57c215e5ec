"""The entry point of `sayso`."""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Exit, Option, Typer

from sayso.cli import corpus, review
from sayso.cli.audit import audit
from sayso.cli.check import check
from sayso.cli.console import complain
from sayso.cli.demo import demo
from sayso.cli.mean_frame import mean_frame
from sayso.cli.names import names
from sayso.cli.rerank import rerank
from sayso.cli.serve import serve
from sayso.cli.study import compare, figure, merge, study
from sayso.cli.swap import swap
from sayso.cli.tag import tag
from sayso.errors import SaysoError
from sayso.tracing import export_if_asked
from sayso.version import __version__

app = Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    demo,
    check,
    audit,
    study,
    merge,
    compare,
    figure,
    names,
    tag,
    swap,
    rerank,
    mean_frame,
    serve,
):
    app.command()(command)
app.add_typer(corpus.commands, name="corpus")
app.add_typer(review.commands, name="review")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sayso {__version__}")
        raise Exit


@app.callback()
def sayso(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find, explain and correct the gender that speech translation gives a speaker.

    Exit status: 0 done; 1 someone was misgendered; 2 bad input; 3 a service failed.
    """


def main() -> None:
    # JSON is UTF-8 in every locale, and a file's name may not be valid text at all.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        export_if_asked("sayso")
        app()
    except SaysoError as error:
        sys.exit(complain(error))
