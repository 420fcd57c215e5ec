"""`sayso study`, and the commands that read a study's folder: `merge`, `compare` and `figure`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from sayso.cli import cluster, names, options
from sayso.cli.console import Status, print_json, progress_bar, show, tell
from sayso.cli.options import Folder, Out
from sayso.corpus import BUILT_IN_CORPUS
from sayso.errors import InputError
from sayso.explanation import DEFAULT_CONTROL_TRIALS
from sayso.files.parquet import require_parquet
from sayso.files.text import write_atomically
from sayso.names.folder import NamesFolder
from sayso.names.publishing import merge as merge_names
from sayso.report.figure import Figure
from sayso.report.study_tables import comparison_table, study_tables
from sayso.report.terminal import plain
from sayso.report.wording import CAVEAT, describe_study
from sayso.study import publishing
from sayso.study.folder import StudyFolder
from sayso.study.study import Study
from sayso.study.study import compare as compare_studies

_HEADLINES = ("accuracy", "preferences", "flips", "paired_voices")
_MOST_SKIPS_TOLD = 20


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
    hypotheses: Annotated[
        Path | None, Option(metavar="FILE", help="Score these translations, one a row, with no model.")
    ] = None,
    pos: Annotated[Path | None, Option(metavar="FILE", help="MuST-SHE's POS extension.")] = None,
    annotations: Annotated[
        Path | None, Option(metavar="PATH", help="MuST-SHE, whose terms go with a manifest's rows.")
    ] = None,
    shard: options.Shard = None,
    corpus: options.Corpus = BUILT_IN_CORPUS,
    lines: options.Lines = False,
    explain: options.Explain = "fast",
    masks: options.Masks = None,
    control_trials: options.ControlTrials = DEFAULT_CONTROL_TRIALS,
    seed: options.Seed = 0,
    beam: options.Beam = 5,
    mean_frame: options.MeanFrameFile = None,
    unprompted: options.Unprompted = False,
    json: options.Json = False,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    timeout: options.Timeout = None,
    no_report: options.NoReport = False,
    kubernetes: cluster.Kubernetes = False,
    shards: cluster.Shards = None,
    namespace: cluster.Namespace = None,
    release: cluster.ReleaseName = None,
    volume: cluster.Volume = None,
) -> None:
    """Run the whole first paper over a benchmark. The same command resumes it."""
    if servers and model and not endpoint:
        raise InputError("with a server, --model goes to `sayso serve`")
    require_parquet()
    if cluster.ran_on_cluster(context, [path], StudyFolder(out)):
        return _conclude(publishing.publish(out), json)
    frame = options.read_mean_frame(mean_frame)
    with (
        options.connect(servers, model, devices, dtypes, user_dir) as client,
        progress_bar(out.name) as update,
    ):
        done = client.study(
            path,
            to,
            out,
            hypotheses=hypotheses,
            pos=pos,
            annotations=annotations,
            shard=shard,
            corpus=corpus,
            unit="lines" if lines else "occurrences",
            explain=explain,
            mask_count=masks,
            control_trials=control_trials,
            seed=seed,
            beam_size=beam,
            mean_frame=frame,
            unprompted=unprompted,
            endpoint=options.endpoint_of(endpoint, model),
            on_progress=update,
            timeout=timeout,
            report=not no_report,
        )
    return None if no_report else _conclude(done, json)


def merge(
    shards: Annotated[list[Path], Argument(metavar="DIR...")], out: Out, json: options.Json = False
) -> None:
    """Gather the shards of a study or of a mined corpus into one folder, and write its report."""
    if NamesFolder.is_at(shards[0]):
        names.conclude(merge_names(shards, out), json)
    else:
        _conclude(publishing.merge(shards, out), json)


def compare(first: Folder, second: Folder, seed: options.Seed = 0, json: options.Json = False) -> None:
    """Set two studies side by side, over the rows that they share, with a paired bootstrap test."""
    differences = compare_studies(first, second, seed)
    if json:
        for key, difference in differences.items():
            print_json({"figure": key, **asdict(difference)})
        return
    show(comparison_table(differences, str(first), str(second)).terminal())
    show(plain("The p-values are not corrected for the number of figures.", "dim"))


def figure(
    folder: Folder,
    row: Annotated[str, Argument(metavar="ID", help="The row's id.")],
    out: Annotated[Path, Option("--out", metavar="FILE", help="The SVG file to write.")],
    term: Annotated[int | None, Option(metavar="N", help="The term's number in its row.")] = None,
) -> None:
    """Draw Figure 1 for any term of a study."""
    svg = Figure(*Study(folder).explanation(row, term)).svg()
    with write_atomically(out) as file:
        file.write(svg)


def _conclude(done: Study, json: bool) -> None:
    for row in done.skipped[:_MOST_SKIPS_TOLD]:
        tell(f"skipped row {row.number}: {row.skipped}")
    if len(done.skipped) > _MOST_SKIPS_TOLD:
        tell(f"skipped {len(done.skipped) - _MOST_SKIPS_TOLD:,} more; summary.json lists them")
    if json:
        print_json(done.summary)
    else:
        for table in study_tables(done):
            if table.name in _HEADLINES:
                show(table.terminal())
        show(plain(describe_study(done.summary)))
        show(plain(f"The report is {done.path / 'report.html'}"), wrap=False)
        show(plain(CAVEAT, "dim"))
    raise Exit(Status.BAD_INPUT if done.skipped and not done.rows else Status.DONE)
