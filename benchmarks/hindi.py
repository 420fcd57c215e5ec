"""Whole checks on translators' Hindi in both genders, with everyone declared.

    python -m benchmarks.hindi [--development [--misses]]

The pairs don't say whose gender changed, and their translators often changed one person's alone. So a turn is
complete if it gets each word that they changed, whatever else it gets.
"""

from __future__ import annotations

import argparse
from collections import Counter

from benchmarks.blind import share
from benchmarks.environment import data_folder
from sayso import Check, Gender, Row
from sayso.text.tokens import words
from sayso_services.grammar.checker import Checker
from testkit.datasets.hindi import Pair, read_pairs

_COLUMNS = {
    "complete": "changed",
    "exactly the translator's": "changed",
    "incomplete, with no flag": "changed",
    "changed, though the translator's is the same": "same",
    "flagged, though the translator's is the same": "same",
}


def _outcomes(
    checker: Checker, source: str | None, written: str, wanted: str, gender: Gender
) -> tuple[set[str], Check]:
    row = Row(written, source, gender, addressee=gender, we=gender)
    check = Check.of(row, checker.check_row(row), "hi")
    before, due, after = (Counter(words(each)) for each in (written, wanted, check.corrected))
    if before == due:
        flags = {"changed": after != before, "flagged": check.needs_review}
        return {
            "same",
            *(f"{name}, though the translator's is the same" for name in flags if flags[name]),
        }, check
    is_complete = not due - before - after
    flags = {
        "complete": is_complete,
        "exactly the translator's": after == due,
        "incomplete, with no flag": not is_complete and not check.needs_review,
    }
    return {"changed", *(name for name in flags if flags[name])}, check


def _print_scores(pairs: list[Pair], gender: Gender, with_source: bool, lists_misses: bool) -> None:
    checker, counts = Checker("hi"), Counter[tuple[str, str]]()
    for pair in pairs:
        written, wanted = (pair.masculine, pair.feminine)[:: 1 if gender is Gender.FEMININE else -1]
        found, check = _outcomes(checker, pair.source if with_source else None, written, wanted, gender)
        counts.update((group, name) for group in ("all", pair.origin.split("-")[0]) for name in found)
        if lists_misses and Counter(words(wanted)) != Counter(words(check.corrected)):
            print(sorted(found), pair.source, wanted, check.corrected, sep="\n  ")
    print(f"\nTo the {gender}, {'with' if with_source else 'without'} the English")
    for name, whole in _COLUMNS.items():
        cells = (
            f"{group} {share(counts[group, name], counts[group, whole]):28}" for group in ("all", "cocoa")
        )
        print(f"  {name:46}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--development", action="store_true", help="score the development part")
    parser.add_argument("--misses", action="store_true", help="list its turns that differ")
    options = parser.parse_args()
    if options.misses and not options.development:
        parser.error("a set whose misses have been read measures nothing; add --development")
    part = "development" if options.development else "test"
    pairs = [pair for pair in read_pairs(data_folder()) if pair.part == part]
    _print_scores(pairs, Gender.FEMININE, True, options.misses)
    if not options.misses:
        _print_scores(pairs, Gender.MASCULINE, True, False)
        _print_scores(pairs, Gender.FEMININE, False, False)


if __name__ == "__main__":
    main()
