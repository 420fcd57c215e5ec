"""Rewrites of third persons on Apple's alternatives for GATE, in both directions.

    python -m benchmarks.gate_alternatives [LANGUAGE...] [--misses]

`--misses` prints only those of the development rows.
"""

from __future__ import annotations

import argparse
from collections import Counter

from benchmarks.environment import data_folder
from testkit.datasets.gate_alternatives import cases
from testkit.datasets.splits import SPLITS, split_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=("pt", "ru", "de"), metavar="LANGUAGE")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    for language in options.languages:
        right, total = Counter[str](), Counter[str]()
        for case in cases(data_folder(), language):
            rewritten, split = case.rewritten(language), split_of(case.source)
            for group in (split, f"{split}, with one person")[: 1 + (len(case.heads) == 1)]:
                total[group] += 1
                right[group] += rewritten == case.wanted
            if options.misses and split == SPLITS[0] and rewritten != case.wanted:
                print(",".join(case.heads), case.written, case.wanted, rewritten, sep="\t")
        for group in sorted(total):
            print(f"{language} {group}: {right[group] / total[group]:.1%} of {total[group]:,}")


if __name__ == "__main__":
    main()
