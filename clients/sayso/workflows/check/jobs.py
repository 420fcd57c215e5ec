"""Turns the files and folders of a command line into one job for each file, and leaves none out unsaid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.formats import SUFFIXES, UNREAD_SUBTITLES
from sayso.files.options import ReadOptions
from sayso.files.outputs import identity, refuse_inputs
from sayso.files.text import STANDARD_STREAM, naming, open_bytes
from sayso.files.video import VIDEO_SUFFIXES, choose_track
from sayso.files.voices.diarization import recordings_in
from sayso.results.unchecked import Cause, Unchecked
from sayso.workflows.check.companions import (
    NAME,
    SOURCE_SUFFIXES,
    VOICES_SUFFIXES,
    Companions,
    split_language,
)
from sayso.workflows.check.project import FILE_NAME, find_project

_FIX, _OUT_DIR = Setting("fix"), Setting("out_dir")


@dataclass(frozen=True)
class Job:
    path: Path
    out: Path | None = None
    """Where the corrected file goes."""
    source: Path | None = None
    voices: Path | None = None
    project: Path | None = None
    in_place: Path | None = None
    """The file itself; or, for a video, the subtitles beside it."""
    unchecked: Unchecked | None = None
    """Why the file is not to be checked."""


class _Found(NamedTuple):
    path: Path
    relative: Path
    """Its name in the folder of results."""
    is_named: bool


def plan_jobs(
    paths: Sequence[Path],
    options: ReadOptions,
    *,
    fix: Path | None = None,
    out_dir: Path | None = None,
    source: Path | None = None,
    voices: Path | None = None,
    project: Path | None = None,
    sheet: Path | None = None,
    reports: Sequence[Path] = (),
) -> list[Job]:
    """`sheet` is read and `reports` are written, so no folder's files include them."""
    if fix and out_dir:
        raise InputError("give ", _FIX, " or ", _OUT_DIR, ", not both")
    if out_dir and STANDARD_STREAM in (paths or [STANDARD_STREAM]):
        raise InputError(_OUT_DIR, " needs files with names; for standard input, use ", _FIX)
    own = {each.resolve() for each in (*reports, sheet) if each}
    found: dict[Path, _Found] = {}
    for each in (each for path in paths or [STANDARD_STREAM] for each in _files(path, out_dir)):
        if (key := each.path.resolve()) not in own or each.is_named:
            found[key] = each._replace(is_named=each.is_named or (key in found and found[key].is_named))
    english = Companions("source_file", source, SOURCE_SUFFIXES, options.language) if source else None
    turns = Companions("voices", voices, VOICES_SUFFIXES, options.language) if voices else None
    jobs = [_job(each, options, english, turns, fix, out_dir, project) for each in found.values()]
    jobs = _without_companions(jobs)
    if not (kept := [job for job in jobs if not job.unchecked or job.unchecked.cause is Cause.UNREADABLE]):
        raise InputError(
            f"{paths[0]} holds no files of translations; name another folder, or the files themselves"
        )
    if fix and len(kept) > 1:
        raise InputError(
            _FIX, " takes one file; for several, use ", _OUT_DIR, ", which may be their own folder"
        )
    _refuse_clashes(jobs, reports, sheet)
    for role, companions in (("source", english), ("voices", turns)):
        if companions:
            _refuse_sharing(
                [(job.path, getattr(job, role)) for job in jobs if not job.unchecked], companions, options
            )
    return jobs


def _files(path: Path, out_dir: Path | None) -> Iterator[_Found]:
    if not path.is_dir():
        yield _Found(path, Path(path.name), True)
        return
    results = out_dir.resolve() if out_dir and not path.resolve().is_relative_to(out_dir.resolve()) else None
    for each in sorted(path.rglob("*")):
        relative = each.relative_to(path)
        is_hidden = any(part.startswith((".", "~$")) for part in relative.parts) or each.name == FILE_NAME
        is_result = results is not None and each.resolve().is_relative_to(results)
        if not (is_hidden or is_result or each.is_dir()):
            yield _Found(each, relative, False)


