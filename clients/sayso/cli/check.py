"""`sayso check`."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sayso.cli import options
from sayso.cli.console import ExitStatus, print_json, print_message, show
from sayso.errors import InputError
from sayso.files.formats import FORMATS, read_passages
from sayso.files.passage import Entry, UnreadableRow
from sayso.files.text import STANDARD_STREAM, write_atomically
from sayso.report.terminal import render_check, render_row
from sayso.results.check import Check, Row
from sayso.results.finding import Verdict
from sayso.results.records import to_record
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.passages import Outcome, check_passages
from sayso.workflows.check.summary import Summary

_LARGE_FILE_BYTES = 1 << 20


def check(
    to: options.To,
    file: Annotated[
        Path | None,
        Argument(
            metavar="[FILE]",
            help="Subtitles, a table, JSON Lines or plain lines. The default is standard input.",
        ),
    ] = None,
    translation: Annotated[
        str | None, Option(metavar="TEXT", help="Check this text, in place of a file.")
    ] = None,
    source: Annotated[
        str | None, Option(metavar="TEXT", help="The English that --translation came from.")
    ] = None,
    speakers: Annotated[
        list[str] | None,
        Option(
            "--speaker",
            metavar="[NAME=]GENDER",
            help="The gender that a speaker declares: feminine (or female, woman), masculine (male, man) "
            "or neutral (nonbinary). "
            "Without NAME=, it covers everyone who has no declaration of their own. Repeatable.",
        ),
    ] = None,
    terms: options.Terms = None,
    people: options.People = False,
    persons: options.Persons = None,
    neutral_style: options.NeutralStyle = None,
    fix: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write the corrected file to OUT, which may be FILE itself. - prints it."),
    ] = None,
    file_format: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}. The default is to detect it."
        ),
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
    """Find and correct the words that gender the speaker in any system's translations. Needs no model."""
    if translation is not None and file:
        raise InputError("give a file or --translation, not both")
    if translation is None and source is not None:
        raise InputError("--source goes with --translation; in a file, give each row a field `source`")
    if translation is None and not file and sys.stdin.isatty():
        raise InputError("give a file, --translation TEXT, or translations on standard input")
    if json and fix == STANDARD_STREAM:
        raise InputError("--json and --fix - can't both write to standard output; give --fix a file")
    declarations, quiet = Declarations(speakers or ()), fix == STANDARD_STREAM

    with (
        (options.connect if _is_large(file) else options.connect_for_checks)(servers) as client,
        write_atomically(fix) if fix else contextlib.nullcontext() as fixed,
    ):
        asked = options.people_of(people, persons)
        summary = Summary(asked if isinstance(asked, dict) else {})
        check_many = functools.partial(
            client.check_many,
            to=to,
            neutral_style=neutral_style,
            terms=terms or (),
            people=asked,
            timeout=timeout,
        )
        if translation is None:
            path = file or STANDARD_STREAM
            passages = read_passages(path, file_format, declarations.names)
            outcomes = check_passages(passages, check_many, declarations, fixed)
            _report(outcomes, summary, path, json, quiet)
            if not json:
                print(summary.describe(with_score=bool(asked)), file=sys.stderr if quiet else sys.stdout)
        else:
            (result,) = check_many([Row(translation, source, declarations.of(Entry(1, translation, ())))])
            if fixed:
                print(result.corrected, file=fixed)
            if not quiet:
                print_json(to_record(result)) if json else show(render_check(result))
            summary.add(result)
    warnings = summary.warnings(declarations.unmatched)
    for warning in warnings:
        print_message(warning)
    raise Exit(_exit_status(summary, strict, warned=bool(warnings)))


def _is_large(file: Path | None) -> bool:
    """Whether a second process, which checks one batch while this one reads the next, repays its start."""
    try:
        return file is not None and file.stat().st_size > _LARGE_FILE_BYTES
    except OSError:  # The reader reports this.
        return False


def _exit_status(summary: Summary, strict: bool, warned: bool) -> ExitStatus:
    if summary.unreadable:
        return ExitStatus.BAD_INPUT
    return ExitStatus(summary.has_misgendering or (strict and (warned or summary.is_unsure)))


def _report(outcomes: Iterable[Outcome], summary: Summary, path: Path, json: bool, quiet: bool) -> None:
    name = "<stdin>" if path == STANDARD_STREAM else str(path)
    for outcome in outcomes:
        if isinstance(outcome, UnreadableRow):
            print_message(f"{name}:{outcome.line}: {outcome.message}")
            summary.unreadable += 1
            continue
        entry, result = outcome
        summary.add(result)
        if json:
            print_json({"id": entry.id, "line": entry.line, "voice": entry.voice, **to_record(result)})
        elif not quiet and _is_worth_showing(result):
            show(render_row(f"{name}:{entry.line}", result), wrap=False)


def _is_worth_showing(result: Check) -> bool:
    settled = result.verdict in (Verdict.UNMARKED, Verdict.CONSISTENT) and not result.warnings
    return not settled or not all(term.marks_speaker for term in result.terms)
