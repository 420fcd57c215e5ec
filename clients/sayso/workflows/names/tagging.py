"""Training data with a tag for the gender that each translation writes."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sayso.errors import InputError
from sayso.files import manifest
from sayso.files.manifest import Manifest
from sayso.files.outputs import Output
from sayso.files.parallel import read_corpus
from sayso.limits import MAX_ROW_CHARACTERS
from sayso.results.check import Check, Row
from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.workflows.names.cleaning import pairs_in
from sayso.workflows.names.mined import MinedCorpus

TAGS = (*(f"<{gender}>" for gender in Gender), "<mixed>")
UNTAGGED, LEFT_OUT = "untagged", "left out"
TAG_COLUMN = "tag"
_CHUNK = 2_000
_STATES_GENDER = re.compile(
    r"\b(?:I['’]m|I (?:am|was|became)|been|be|being|as an?)\b[^.,;!?]{0,40}\b"
    r"(?:pregnant|(?:fe)?male|(?!human|german)\w*man|(?:grand|step)?(?:mother|father|son|daughter)"
    r"|(?:girl|boy)(?:friend)?|mom|mum|dad|wife|husband|sister|brother|aunt|uncle|niece|nephew|lady|guy"
    r"|king|queen|prince(?:ss)?|widow(?:er)?|bride|nun|monk|\w+(?:tress|stess))\b",
    re.IGNORECASE,
)
"""The other gender would contradict such English."""

CheckMany = Callable[[Sequence[Row]], Sequence[Check]]


class Example(NamedTuple):
    source: str
    translation: str
    cells: Mapping[str, str] = {}
    """Its row, if it is a manifest's."""
    tag: str = ""


def read_examples(paths: Sequence[Path], language: str, table: Manifest | None) -> Iterator[Example]:
    if table:
        return (Example(row.get(manifest.SOURCE, ""), row[manifest.TRANSLATION], row) for row in table.rows())
    return itertools.starmap(Example, pairs_in(read_corpus(paths, language)))


def tagged_by_grammar(examples: Iterable[Example], check_many: CheckMany) -> Iterator[Example]:
    """By the terms that are not doubtful. Every line stays, so that other files stay aligned."""
    for example, check in _checked(examples, check_many):
        yield example._replace(tag=_tag({term.gender for term in check.terms if not term.doubtful}))


def tagged_by_parse(mined: MinedCorpus) -> Iterator[Example]:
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
                genders = set(itertools.compress((Gender.FEMININE, Gender.MASCULINE), found))
                yield Example(source, text, tag=_tag(genders))


def in_each_gender(
    examples: Iterable[Example], check_many: CheckMany, genders: Sequence[Gender]
) -> Iterator[Example]:
    """One copy for each gender where the speaker is marked. Where that is in doubt, the tag is `LEFT_OUT`."""
    for example, check in _checked(examples, check_many):
        if (
            check.needs_review
            or check.verdict is Verdict.WRONG_LANGUAGE
            or check.translation != example.translation
        ):
            yield example._replace(tag=LEFT_OUT)
        elif (
            check.rewrites
            and any(term.marks_speaker for term in check.terms)
            and not _STATES_GENDER.search(example.source)
        ):
            for gender in genders:
                named = {"id": f"{example.cells['id']}-{gender}"} if "id" in example.cells else {}
                yield Example(
                    example.source, check.rewrites.form(gender), {**example.cells, **named}, f"<{gender}>"
                )
        else:
            yield example


def _checked(examples: Iterable[Example], check_many: CheckMany) -> Iterator[tuple[Example, Check]]:
    rest = iter(examples)
    while chunk := list(itertools.islice(rest, _CHUNK)):
        rows = [
            Row(each.translation[:MAX_ROW_CHARACTERS], each.source[:MAX_ROW_CHARACTERS]) for each in chunk
        ]
        yield from zip(chunk, check_many(rows), strict=True)


def _tag(genders: set[Gender]) -> str:
    return TAGS[-1] if len(genders) > 1 else "".join(f"<{gender}>" for gender in genders)


def output_paths(prefix: Path, language: str, table: Manifest | None) -> list[Path]:
    """The English, its translations, and for a manifest a manifest."""
    if table and TAG_COLUMN in table.columns:
        raise InputError(f"{table.path} has a column `{TAG_COLUMN}` already; rename it, or give the original")
    return [Path(f"{prefix}.{suffix}") for suffix in ("en", language, *["tsv"] * bool(table))]


def write_tagged(
    examples: Iterable[Example], outputs: Sequence[Output], table: Manifest | None
) -> Counter[str]:
    """To the files of `output_paths`. It counts the lines by tag."""
    counts: Counter[str] = Counter()
    outputs[0].path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        sources, translations, *rows = (stack.enter_context(each.writing_text()) for each in outputs)
        if table:
            print(*table.columns, TAG_COLUMN, sep="\t", file=rows[0])
        for source, translation, cells, tag in examples:
            counts[tag or UNTAGGED] += 1
            if tag == LEFT_OUT:
                continue
            print(f"{tag} {source}" if tag else source, file=sources)
            print(translation, file=translations)
            if table:
                print(*{**cells, manifest.TRANSLATION: translation}.values(), tag, sep="\t", file=rows[0])
    return counts