def _job(
    found: _Found,
    options: ReadOptions,
    english: Companions | None,
    turns: Companions | None,
    fix: Path | None,
    out_dir: Path | None,
    project: Path | None,
) -> Job:
    path, relative, is_named = found
    if not is_named and (reason := _why_left_out(path, options)):
        return Job(path, unchecked=Unchecked(None, reason, Cause.EXCLUDED))
    try:
        name = _subtitles_name(path, options, fix) if path.suffix.lower() in VIDEO_SUFFIXES else None
        return Job(
            path,
            out_dir / (relative.with_name(name) if name else relative) if out_dir else fix,
            english.of(path, relative) if english else None,
            turns.of(path, relative) if turns else None,
            project or find_project(path),
            path.with_name(name) if name else path,
        )
    except InputError as error:
        return Job(path, unchecked=Unchecked(None, error.message))


def _why_left_out(path: Path, options: ReadOptions) -> str | None:
    """Of a folder's files. Unread kinds of subtitles are not left out, but refused."""
    suffix, language = path.suffix.lower(), split_language(path)[1]
    if suffix in VIDEO_SUFFIXES:
        return "a video's subtitles are checked only if it is named"
    if suffix not in SUFFIXES | UNREAD_SUBTITLES.keys() or not path.is_file():
        return "its suffix is not that of a file of translations"
    return (
        "its name gives another language" if options.to and language not in (None, options.language) else None
    )


def _subtitles_name(video: Path, options: ReadOptions, fix: Path | None) -> str:
    with naming(video), open_bytes(video) as file:
        track = choose_track(file, options)
    name = video.stem + track.suffix
    if fix and fix.suffix.lower() not in ("", f".{track.format}"):
        raise InputError(
            f"{video}: its track is written as a file of its own; give ", _FIX, f" a name such as {name}"
        )
    return name


def _without_companions(jobs: Sequence[Job]) -> list[Job]:
    owners = {
        each.resolve(): Unchecked(None, f"it is read as the {what} of another file", Cause.EXCLUDED)
        for job in jobs
        for what, each in (("English", job.source), ("voices", job.voices))
        if each and each.resolve() != job.path.resolve()
    }
    return [Job(job.path, unchecked=why) if (why := owners.get(job.path.resolve())) else job for job in jobs]


def _refuse_clashes(jobs: Sequence[Job], reports: Sequence[Path], sheet: Path | None) -> None:
    outs = [job.out for job in jobs if job.out]
    if twice := [
        path for path, count in Counter(each.resolve() for each in (*outs, *reports)).items() if count > 1
    ]:
        raise InputError(
            f"two results would be written to {twice[0]}; give their common folder, or other names"
        )
    companions = {each for job in jobs for each in (job.source, job.voices, job.project, sheet) if each}
    refuse_inputs([*outs, *reports], list(companions))
    others = [job.out for job in jobs if job.out and identity(job.out) != identity(job.in_place or job.path)]
    beside = [job.out for job in jobs if job.out and job.in_place != job.path]
    refuse_inputs([*others, *beside, *reports], [job.path for job in jobs])


def _refuse_sharing(pairs: Sequence[tuple[Path, Path]], companions: Companions, options: ReadOptions) -> None:
    """Only one translation's formats and languages may share their English or their voices."""
    owners: dict[Path, set[tuple[Path, str]]] = {}
    for path, companion in pairs:
        owners.setdefault(companion.resolve(), set()).add((path.parent.resolve(), split_language(path)[0]))
    for companion, own in owners.items():
        names = {name for _, name in own}
        is_divided = len(own) == len(names) > 1 and companion.suffix.lower() == ".rttm"
        if len(own) > 1 and not (is_divided and len(recordings_in(companion, options.encoding)) > 1):
            what = "English" if companions.setting == "source_file" else "voices"
            raise InputError(
                f"each file needs its own {what}, and several would get {companion.name}: give ",
                companions.setting,
                f" a folder, or a name with {NAME} in it",
            )
