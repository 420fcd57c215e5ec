"""`sayso rerank`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sayso.cli import options
from sayso.cli.console import ExitStatus, print_json, print_message
from sayso.errors import InputError
from sayso.files.n_best import read_n_best
from sayso.files.text import STANDARD_STREAM, read_lines
from sayso.results.finding import Verdict
from sayso.results.records import to_record


def rerank(
    to: options.To,
    file: Annotated[
        Path, Argument(metavar="[FILE]", help="N-best lists from Marian, Moses or fairseq, or as JSON Lines.")
    ] = STANDARD_STREAM,
    sources: Annotated[
        Path | None, Option(metavar="FILE", help="The English, one sentence per line.")
    ] = None,
    speaker: options.Speaker = None,
    persons: options.Persons = None,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Print the candidate of each n-best list that misgenders nobody and assumes the fewest genders."""
    english = [line.text for line in read_lines(sources, gzipped=True)] if sources else None
    people, status = persons or True, ExitStatus.DONE
    count = before = after = 0
    with options.connect(servers) as client:
        for each in read_n_best(file):
            if english is not None and each.number >= len(english):
                raise InputError(
                    f"{sources} has {len(english):,} lines, too few for sentence {each.number:,}; "
                    "give one for each n-best list"
                )
            source = english[each.number] if english else each.source
            ranked = client.rerank(
                each.candidates, to, source=source, speaker=speaker, people=people, timeout=timeout
            )
            if json:
                print_json({"id": each.number, "source": source, "n_best": list(map(to_record, ranked))})
            else:
                print(" ".join(ranked[0].translation.splitlines()))
            first = next(check for check in ranked if check.translation == each.candidates[0])
            count, before, after = count + 1, before + first.assumed_terms, after + ranked[0].assumed_terms
            status = max(status, ExitStatus(ranked[0].verdict is Verdict.MISGENDERED))
    print_message(f"assumed terms a sentence: {before / count:.2f} before, {after / count:.2f} after")
    raise Exit(status)
