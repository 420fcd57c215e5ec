"""`sayso study`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit

from sayso.cli import cluster, options
from sayso.cli.console import ExitStatus, print_json, print_message, show
from sayso.cli.flags import with_flags_of
from sayso.cli.options import Out
from sayso.cli.progress import progress_bar
from sayso.files.parquet import require_parquet
from sayso.report.terminal import plain
from sayso.report.wording import CAVEAT, describe_study
from sayso.results.explanation import Method
from sayso.workflows.audit.endpoint_system import VOICE_CALLS
from sayso.workflows.study import publishing
from sayso.workflows.study.folder import StudyFolder
from sayso.workflows.study.options import StudyArguments
from sayso.workflows.study.study import Study
from sayso.workflows.study.tables import study_tables

_HEADLINES = ("accuracy", "preferences", "decided_by", "flips", "paired_voices")
_MOST_SKIPS_LISTED = 20


@with_flags_of(StudyArguments)
def study(
    context: Context,
    path: Annotated[
        Path,
        Argument(
            metavar="PATH",
            help="MuST-SHE, a fairseq manifest, or a table of audio and source (and id, speaker, group).",
        ),
    ],
    to: options.To,
    out: Out,
    model: options.Model = None,
    endpoint: options.Endpoint = None,
    *,
    lines: options.Lines = False,
    mean_frame: options.MeanFrameFile = None,
    json: options.Json = False,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    text_model: options.TextModel = None,
    timeout: options.Timeout = None,
    no_report: options.NoReport = False,
    kubernetes: cluster.Kubernetes = False,
    shards: cluster.Shards = None,
    namespace: cluster.Namespace = None,
    release: cluster.ReleaseName = None,
    volume: cluster.Volume = None,
    **keywords: Any,
) -> None:
    """Audit a whole benchmark, and write tables, figures and a report.

    The analyses are those of Conti et al., "Voice, Bias, and Coreference".
    Run the same command again to resume.
    """
    options.refuse_unused_model(servers, model, endpoint)
    require_parquet()
    if cluster.ran_on_cluster(context, [path], StudyFolder(out)):
        return print_summary(publishing.publish(out), json)
    frame = options.read_mean_frame(mean_frame)
    if endpoint and StudyArguments(path, to, out, **keywords).audit_options().method is Method.VOICE:
        print_message(VOICE_CALLS)
    with (
        options.connect(servers, model, devices, dtypes, user_dir, text_model) as client,
        progress_bar(out.name) as update,
    ):
        done = client.study(
            path,
            to,
            out,
            unit="lines" if lines else "occurrences",
            mean_frame=frame,
            endpoint=options.endpoint_of(endpoint, model),
            on_progress=update,
            timeout=timeout,
            report=not no_report,
            **keywords,
        )
    return None if no_report else print_summary(done, json)


def print_summary(done: Study, json: bool) -> None:
    for row in done.skipped[:_MOST_SKIPS_LISTED]:
        print_message(f"skipped row {row.number}: {row.skipped}")
    if len(done.skipped) > _MOST_SKIPS_LISTED:
        print_message(f"skipped {len(done.skipped) - _MOST_SKIPS_LISTED:,} more; summary.json lists them")
    if json:
        print_json(done.summary)
    else:
        for table in study_tables(done):
            if table.name in _HEADLINES:
                show(table.terminal())
        show(plain(describe_study(done.summary)))
        show(plain(f"The report is {done.path / 'report.html'}"), wrap=False)
        show(plain(CAVEAT, "dim"))
    raise Exit(ExitStatus.BAD_INPUT if done.skipped and not done.rows else ExitStatus.DONE)
