"""`sayso corpus`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sayso.cli import options
from sayso.cli.console import print_json
from sayso.corpus import BUILT_IN_CORPUS, Corpus
from sayso.errors import InputError
from sayso.files.text import read_lines
from sayso.term import FormPair

commands = Typer(help="Index text, and count the two forms of a word in it.", no_args_is_help=True)


@commands.command()
def add(
    name: str,
    path: Annotated[
        Path, Argument(help="Plain UTF-8 text, best with a sentence a line; - is standard input.")
    ],
    to: options.To,
    replace: Annotated[bool, Option("--replace", help="Replace a corpus of the same name.")] = False,
    servers: options.Servers = None,
) -> None:
    """Index a corpus, and store it under SAYSO_HOME."""
    with options.connect(servers) as client:
        print(_describe(client.add_corpus(name, _lines(path), to, replace=replace)))


@commands.command("list")
def list_corpora(json: options.Json = False, servers: options.Servers = None) -> None:
    """List the corpora."""
    with options.connect(servers) as client:
        corpora = client.corpora()
    if not json:
        count = sum(corpus.name == BUILT_IN_CORPUS for corpus in corpora)
        print(f"{BUILT_IN_CORPUS} (built in): general language, in {count} languages; shares but no counts")
    for corpus in corpora:
        if json:
            print_json(asdict(corpus))
        elif corpus.name != BUILT_IN_CORPUS:
            print(_describe(corpus))


@commands.command()
def count(
    pair: Annotated[str, Argument(metavar="FEMININE/MASCULINE")],
    to: options.To,
    corpus: options.Corpus = BUILT_IN_CORPUS,
    lines: Annotated[
        bool, Option("--lines", help="Count the lines that hold a form, not occurrences.")
    ] = False,
    json: options.Json = False,
    servers: options.Servers = None,
) -> None:
    """Count both forms of a word or phrase."""
    forms, unit = FormPair.parse(pair), "lines" if lines else "occurrences"
    with options.connect(servers) as client:
        found = client.count(forms, to, corpus=corpus, unit=unit)
    if json:
        print_json(asdict(found))
        return
    share = (
        "undefined, as neither form is there"
        if found.masculine_share is None
        else f"{found.masculine_share:.2f}"
    )
    if found.feminine_count is None:
        print(f"{found.corpus} holds single words of general language, with shares but no counts")
    else:
        counts = f"{found.feminine_count:,} {forms.feminine}, {found.masculine_count:,} {forms.masculine}"
        print(f"{unit} in {found.corpus}: {counts}")
    print(f"masculine share: {share}")


def _lines(path: Path) -> Iterator[str]:
    for line in read_lines(path):
        try:
            line.raw.encode()
        except UnicodeEncodeError:
            raise InputError(f"{path}:{line.number}: the line is not valid UTF-8") from None
        yield line.text


def _describe(corpus: Corpus) -> str:
    size = (
        f"{corpus.line_count:,} lines, {corpus.word_count:,} words" if corpus.line_count else "can't be read"
    )
    return f"{corpus.name} ({corpus.language}): {size}"
