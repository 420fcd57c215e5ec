"""Whole checks on model-labelled films, games, chats and talks, by language and by role.

    python -m benchmarks.blind [LANGUAGE...] [--development [--misses]] [--no-rules]

Each line is checked twice, with everyone declared: a woman speaking to a man, and a man speaking to a woman.
A marked line is right if both results are as labelled. The test set's misses can't be listed.
"""

from __future__ import annotations

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.environment import data_folder
from sayso import Check, Gender, Row
from sayso.text.tokens import words
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.grammar import load_grammar
from training.corpora import Line, read_lines
from training.marks import LABELS, ROLES, Mark, read_marks, swap

LANGUAGES = ("es", "fr", "it", "pt", "de", "pl", "ru")
_CASTS = ({"I": "f", "YOU": "m", "WE": "f"}, {"I": "m", "YOU": "f", "WE": "m"})
_COLUMNS = {
    "Marked: right": ("right", "marked"),
    "wrong, no flag": ("silent", "marked"),
    "Clean: changed": ("clean changed", "clean"),
    "flagged": ("clean flagged", "clean"),
    "Changed: damaged": ("damaged", "changed"),
}


class Labelled(NamedTuple):
    line: Line
    previous: str | None
    marks: list[Mark]


def read_set(data: Path, name: str, language: str) -> Iterator[Labelled]:
    labels = read_marks(LABELS / name / f"{language}.tsv")
    lines = read_lines(data, "dialogue", language) + read_lines(data, "talks", language)
    for before, line in pairwise([lines[-1], *lines]):
        if (marks := labels.pop(line.key, None)) is not None:
            yield Labelled(line, before.translation if before.document == line.document else None, marks)


def _words(text: str) -> list[str]:
    return words(text.replace("ё", "е"))


def _corrected(check: Check, arguable: Sequence[Mark]) -> str:
    """Without changes to words that may or may not need them."""
    text = check.translation
    for word, gender in reversed(check.corrections):
        if not any(mark.start < word.end and word.start < mark.end for mark in arguable):
            text = text[: word.start] + word.form(gender) + text[word.end :]
    return text


def _is_damaged(written: str, corrected: str, due: Sequence[Mark]) -> bool:
    """Whether it has a word that neither the line nor its label has, or only half of a group is changed."""
    old, new = Counter(_words(written)), Counter(_words(corrected))
    if new - old - (Counter(_words(swap(written, due))) - old):
        return True
    is_made = [not Counter(_words(swap(written, [mark]))) - old - (new - old) for mark in due]
    return any(
        made[0] != made[1] and left.role == right.role and not written[left.end : right.start].strip()
        for (left, right), made in zip(pairwise(due), pairwise(is_made), strict=True)
    )


def outcomes(checker: Checker, labelled: Labelled, with_source: bool) -> tuple[set[str], list[Check]]:
    line, previous, marks = labelled
    sure, found, checks = [mark for mark in marks if not mark.arguable], set[str](), []
    for cast in _CASTS:
        speaker, addressee, we = (Gender.parse(cast[role]) for role in ROLES)
        source = line.source if with_source else None
        row = Row(line.translation, source, speaker, addressee=addressee, we=we, previous=previous)
        checks.append(check := Check.of(row, checker.check_row(row), line.language))
        corrected = _corrected(check, [mark for mark in marks if mark.arguable])
        due = [mark for mark in sure if mark.gender != cast[mark.role]]
        if _words(corrected) != _words(swap(line.translation, due)):
            found |= {"wrong"} if check.needs_review else {"wrong", "silent"}
        if corrected != line.translation:
            found |= {"changed", "damaged"} if _is_damaged(line.translation, corrected, due) else {"changed"}
        found |= {"flagged"} if check.needs_review else set()
    if sure:
        return found | ({"marked"} if "wrong" in found else {"marked", "right"}), checks
    found -= {"silent"}
    return found | ({"clean", *(f"clean {name}" for name in found)} if not marks else set()), checks


def share(count: int, total: int) -> str:
    """With its 95% Wilson interval."""
    if not total:
        return "none"
    middle, spread = count + 1.92, 1.96 * math.sqrt(count * (total - count) / total + 0.96)
    low, high = (100 * (middle + sign * spread) / (total + 3.84) for sign in (-1, 1))
    return f"{count}/{total} {100 * count / total:.1f}% ({abs(low):.1f}–{high:.1f})"


def _groups(labelled: Labelled) -> Iterator[str]:
    language, roles = labelled.line.language, {mark.role for mark in labelled.marks if not mark.arguable}
    yield from ("all", language, *roles, *(f"{language} {role}" for role in roles))
    if "YOU" in roles and language in ("es", "fr", "it", "de"):
        yield "YOU in es fr it de"


def _print_miss(labelled: Labelled, found: set[str], checks: Sequence[Check]) -> None:
    text = labelled.line.translation
    marks = [
        f"{mark.role}:{text[mark.start : mark.end]}>{swap(text, [mark])[mark.start :].split()[0]}"
        for mark in labelled.marks
    ]
    print(f"{labelled.line.language} {sorted(found)}\n  {labelled.line.source}\n  {text}\n  labelled {marks}")
    for term in checks[0].terms:
        print(
            f"  {term.referent} {term.feminine}/{term.masculine} {term.confidence} {(term.reason or '')[:40]}"
        )


def _score(options: argparse.Namespace, with_source: bool, language: str) -> Counter[tuple[str, str]]:
    checker, counts = Checker(language), Counter[tuple[str, str]]()
    if options.no_rules:
        load_grammar(language).find = lambda sentence: ()
    for labelled in read_set(data_folder(), "development" if options.development else "test", language):
        found, checks = outcomes(checker, labelled, with_source)
        counts.update((group, name) for group in _groups(labelled) for name in found)
        if options.misses and "wrong" in found:
            _print_miss(labelled, found, checks)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, metavar="LANGUAGE")
    parser.add_argument("--development", action="store_true", help="score the development set")
    parser.add_argument("--misses", action="store_true", help="list its wrong lines, with the source")
    parser.add_argument("--no-rules", action="store_true", help="let the tagger find alone")
    options = parser.parse_args()
    if options.misses and not options.development:
        parser.error("a set whose misses have been read measures nothing; add --development")
    for with_source in (True,) if options.misses else (True, False):
        with ProcessPoolExecutor() as pool:
            counts = sum(
                pool.map(partial(_score, options, with_source), options.languages), Counter[tuple[str, str]]()
            )
        print(
            f"\n{'With' if with_source else 'Without'} the source".ljust(21)
            + "".join(f"{each:30}" for each in _COLUMNS)
        )
        by_role = [f"{language} {role}" for language in options.languages for role in ROLES]
        for group in ("all", *options.languages, *ROLES, "YOU in es fr it de", *by_role):
            cells = (share(counts[group, part], counts[group, whole]) for part, whole in _COLUMNS.values())
            print(f"{group:20}" + "".join(f"{cell:30}" for cell in cells))


if __name__ == "__main__":
    main()
