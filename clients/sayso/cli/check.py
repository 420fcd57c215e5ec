"""`sayso check`."""

from __future__ import annotations

import functools
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from sayso.cli import options
from sayso.cli.check_output import Output
from sayso.cli.check_run import FileRun, apply_sheet
from sayso.cli.console import ExitStatus, print_message
from sayso.errors import InputError
from sayso.files.decoding import find_encoding
from sayso.files.document import ReadOptions
from sayso.files.passage import Entry, Passage, UnreadableRow
from sayso.files.text import STANDARD_STREAM
from sayso.files.voices.names import VoiceHints
from sayso.files.writing import write_atomically
from sayso.results.term import Gender
from sayso.text.language_tags import primary_language
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.jobs import Job, plan_jobs
from sayso.workflows.check.passages import PassageChecker
from sayso.workflows.check.project import Project, find_project, read_project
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
            help="The cast and the style. The default is the sayso.toml nearest to the input.",
        ),
    ] = None,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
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
    strict: Annotated[
        bool,
        Option(
            "--strict",
            help="Also exit with 1 if anything needs review or is in the wrong language, "
            "if a declaration matches nobody, or if there is nothing to check.",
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
    find_encoding(encoding)
    language = primary_language(to) if to or not apply else ""
    jobs = plan_jobs(
        files or (),
        language,
        fix=fix,
        out_dir=out_dir,
        source=source_file,
        voices=voices,
        reports=(review, html, apply),
    )
    writes_files = bool(
        fix not in (None, STANDARD_STREAM) or out_dir or review or html or (apply and not diff)
    )
    output = Output(json, diff, fix == STANDARD_STREAM, writes_files)
    if apply:
        apply_sheet(apply, jobs, ReadOptions(file_format, encoding), output)
        output.finish()
        return
    if review:
        prepare_sheet(review, encoding)
    project = _project(project_file, files)
    declarations = Declarations(speakers, addressees, groups, project.roles)
    asked = options.people_of(people, persons)
    named = asked if isinstance(asked, dict) else {}
    summary = Summary(named)
    everyone: Mapping[str, Gender | None] = {**project.people, **named}

    with (options.connect if _is_large(jobs) else options.connect_for_checks)(servers) as client:
        check_many = functools.partial(
            client.check_many,
            to=to,
            neutral_style=neutral_style or project.neutral_style,
            terms=[*project.terms, *(terms or ())],
            people=everyone or asked,
            timeout=timeout,
        )
        checker = PassageChecker(check_many, declarations, project.keep)
        run = FileRun(
            checker,
            ReadOptions(file_format, encoding, VoiceHints(declarations.names)),
            output,
            summary,
            bool(review or html),
        )
        if translation is None:
            run.check_all(jobs)
        else:
            _check_text(Entry(1, translation, (), source=source), run, fix)
    counts, warnings = summary.describe(with_score=bool(asked)), summary.warnings(declarations.unmatched)
    if translation is None:
        output.summary(counts)
    for warning in warnings:
        output.problem(warning)
    if declarations.speakers.names and summary.undeclared_voices:
        output.problem(
            f"no gender is declared for {', '.join(summary.undeclared_voices)}, so their lines stay"
        )
    if review:
        write_sheet(review, run.reviewed)
    if html:
        from sayso.workflows.check.review.page import write_page  # It loads Jinja.

        write_page(html, run.reviewed, language, counts, output.problems)
    output.finish()
    raise Exit(_exit_status(summary, strict, warned=bool(warnings)))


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


def _project(given: Path | None, files: Sequence[Path] | None) -> Project:
    path = given or find_project(files[0] if files else Path())
    if path and not given:
        print_message(f"using {path}")
    return read_project(path) if path else Project()


def _check_text(entry: Entry, run: FileRun, fix: Path | None) -> None:
    ((_, (outcome,)),) = run.checker.check([Passage("", [entry])])
    if isinstance(outcome, UnreadableRow):
        raise InputError(outcome.message)
    result = outcome[1]
    if fix:
        with write_atomically(fix) as file:
            print(result.corrected, file=file)
    if run.output.diff:
        run.output.compare("translation", f"{result.translation}\n", f"{result.corrected}\n")
    run.output.single(result)
    run.summary.add(result)


def _is_large(jobs: Sequence[Job]) -> bool:
    """Whether a second process, which checks one batch while this one reads the next, repays its start."""
    try:
        return sum(job.path.stat().st_size for job in jobs) > _LARGE_INPUT_BYTES
    except OSError:  # The reader reports this.
        return False


def _exit_status(summary: Summary, strict: bool, warned: bool) -> ExitStatus:
    if summary.unreadable or summary.unread_files:
        return ExitStatus.BAD_INPUT
    return ExitStatus(summary.has_misgendering or (strict and (warned or summary.is_unsure)))
