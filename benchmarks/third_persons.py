"""Rewrites of third persons on GATE, given the source's keyword, in both directions.

    python -m benchmarks.third_persons [--misses es]

A third of the sentences, chosen by a hash, is held out. `--misses` prints only the others.
"""

from __future__ import annotations

import argparse
from collections import Counter

from benchmarks.environment import data_folder
from testkit.datasets.gate import cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", metavar="LANGUAGE")
    misses = parser.parse_args().misses
    for language in [misses] if misses else ("es", "fr", "it"):
        right, total = Counter[str](), Counter[str]()
        for case in cases(data_folder(), language):
            rewritten, part = case.rewritten(language), "held out" if case.held_out else "development"
            for group in (part, f"{part}, where the two differ")[: 1 + (case.written != case.wanted)]:
                total[group] += 1
                right[group] += rewritten == case.wanted
            if misses and not case.held_out and rewritten != case.wanted:
                print(case.keyword, case.source, case.written, case.wanted, rewritten, sep="\t")
        for group in sorted(total):
            print(f"{language} {group}: {right[group] / total[group]:.1%} of {total[group]:,}")


if __name__ == "__main__":
    main()
