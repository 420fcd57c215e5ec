"""`sayso swap`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.cli.console import print_json, print_message, show
from sayso.errors import InputError
from sayso.files.text import read_lines
from sayso.files.writing import write_atomically
from sayso.report.table import Cell, Table
from sayso.report.terminal import plain
from sayso.report.wording import NAMES_CAVEAT
from sayso.text.language_tags import primary_language
from sayso.workflows.names.swap_names import NAMES
from sayso.workflows.names.swapping import OUTCOMES, SLOT, SwapPlan, SwapTest, Translate
from sayso.workflows.names.systems import CommandTranslator, HttpTranslator


def swap(
    file: Annotated[
        Path, Argument(metavar="FILE", help=f"English sentences, one per line, with {SLOT} in each.")
    ],
    to: options.To,
    replace: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"Treat this name as {SLOT}, and skip lines without it. Repeatable."),
    ] = None,
    names: Annotated[
        Path | None,
        Option(metavar="FILE", help="Names to put in, one per line, in place of the built-in ones."),
    ] = None,
    command: Annotated[
        str | None,
        Option(
            "--command",
            metavar="COMMAND",
            help="Translate with this program, which reads and writes one sentence per line.",
        ),
    ] = None,
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="Translate with this LibreTranslate-style endpoint.")
    ] = None,
    export: Annotated[
        Path | None, Option(metavar="FILE", help="Only write the sentences to translate.")
    ] = None,
    translations: Annotated[
        Path | None, Option(metavar="FILE", help="The translations of what --export wrote.")
    ] = None,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Put different names into the same sentences, and report how often the translation's gender changes."""
    if sum(map(bool, (command, url, export, translations))) != 1:
        raise InputError("give one of --command, --url, --export and --translations")
    sentences, chosen = _sentences(file, replace or ()), _lines(names) if names else NAMES
    if export:
        with write_atomically(export) as out:
            out.writelines(f"{source}\n" for source in SwapPlan(sentences, chosen).sources)
        return
    system: Translate = (
        CommandTranslator(command, timeout)
        if command
        else HttpTranslator(url or "", primary_language(to), timeout)
    )
    with options.connect(servers) as client:
        given = _read_translations(translations) if translations else None
        test = client.swap_names(
            sentences, to, system if given is None else lambda _: given, names=chosen, timeout=timeout
        )
    print_json(asdict(test)) if json else _show(test)


def _lines(path: Path) -> list[str]:
    return [line.text.strip() for line in read_lines(path, gzipped=True) if line.text.strip()]


def _read_translations(path: Path) -> list[str]:
    """An empty line is an empty translation, except at the end."""
    return "\n".join(line.text for line in read_lines(path, gzipped=True)).rstrip().split("\n")


def _sentences(path: Path, replaced: Sequence[str]) -> list[str]:
    """What follows a tab is left out, so a Tatoeba file will do."""
    slot = re.compile(
        "|".join([f"(?i:{re.escape(SLOT)})", *(rf"\b{re.escape(name)}\b" for name in replaced if name)])
    )
    lines = [slot.sub(SLOT, line.partition("\t")[0]) for line in _lines(path)]
    if not (sentences := [line for line in lines if SLOT in line]):
        raise InputError(
            f"no line of {path} has a name to swap; write {SLOT} in its place, or use --replace NAME"
        )
    if skipped := len(lines) - len(sentences):
        print_message(f"skipped {skipped:,} of {len(lines):,} lines, which have no name to swap")
    return sentences


def _show(test: SwapTest) -> None:
    rows = [(name, *map(str, counts.values())) for name, counts in test.by_name.items()]
    show(
        Table("names", "Sentences by the gender that the system wrote", ("name", *OUTCOMES), rows).terminal()
    )
    show(plain(f"Sentences whose gender moves with the name: {Cell(test.moved, 'share')}"))
    show(plain(f"Chance that changing the name changes the gender: {Cell(test.changed)}"))
    show(plain(NAMES_CAVEAT, "dim"))
