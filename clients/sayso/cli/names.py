"""`sayso names`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from sayso.cli import cluster, options
from sayso.cli.console import print_json, show
from sayso.cli.progress import progress_bar
from sayso.report.terminal import plain
from sayso.report.wording import NAMES_CAVEAT
from sayso.workflows.names.folder import NamesFolder, require_duckdb
from sayso.workflows.names.mined import MinedCorpus
from sayso.workflows.names.publishing import publish
from sayso.workflows.names.tables import names_tables


def names(
    context: Context,
    paths: Annotated[
        list[Path],
        Argument(
            metavar="PATH...", help="Parallel text: two aligned files, TSV, TMX, JSON Lines or Parquet."
        ),
    ],
    to: options.To,
    out: options.Out,
    no_parse: Annotated[
        bool, Option("--no-parse", help="Find only names and pronouns. This needs no spaCy pipeline.")
    ] = False,
    subtree: Annotated[
        bool, Option("--subtree", help="Look for gendered words in the whole subtree of a name's head.")
    ] = False,
    pipelines: options.Pipelines = None,
    shard: options.Shard = None,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
    no_report: options.NoReport = False,
    kubernetes: cluster.Kubernetes = False,
    shards: cluster.Shards = None,
    namespace: cluster.Namespace = None,
    release: cluster.ReleaseName = None,
    volume: cluster.Volume = None,
) -> None:
    """Find the names in parallel text, and the pronouns and gendered words near them.

    The analyses are those of Saunders and Olsen, "Gender, names and other mysteries".
    Run the same command again to resume.
    """
    require_duckdb()
    if cluster.ran_on_cluster(context, paths, NamesFolder(out)):
        return print_summary(publish(out), json)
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
            report=not no_report,
        )
    return None if no_report else print_summary(mined, json)


def print_summary(mined: MinedCorpus, json: bool) -> None:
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
