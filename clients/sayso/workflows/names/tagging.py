"""Training data whose sources start with a tag for the gender that their translations wrote."""

from __future__ import annotations

import itertools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from sayso.files.writing import write_atomically
from sayso.limits import MAX_TEXT_CHARACTERS
from sayso.results.check import Check, Row
from sayso.results.term import Gender
from sayso.workflows.names.cleaning import Pair
from sayso.workflows.names.mined import MinedCorpus

TAGS = (*(f"<{gender}>" for gender in Gender), "<mixed>")
_CHUNK = 2_000

Marked = tuple[str, str, set[Gender]]
"""A source, its translation, and the genders written there."""


def marked_by_grammar(
    pairs: Iterable[Pair], check_many: Callable[[Sequence[Row]], Sequence[Check]]
) -> Iterator[Marked]:
    """By the terms that are not doubtful. Every line stays, so that other files stay aligned."""
    rest = iter(pairs)
    while chunk := list(itertools.islice(rest, _CHUNK)):
        rows = [Row(text[:MAX_TEXT_CHARACTERS], source[:MAX_TEXT_CHARACTERS]) for source, text in chunk]
        for (source, text), check in zip(chunk, check_many(rows), strict=True):
            yield source, text, {term.gender for term in check.terms if not term.doubtful}


def marked_by_parse(mined: MinedCorpus) -> Iterator[Marked]:
    """By the gendered words near names, as Saunders and Olsen propose. Only cleaned lines are kept."""
    with mined.database() as database:
        database.execute(
            """SELECT source, translation, feminine, masculine FROM lines LEFT JOIN
               (SELECT line, bool_or(len(feminine) > 0) AS feminine, bool_or(len(masculine) > 0) AS masculine
                FROM names GROUP BY line) USING (line)
               WHERE dropped IS NULL ORDER BY line"""
        )
        while rows := database.fetchmany(_CHUNK):
            for source, text, *found in rows:
                yield source, text, set(itertools.compress((Gender.FEMININE, Gender.MASCULINE), found))


def write_tagged(lines: Iterable[Marked], prefix: str | os.PathLike[str], language: str) -> Counter[str]:
    """Write `PREFIX.en` and its aligned `PREFIX.LANGUAGE`, and count the lines by tag."""
    counts: Counter[str] = Counter()
    with (
        write_atomically(Path(f"{prefix}.en"), parents=True) as sources,
        write_atomically(Path(f"{prefix}.{language}")) as translations,
    ):
        for source, translation, genders in lines:
            tag = TAGS[-1] if len(genders) > 1 else "".join(f"<{gender}>" for gender in genders)
            print(f"{tag} {source}" if tag else source, file=sources)
            print(translation, file=translations)
            counts[tag or "untagged"] += 1
    return counts
