"""Rewrites of third persons on GATE and its alternatives, in both directions.

    python -m benchmarks.third_persons [LANGUAGE...] [--development [--misses]]

A third of the sentences, chosen by a hash, is held out, and its misses can't be listed.
"""

from __future__ import annotations

import argparse

from benchmarks.blind import share
from benchmarks.environment import data_folder
from testkit.datasets.gate import LANGUAGES, mistaken_references, read_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, metavar="LANGUAGE")
    parser.add_argument("--development", action="store_true", help="score the other two thirds")
    parser.add_argument("--misses", action="store_true", help="list their wrong rewrites")
    options = parser.parse_args()
    if options.misses and not options.development:
        parser.error("a set whose misses have been read measures nothing; add --development")
    mistaken = mistaken_references()
    for language in options.languages:
        pairs = [
            each for each in read_pairs(data_folder(), language) if each.is_held_out != options.development
        ]
        results = [(pair, rewrite) for pair in pairs for rewrite in pair.rewrites()]
        for pair, rewrite in results:
            if options.misses and not rewrite.is_right:
                print(
                    ",".join(pair.people),
                    pair.source,
                    rewrite.written,
                    rewrite.wanted,
                    rewrite.result,
                    sep="\t",
                )
        everything = [each for _, each in results]
        sound = [each for pair, each in results if pair.key not in mistaken]
        figures = {
            "right": [each.is_right for each in everything],
            "right, where the two differ": [
                each.is_right for each in everything if each.written != each.wanted
            ],
            "right, with a sound reference": [] if options.development else [each.is_right for each in sound],
            "wrong, with no flag": [each.is_silent for each in everything],
            "damaged": [each.is_damaged for each in everything],
        }
        for name, own in figures.items():
            print(f"{language} {name:32}{share(sum(own), len(own))}")


if __name__ == "__main__":
    main()
