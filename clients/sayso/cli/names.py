"""`sayso names`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from sayso.cli import cluster, options
from sayso.cli.console import print_json, progress_bar, show
from sayso.names.folder import NamesFolder, require_duckdb
from sayso.names.mined import MinedCorpus
from sayso.names.publishing import publish
from sayso.report.names_tables import names_tables
from sayso.report.terminal import plain
from sayso.report.wording import NAMES_CAVEAT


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
        bool, Option("--no-parse", help="Only title-copy and pronouns. Needs no trained pipeline.")
    ] = False,
    subtree: Annotated[bool, Option("--subtree", help="Take the whole subtree of a name's head.")] = False,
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
    """Run the second paper over a corpus: names, pronouns and gendered words. The same command resumes it."""
    require_duckdb()
    if cluster.ran_on_cluster(context, paths, NamesFolder(out)):
        return conclude(publish(out), json)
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
    return None if no_report else conclude(mined, json)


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
