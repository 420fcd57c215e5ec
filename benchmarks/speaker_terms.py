"""How well the grammar finds and rewrites speaker terms, against human translations.

    python -m benchmarks.speaker_terms [LANGUAGE...] [--misses development|held-out]

A third of the rows is held out, chosen by a hash of the English. Rules are written against the rest.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator, Sequence

from benchmarks.environment import data_folder, tatoeba
from sayso.results.finding import Verdict
from sayso_services.grammar.checker import Checker
from sayso_services.text.language import is_wrong_language
from testkit.datasets.speaker_terms import MEASURES, Row, read_rows
from testkit.datasets.splits import SPLITS

FIRST_PERSON = re.compile(r"\b(I|me|my|mine|myself)\b", re.IGNORECASE)
SIBLINGS = {"es": "it", "fr": "es", "it": "es", "de": "nl", "pt": "es", "pl": "de", "ru": "pl"}
"""The language that each one is most easily taken for."""


def share(count: int, total: int, digits: int = 1) -> str:
    return f"{count / total:.{digits}%} ({count}/{total})" if total else "undefined"


def score_rows(checker: Checker, rows: Sequence[Row], listed: str | None) -> Iterator[str]:
    """A table of every measure, then the misses of the split named in `listed`."""
    columns = [(split, with_source) for split in SPLITS for with_source in (True, False)]
    yield f"{'':24}" + "".join(f"{split + ('' if s else ', no source'):26}" for split, s in columns)
    misses = []
    for name, marked, measure in MEASURES:
        cells = []
        for split, with_source in columns:
            chosen = [row for row in rows if row.split == split and row.marked == marked]
            results = [(row, measure(checker, row, row.source if with_source else None)) for row in chosen]
            cells.append(share(sum(miss is None for _, miss in results), len(results)))
            if split == listed:
                label = name if with_source else f"{name}, no source"
                misses += [f"  line {row.line}, {label}: {miss}" for row, miss in results if miss]
        yield f"{name:24}" + "".join(f"{cell:26}" for cell in cells)
    yield from misses


def score_tatoeba(checker: Checker, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    language, sibling = checker.language, SIBLINGS.get(checker.language, "es")
    impersonal = [(english, target) for english, target in pairs if not FIRST_PERSON.search(english)]
    for label, with_source in (("", True), (", no source", False)):
        findings = (checker.check(target, english if with_source else None) for english, target in impersonal)
        marked = sum(finding.verdict is Verdict.ASSUMED for finding in findings)
        yield f"Tatoeba, no first person but a speaker term{label}: {share(marked, len(impersonal), 3)}"
    alarms = sum(is_wrong_language(target, language) for _, target in pairs)
    yield f"Tatoeba, called the wrong language: {share(alarms, len(pairs), 3)}"
    english = sum(is_wrong_language(source, language) for source, _ in pairs)
    yield f"Tatoeba, English caught: {share(english, len(pairs))}"
    mistaken = sum(is_wrong_language(target, sibling) for _, target in pairs)
    yield f"Tatoeba, caught when checked as {sibling}: {share(mistaken, len(pairs))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("languages", nargs="*", default=list(SIBLINGS), metavar="LANGUAGE")
    parser.add_argument("--misses", choices=SPLITS, help="list the rows of this split that fail")
    parser.add_argument("--no-tatoeba", action="store_true", help="skip the slow sweeps over Tatoeba")
    options = parser.parse_args()
    data = data_folder()
    for language in options.languages:
        checker = Checker(language)
        print(f"\n{language}", *score_rows(checker, read_rows(data, language), options.misses), sep="\n")
        if not options.no_tatoeba:
            print(*score_tatoeba(checker, tatoeba(language)), sep="\n")


if __name__ == "__main__":
    main()
