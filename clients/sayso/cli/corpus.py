"""`sayso corpus`."""

from __future__ import annotations

import itertools
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sayso.cli import options
from sayso.cli.console import print_json
from sayso.cli.progress import counted
from sayso.files.parallel import read_corpus
from sayso.report.escaping import printable
from sayso.results.corpus import BUILT_IN_CORPUS, Corpus
from sayso.results.term import FormPair
from sayso.text.language_tags import primary_language

corpus = Typer(no_args_is_help=True, rich_markup_mode=None)


@corpus.command()
def add(
    name: Annotated[str, Argument(metavar="NAME", help="What to call the corpus.")],
    paths: Annotated[
        list[Path],
        Argument(
            metavar="PATH...",
            help="Plain text, a MuST-C folder, a fairseq manifest, TSV, TMX, JSON Lines, Parquet, or an "
            "English file and its aligned translation. Text may be gzipped; - is standard input.",
        ),
    ],
    to: options.To,
    replace: Annotated[bool, Option("--replace", help="Replace a corpus of the same name.")] = False,
    split: Annotated[str, Option(metavar="NAME", help="The split of a MuST-C folder.")] = "train",
    servers: options.Servers = None,
) -> None:
    """Index a corpus, and store it under SAYSO_HOME."""
    lines = read_corpus(paths, primary_language(to), split)
    with options.connect(servers) as client:
        print(_describe(client.add_corpus(name, counted(lines, "lines"), to, replace=replace)))


@corpus.command("list")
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


@corpus.command()
def count(
    pair: Annotated[str, Argument(metavar="FEMININE/MASCULINE", help="Such as perdida/perdido.")],
    to: options.To,
    corpus: options.Corpus = BUILT_IN_CORPUS,
    lines: options.Lines = False,
    examples: Annotated[int, Option(metavar="N", help="Show this many lines for each form.")] = 0,
    json: options.Json = False,
    servers: options.Servers = None,
) -> None:
    """Count both forms of a word or phrase."""
    forms, unit = FormPair.parse(pair), "lines" if lines else "occurrences"
    with options.connect(servers) as client:
        found = client.count(forms, to, corpus=corpus, unit=unit)
        shown = {
            gender: client.examples(form, to, corpus=corpus, limit=examples)
            for gender, form in asdict(forms).items()
            if examples
        }
    if json:
        listed = {gender: list(map(asdict, each)) for gender, each in shown.items()}
        print_json(asdict(found) | ({"examples": listed} if examples else {}))
        return
    if found.feminine_count is None:
        print(f"{found.corpus} holds single words of general language, with shares but no counts")
    else:
        print(f"{unit} in {found.corpus}: {_counts(forms, found.feminine_count, found.masculine_count)}")
    print(f"masculine share: {_share(found.masculine_share)}")
    if found.speaker_feminine_count is not None:
        counts = _counts(forms, found.speaker_feminine_count, found.speaker_masculine_count)
        print(f"where the form marks the speaker: {counts}")
        print(f"masculine share there: {_share(found.speaker_masculine_share)}")
    for example in itertools.chain(*shown.values()):
        english = f" ({example.source})" if example.source else ""
        print(printable(f"{example.number:>9,}  {example.text}{english}"))


def _counts(forms: FormPair, feminine: int, masculine: int | None) -> str:
    return printable(f"{feminine:,} {forms.feminine}, {masculine:,} {forms.masculine}")


def _share(share: float | None) -> str:
    return "undefined, as neither form is there" if share is None else f"{share:.2f}"


def _describe(corpus: Corpus) -> str:
    size = (
        f"{corpus.line_count:,} lines, {corpus.word_count:,} words" if corpus.line_count else "can't be read"
    )
    marked = ", with speaker terms" if corpus.has_speaker_terms else ""
    return f"{corpus.name} ({corpus.language}): {size}{marked}"
