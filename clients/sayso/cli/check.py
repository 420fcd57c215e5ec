"""`sayso check`."""

from __future__ import annotations

import functools
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Exit, Option

from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.cli import options
from sayso.cli.check_output import Printer
from sayso.cli.check_run import FileRun, apply_sheet
from sayso.cli.console import ExitStatus, print_message
from sayso.client import Client
from sayso.errors import InputError
from sayso.files.decoding import find_encoding
from sayso.files.options import ReadOptions
from sayso.files.outputs import Output, job_of
from sayso.files.passage import Entry
from sayso.files.text import STANDARD_STREAM
from sayso.results.check import Check
from sayso.text.language_tags import primary_language
from sayso.workflows.check.jobs import Job, plan_jobs
from sayso.workflows.check.passages import without_kept
from sayso.workflows.check.project import Project, read_project
from sayso.workflows.check.review.sheet import prepare_sheet, write_sheet
from sayso.workflows.check.summary import Summary

_LARGE_INPUT_BYTES = 1 << 20


def _needs_no_language(context: Context, sheet: Path | None) -> Path | None:
    if sheet:
        context.default_map = {"to": ""}
    return sheet


def check(
    to: options.To,
    files: options.Files = None,
    translation: Annotated[
        str | None, Option(metavar="TEXT", help="Check this text, in place of a file.")
    ] = None,
    source: Annotated[
        str | None, Option(metavar="TEXT", help="The English that --translation came from.")
    ] = None,
    source_file: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="The English subtitles or lines. For several files, a folder or a name with {name}.",
        ),
    ] = None,
    speakers: options.Speakers = None,
    addressees: options.Addressees = None,
    groups: options.Groups = None,
    voices: options.Voices = None,
    terms: options.Terms = None,
    people: options.People = False,
    persons: options.Persons = None,
    neutral_style: options.NeutralStyle = None,
    project_file: Annotated[
        Path | None,
        Option(
            "--project",
            metavar="FILE",
            help="The cast and the style. The default is the sayso.toml nearest to each file.",
        ),
    ] = None,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
    track: options.Track = None,
    fix: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write the corrected file to OUT, which may be FILE itself. - prints it."),
    ] = None,
    out_dir: Annotated[
        Path | None, Option(metavar="DIR", help="Write each corrected file into this folder.")
    ] = None,
    diff: Annotated[bool, Option("--diff", help="Print what a correction would change.")] = False,
    review: Annotated[
        Path | None, Option(metavar="SHEET", help="List each change and each doubt in an .xlsx or .csv file.")
    ] = None,
    apply: Annotated[
        Path | None,
        Option(
            metavar="SHEET",
            help="Make only the changes accepted in a review sheet: in place, or to --fix or --out-dir.",
            is_eager=True,
            callback=_needs_no_language,
        ),
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write the changes and doubts as a web page.")
    ] = None,
    explain: Annotated[
        bool,
        Option(
            "--explain",
            help="Show each word that can vary: its forms, whom it describes, how surely, and what decided.",
        ),
    ] = False,
    force: options.Force = False,
    strict: Annotated[
        bool,
        Option(
            "--strict",
            help="Also exit with 1 if anything needs review or is in the wrong language, "
            "or if a declaration matches nobody.",
        ),
    ] = False,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Find and correct the words that gender the speaker, the addressee and “we”. Needs no model."""
    for_files = {
        "--source-file": source_file,
        "--voices": voices,
        "--out-dir": out_dir,
        "--review": review,
        "--apply": apply,
        "--html": html,
    }
    _refuse_conflicts(bool(files), translation, source, for_files)
    if sum((json, diff, fix == STANDARD_STREAM)) > 1:
        raise InputError(
            "only one of --json, --diff and --fix - can write to standard output; leave the others out"
        )
    if explain and (diff or apply or fix == STANDARD_STREAM):
        raise InputError(
            "--explain prints the findings, which --diff, --apply and --fix - don't; run it apart"
        )
    find_encoding(encoding)
    language = primary_language(to) if to or not apply else ""
    reading, reports = (
        ReadOptions(file_format, encoding, to=to, track=track),
        list(filter(None, [review, html])),
    )
    jobs = plan_jobs(
        files or (),
        reading,
        fix=fix,
        out_dir=out_dir,
        source=source_file,
        voices=voices,
        project=project_file,
        sheet=apply,
        reports=reports,
    )
    writes_files = bool(fix not in (None, STANDARD_STREAM) or out_dir or reports or (apply and not diff))
    printer = Printer(json, diff, fix == STANDARD_STREAM, writes_files)
    if apply:
        apply_sheet(apply, jobs, reading, printer, force, makes_folders=bool(out_dir))
        printer.finish()
        return
    sheet = Output(review, [job_of("sheet", *files or ())], force) if review else None
    page = Output(html, [job_of("report", *files or ())], force) if html else None
    if sheet:
        prepare_sheet(sheet, encoding)
    if page:
        page.refuse_loss()
    declarations = Declarations.parse(speakers, addressees, groups, persons or people)
    summary = Summary(declarations)
    for path in () if project_file else dict.fromkeys(job.project for job in jobs if job.project):
        print_message(f"using {path}")

    with (options.connect if _is_large(jobs) else options.connect_for_checks)(servers) as client:
        keywords: dict[str, Any] = {
            "to": to,
            "neutral_style": neutral_style,
            "terms": terms or (),
            "explain": explain,
            "timeout": timeout,
        }
        check_file = functools.partial(
            client.check_file_stream,
            format=file_format,
            encoding=encoding,
            track=track,
            **keywords,
            **declarations.keywords,
        )
        run = FileRun(check_file, printer, summary, bool(reports), force, makes_folders=bool(out_dir))
        if translation is None:
            run.check_all(jobs)
            printer.summary(summary.describe())
        else:
            result = _check_text(
                client, Entry(1, translation, (), source=source), declarations, jobs[0].project, **keywords
            )
            run.show_text(result, fix)
    for warning in summary.warnings():
        printer.problem(warning)
    if summary.undeclared_voices:
        printer.problem(
            f"no gender is declared for {', '.join(summary.undeclared_voices)}, so their lines stay"
        )
    if sheet and run.has_text:
        prepare_sheet(sheet, encoding)  # Someone may have typed in it meanwhile.
        write_sheet(sheet, run.reviewed)
    if page and run.has_text:
        from sayso.workflows.check.review.page import write_page  # It loads Jinja.

        write_page(page, run.reported, language, printer.problems)
    printer.finish()
    raise Exit(_exit_status(summary, strict))


def _refuse_conflicts(
    has_files: bool, translation: str | None, source: str | None, for_files: Mapping[str, Path | None]
) -> None:
    given = [flag for flag, value in for_files.items() if value]
    if translation is not None and has_files:
        raise InputError("give a file or --translation, not both")
    if translation is not None and given:
        raise InputError(f"{given[0]} goes with a file; leave it out, or leave out --translation")
    if translation is None and source is not None:
        raise InputError(
            "--source goes with --translation; for a file, use --source-file or a column `source`"
        )
    if translation is None and not has_files and sys.stdin.isatty():
        raise InputError("give a file, --translation TEXT, or translations on standard input")
    if "--apply" in given and (
        other := next((flag for flag in given if flag in ("--review", "--html")), None)
    ):
        raise InputError(f"--apply and {other} are separate steps; run one, and then the other")


def _check_text(
    client: Client,
    entry: Entry,
    declarations: Declarations,
    project_file: Path | None,
    *,
    neutral_style: str | None,
    terms: Sequence[str],
    **keywords: Any,
) -> Check:
    project = read_project(project_file) if project_file else Project()
    cast = Cast(declarations, project.declarations)
    (result,) = client.check_many(
        [cast.row(entry)],
        neutral_style=neutral_style or project.neutral_style,
        terms=[*project.terms, *terms],
        people=cast.declarations.third_persons,
        **keywords,
    )
    return without_kept(entry, result, project.keep)


def _is_large(jobs: Sequence[Job]) -> bool:
    """Whether a second process, which checks one batch while this one reads the next, repays its start."""
    try:
        return sum(job.path.stat().st_size for job in jobs if job.in_place == job.path) > _LARGE_INPUT_BYTES
    except OSError:  # The reader reports this.
        return False


def _exit_status(summary: Summary, strict: bool) -> ExitStatus:
    if summary.has_faults or not summary.has_checked:
        return ExitStatus.BAD_INPUT
    return ExitStatus(summary.has_misgendering or (strict and bool(summary.warnings() or summary.is_unsure)))
