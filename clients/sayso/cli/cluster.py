"""`--kubernetes`, for `study` and `names`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from sayso.cli.console import print_message
from sayso.cli.progress import progress_bar
from sayso.cluster.release import Release
from sayso.cluster.sharding import DEFAULT_SHARDS, MAX_SHARDS, Command, run_in_shards
from sayso.errors import InputError
from sayso.text.language_tags import primary_language
from sayso.transport.deployment import DEFAULT_ENDPOINT_MODEL
from sayso.workflows.resumable import ResumableFolder

Kubernetes = Annotated[
    bool,
    Option(
        "--kubernetes", help="Run the shards as a Kubernetes Job. Run the same command again to reattach."
    ),
]
Shards = Annotated[
    int | None,
    Option(
        metavar="N",
        min=1,
        max=MAX_SHARDS,
        help=f"How many shards the Job has. The default is {DEFAULT_SHARDS}.",
    ),
]
Namespace = Annotated[
    str | None, Option(metavar="NAME", help="The Kubernetes namespace. The default is the current context's.")
]
ReleaseName = Annotated[
    str | None, Option(metavar="NAME", help="The Helm release, if the namespace has several.")
]
Volume = Annotated[
    Path | None, Option(metavar="DIR", help="Where the release's data volume is mounted here.")
]

_JOB_OPTIONS = ("shards", "namespace", "release", "volume")
_LOCAL_OPTIONS = ("kubernetes", "out", "json", *_JOB_OPTIONS)
_NOT_IN_A_JOB = {
    "shard": "the Job does every shard",
    "no_report": "the shards are merged at the end",
    "servers": "the chart's jobs.study.useServices decides that",
}
_FILES = ("hypotheses", "pos", "annotations", "mean_frame")


def ran_on_cluster(context: Context, paths: list[Path], out: ResumableFolder) -> bool:
    """With `--kubernetes`, hand the command line to a Job's shards, and gather their work into `out`."""
    given = context.params
    if not given["kubernetes"]:
        if stray := next((name for name in _JOB_OPTIONS if given[name]), None):
            raise InputError(f"--{stray} goes with --kubernetes; add that, or leave it out")
        return False
    options: list[tuple[str, object]] = []
    for parameter in context.command.params:
        name, flag = parameter.name or "", parameter.opts[0]
        source = context.get_parameter_source(name)
        if flag.startswith("--") and name not in _LOCAL_OPTIONS and source and source.name != "DEFAULT":
            if name in _NOT_IN_A_JOB:
                raise InputError(f"{flag} does not go with --kubernetes: {_NOT_IN_A_JOB[name]}; leave it out")
            values = given[name] if isinstance(given[name], list | tuple) else [given[name]]
            options += [(flag, Path(value) if name in _FILES else value) for value in values]
    if given.get("endpoint") and not given["model"]:  # Otherwise it would be asked for the chart's model.
        options.append(("--model", DEFAULT_ENDPOINT_MODEL))
    out.validate_settings({"language": primary_language(given["to"])})
    release, command = Release.find(given["namespace"], given["release"]), context.info_name or ""
    with progress_bar(out.path.name) as update:
        count, mount = given["shards"] or DEFAULT_SHARDS, given["volume"] and Path(given["volume"])
        run_in_shards(release, Command(command, options, paths), out, count, mount, update, print_message)
    return True
