"""`sayso names`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.cli.console import print_json, progress_bar, show
from sayso.names.mined import MinedCorpus
from sayso.report.names_tables import names_tables
from sayso.report.terminal import plain
from sayso.report.wording import NAMES_CAVEAT


def names(
    paths: Annotated[
        list[Path],
        Argument(
            metavar="PATH...", help="Parallel text: two aligned files, TSV, TMX, JSON Lines or Parquet."
        ),
    ],
    to: options.To,
    out: options.Out,
    no_parse: Annotated[
        bool, Option("--no-parse", help="Only title-copy and pronouns. Needs no trained pipeline.")
    ] = False,
    subtree: Annotated[bool, Option("--subtree", help="Take the whole subtree of a name's head.")] = False,
    pipelines: options.Pipelines = None,
    shard: options.Shard = None,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Run the second paper over a corpus: names, pronouns and gendered words. The same command resumes it."""
    with options.connect(servers, pipelines=pipelines) as client, progress_bar(out.name) as update:
        mined = client.names(
            paths,
            to,
            out,
            parse=not no_parse,
            subtree=subtree,
            shard=shard,
            on_progress=update,
            timeout=timeout,
        )
    conclude(mined, json)


def conclude(mined: MinedCorpus, json: bool) -> None:
    if json:
        print_json(mined.summary)
        return
    for table in names_tables(mined.summary):
        if table.name != "names":
            show(table.terminal())
    if not mined.summary["complete"]:
        show(plain(f"This covers {mined.summary['read']:,} of {mined.settings['input_lines']:,} lines."))
    show(plain(f"The report is {mined.path / 'report.html'}"), wrap=False)
    show(plain(NAMES_CAVEAT, "dim"))
