"""The grammar on whole TED talks: what is corrected, what is flagged, and what is missed in silence.

    python -m benchmarks.talks [LANGUAGE...] [--misses development|held-out]

A third of the talks is held out, chosen by a hash of the talk's number. Rules are written against the rest.
Each labelled sentence is checked with its source, and a declaration of the gender that it is not written in.
"""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace

from benchmarks.environment import data_folder
from benchmarks.speaker_terms import share
from testkit.datasets.splits import SPLITS
from testkit.datasets.talks import LANGUAGES, Row, outcomes


def _scores(counts: Counter[tuple[str, str]]) -> str:
    marked, unmarked = (
        sum(n for (label, _), n in counts.items() if label == each) for each in ("clear", "none")
    )
    cells = [share(counts["clear", name], marked) for name in ("corrected", "missed")]
    cells += [share(counts["none", name], unmarked) for name in ("changed", "flagged")]
    return "".join(f"{cell:20}" for cell in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, metavar="LANGUAGE")
    parser.add_argument("--misses", choices=SPLITS, help="score this split alone, and list its failures")
    options = parser.parse_args()
    headings = ("marked: corrected", "silently missed", "unmarked: changed", "flagged")
    for title, prepare in (("As written", replace), ("No punctuation or capitals", Row.unpunctuated)):
        results = {
            language: list(outcomes(data_folder(), language, prepare)) for language in options.languages
        }
        results["all"] = [each for some in results.values() for each in some]
        print(f"\n{title:28}" + "".join(f"{heading:20}" for heading in headings))
        for split in [options.misses] if options.misses else (*SPLITS, "both"):
            for language, some in results.items():
                counts = Counter((row.label, name) for row, name, _ in some if split in (row.split, "both"))
                print(f"{split:14}{language:14}{_scores(counts)}")
        for row, name, text in results["all"]:
            if row.split == options.misses and name not in ("corrected", "untouched"):
                changes = " ".join(map(">".join, row.changes))
                print(f"line {row.line}, {row.label}, {name}: {changes}\n    {row.source}\n    {text}")


if __name__ == "__main__":
    main()
