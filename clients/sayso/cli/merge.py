"""`sayso merge`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument

from sayso.cli import names, options, study
from sayso.cli.options import Out
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.names.publishing import merge as merge_names
from sayso.workflows.study import publishing


def merge(
    shards: Annotated[list[Path], Argument(metavar="DIR...", help="The shards' folders.")],
    out: Out,
    json: options.Json = False,
) -> None:
    """Merge the shards of a study or of a mined corpus into one folder, and write its report."""
    if NamesFolder.is_at(shards[0]):
        names.print_summary(merge_names(shards, out), json)
    else:
        study.print_summary(publishing.merge(shards, out), json)
