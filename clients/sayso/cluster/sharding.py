"""Runs `sayso study` or `sayso names` in shards on a cluster, and gathers their work from its volume."""

from __future__ import annotations

import hashlib
import json
import shutil
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sayso.cluster.api import Manifest
from sayso.cluster.job import INDEX, Job, literal
from sayso.cluster.release import Release
from sayso.errors import InputError
from sayso.results.progress import OnProgress, Progress
from sayso.workflows.resumable import ResumableFolder

DEFAULT_SHARDS = 4
MAX_SHARDS = 1_000
_STAGING = ".sayso"


@dataclass(frozen=True)
class Command:
    """A command line without `--out` and `--shard`. Its `Path`s are the caller's paths on the volume."""

    name: str
    options: Sequence[tuple[str, object]]
    """A flag that takes no value has True."""
    paths: Sequence[Path]


@dataclass(frozen=True)
class Volume:
    """The release's data volume, which the caller and the Pods may each see at another place."""

    here: Path
    there: PurePosixPath

    @classmethod
    def of(cls, template: Manifest, here: Path | None) -> Volume:
        mounts = template["template"]["spec"]["containers"][0]["volumeMounts"]
        there = next(mount["mountPath"] for mount in mounts if mount["name"] == "data")
        if not (here := here or Path(there)).is_dir():
            raise InputError(
                f"the release's data volume is not at {here}; mount it, and name it with --volume"
            )
        return cls(here.resolve(), PurePosixPath(there))

    def in_pod(self, path: Path) -> str:
        if not path.exists():
            raise InputError(f"can't read {path}: No such file or directory; check the path")
        # A link to a file keeps its own name, which may tell its format and language.
        whole = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        if not (whole.is_relative_to(self.here) and whole.resolve().is_relative_to(self.here)):
            raise InputError(f"the shards can't read {path}; copy it to their volume, {self.here}")
        return str(self.there / whole.relative_to(self.here).as_posix())


def run_in_shards(
    release: Release,
    command: Command,
    out: ResumableFolder,
    count: int,
    mount: Path | None,
    on_progress: OnProgress,
    report: Callable[[str], object],
) -> None:
    """Called again with the same arguments, it finds its Job and its shards' folders, and goes on."""
    template = release.pod_template(command.name)
    volume = Volume.of(template, mount)
    arguments = _arguments(command, volume)
    digest = hashlib.sha256(json.dumps([arguments, count, str(out.path.resolve())]).encode()).hexdigest()
    job = Job(release.namespace, f"{template['metadata']['name'][:45].rstrip('-')}-{digest[:10]}")
    staging = volume.here / _STAGING / job.name
    shards = [type(out)(staging / str(index)) for index in range(count)]
    own_folder = literal(str(volume.there / _STAGING / job.name)) + f"/{INDEX}"
    own = [f"--shard={INDEX}/{count}", f"--out={own_folder}", "--no-report"]

    is_new = job.submit(template, [*own, *map(literal, arguments)], count)
    report(f"{'submitted' if is_new else 'reattached to'} the Job {job.name}, of {count} shards")
    try:
        for _ in job.watch(report):
            _report(shards, out, on_progress)
    except KeyboardInterrupt:
        report(f"the Job goes on; run this again, or kubectl delete job {job.name} -n {job.namespace.name}")
        raise
    except InputError:
        job.delete()  # The shards' folders stay, so the next Job starts where this one ended.
        raise
    if not all(shard.is_at(shard.path) for shard in shards):
        raise InputError(f"the shards' work is not in {staging}; is {volume.here} the release's data volume?")
    _report(shards, out, on_progress)
    out.merge_from(shard.path for shard in shards)
    job.delete()
    try:  # Renamed first, since a folder that is half removed would look like finished work.
        shutil.rmtree(staging.rename(staging.with_name(f"spent-{uuid.uuid4().hex}")))
    except OSError as error:
        report(f"can't remove {error.filename}, which holds a copy of the results: {error.strerror}")


def _arguments(command: Command, volume: Volume) -> list[str]:
    def spelled(flag: str, value: object) -> str:
        return (
            flag if value is True else f"{flag}={volume.in_pod(value) if isinstance(value, Path) else value}"
        )

    # Sorted, so that the order in which they were typed does not name another Job.
    options = sorted(command.options, key=lambda option: option[0])
    return [*(spelled(*option) for option in options), "--", *map(volume.in_pod, command.paths)]


def _report(shards: Sequence[ResumableFolder], out: ResumableFolder, on_progress: OnProgress) -> None:
    if begun := [shard for shard in shards if shard.is_at(shard.path)]:
        out.validate_settings(begun[0].settings())  # Fail now, rather than after hours of work.
        each = [shard.progress() for shard in begun]
        on_progress(Progress(each[0].stage, sum(one.done for one in each), each[0].total))
