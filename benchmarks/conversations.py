"""The grammar on calls, chats and dialogues, with the genders of "I", "you" and "we" declared.

    python -m benchmarks.conversations [--list development|held-out] [cocoa] [diabla]

A third of CoCoA-MT's turns and of DiaBLa's dialogues is held out, chosen by a hash.
"""

from __future__ import annotations

import argparse
import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.environment import data_folder
from benchmarks.speaker_terms import share
from testkit.datasets.conversations import Outcome, cocoa, diabla
from testkit.datasets.splits import SPLITS
from testkit.datasets.talks import LANGUAGES

_CONTEXT_WORDS = 7


def _differences(old: str, new: str) -> str:
    before, after = old.split(), new.split()
    return " … ".join(
        " ".join(
            [
                *before[max(i - _CONTEXT_WORDS, 0) : i],
                f"{{{' '.join(before[i:j])}|{' '.join(after[k:m])}}}",
                *before[j : j + 3],
            ]
        )
        for kind, i, j, k, m in difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind != "equal"
    )


def _row(cells: Iterable[str]) -> None:
    print("".join(f"{cell:22}" for cell in cells))


def _cocoa_scores(outcomes: Sequence[Outcome]) -> list[str]:
    marked, others = ([each for each in outcomes if each.is_marked is wanted] for wanted in (True, False))
    return [
        share(sum(each.has_every_change for each in marked), len(marked)),
        share(sum(not each.has_every_change and not each.needs_review for each in marked), len(marked)),
        share(sum(each.is_changed for each in others), len(others)),
        share(sum(each.needs_review for each in others), len(others)),
    ]


def _cocoa(data: Path, listed: str | None) -> None:
    results = {language: list(cocoa(data, language)) for language in LANGUAGES}
    _row(("CoCoA-MT", "changed: all made", "silently missed", "unchanged: changed", "flagged"))
    for split in [listed] if listed else (*SPLITS, "both"):
        for language, some in (*results.items(), ("all", [each for own in results.values() for each in own])):
            _row(
                (
                    f"{split} {language}",
                    *_cocoa_scores([each for each in some if split in (each.split, "both")]),
                )
            )
    for language, some in results.items():
        for each in some:
            if each.split == listed and not each.has_every_change:
                name = "flagged" if each.needs_review else "missed"
                print(f"{language} {each.key}, {name}: {_differences(each.text, each.reference)}")
            elif each.split == listed and each.text.split() != each.reference.split() and each.is_changed:
                print(f"{language} {each.key}, extra: {_differences(each.reference, each.text)}")


def _diabla(data: Path, listed: str | None) -> None:
    _row(("DiaBLa", "text", "changed", "flagged"))
    for column in ("translation", "machine"):
        outcomes = list(diabla(data, column))
        for split in [listed] if listed else (*SPLITS, "both"):
            some = [each for each in outcomes if split in (each.split, "both")]
            counts = sum(each.is_changed for each in some), sum(each.needs_review for each in some)
            _row((split, column, *(share(count, len(some)) for count in counts)))
        for each in outcomes:
            if each.split == listed and each.is_changed:
                print(f"{each.key}: {_differences(each.written, each.text)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", default=("cocoa", "diabla"), metavar="SET")
    parser.add_argument(
        "--list", choices=SPLITS, help="score this split alone, and list its misses and changes"
    )
    options = parser.parse_args()
    for name in options.sets:
        {"cocoa": _cocoa, "diabla": _diabla}[name](data_folder(), options.list)


if __name__ == "__main__":
    main()
