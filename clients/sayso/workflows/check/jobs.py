"""Turns the files and folders of a command line into one job for each file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError
from sayso.files.formats import SUFFIXES, UNREAD_SUBTITLES
from sayso.files.text import STANDARD_STREAM

_NAME = "{name}"


@dataclass(frozen=True)
class Job:
    path: Path
    out: Path | None = None
    """Where the corrected file goes."""
    source: Path | None = None
    voices: Path | None = None
    makes_folders: bool = False


def plan_jobs(
    paths: Sequence[Path],
    language: str = "",
    *,
    fix: Path | None = None,
    out_dir: Path | None = None,
    source: Path | None = None,
    voices: Path | None = None,
    reports: Iterable[Path | None] = (),
) -> list[Job]:
    """`reports` are the other files that the command reads or writes, which no folder's files include."""
    if fix and out_dir:
        raise InputError("give --fix or --out-dir, not both")
    if out_dir and STANDARD_STREAM in (paths or [STANDARD_STREAM]):
        raise InputError("--out-dir needs files with names; for standard input, use --fix")
    found = [each for path in paths or [STANDARD_STREAM] for each in _files(path, out_dir)]
    jobs = {
        path.resolve(): Job(
            path,
            out_dir / relative if out_dir else fix,
            companion(source, path, relative, language),
            companion(voices, path, relative, language),
            makes_folders=out_dir is not None,
        )
        for path, relative in found
    }
    own_reports = [each.resolve() for each in reports if each]
    others = {each.resolve() for job in jobs.values() for each in (job.source, job.voices) if each}.union(
        own_reports
    )
    named = {path.resolve() for path in paths}
    kept = [
        job
        for key, job in jobs.items()
        if key not in others or (key in named and (key in own_reports or len(jobs) == 1))
    ]
    _refuse_clashes(kept, own_reports, fix)
    if source and len(kept) > 1 and _NAME not in str(source) and not source.is_dir():
        raise InputError(
            f"each file needs its own English: give --source-file a folder, or a name with {_NAME} in it"
        )
    if not kept:
        raise InputError(
            f"{paths[0]} holds no files of translations; name another folder, or the files themselves"
        )
    return kept


def companion(pattern: Path | None, path: Path, relative: Path, language: str = "") -> Path | None:
    """A file's English or its voices. For `ep1.es.srt`, `{name}` is `ep1`. A folder has it by name."""
    if not pattern:
        return None
    stem, _, tag = path.stem.rpartition(".")
    name = stem if language and tag.lower().replace("_", "-").split("-")[0] == language else path.stem
    if not pattern.is_dir():
        found = Path(str(pattern).replace(_NAME, name))
        return (
            path.parent / found
            if _NAME in str(pattern) and not found.exists() and (path.parent / found).exists()
            else found
        )
    folder = pattern / relative.parent
    alike = (
        (each for each in sorted(folder.iterdir()) if each.stem in (name, f"{name}.en", path.stem))
        if folder.is_dir()
        else ()
    )
    return next(
        (
            each
            for each in alike
            if each.resolve() != path.resolve() and each.suffix.lower() in {*SUFFIXES, ".rttm"}
        ),
        folder / path.name,
    )


def _files(path: Path, out_dir: Path | None) -> Iterator[tuple[Path, Path]]:
    """Each file, with its name under --out-dir. Unread kinds of subtitles count, to be refused."""
    if not path.is_dir():
        yield path, Path(path.name)
        return
    results = out_dir.resolve() if out_dir and not path.resolve().is_relative_to(out_dir.resolve()) else None
    for each in sorted(path.rglob("*")):
        relative = each.relative_to(path)
        is_hidden = any(part.startswith((".", "~$")) for part in relative.parts)
        is_result = results is not None and each.resolve().is_relative_to(results)
        if (
            each.suffix.lower() in SUFFIXES | UNREAD_SUBTITLES.keys()
            and each.is_file()
            and not (is_hidden or is_result)
        ):
            yield each, relative


def _refuse_clashes(jobs: Sequence[Job], reports: Sequence[Path], fix: Path | None) -> None:
    if fix and len(jobs) > 1:
        raise InputError("--fix takes one file; for several, use --out-dir, which may be their own folder")
    outs = {job.out.resolve(): job for job in jobs if job.out}
    written = Counter([*(job.out.resolve() for job in jobs if job.out), *reports])
    if twice := [path for path, count in written.items() if count > 1]:
        raise InputError(
            f"two results would be written to {twice[0]}; give their common folder, or other names"
        )
    for job in jobs:
        inputs = [each.resolve() for each in (job.source, job.voices) if each]
        inputs += [] if outs.get(job.path.resolve()) is job else [job.path.resolve()]
        if lost := [path for path in inputs if path in written]:
            raise InputError(f"{lost[0]} is one of the inputs, and would be overwritten; choose another name")
