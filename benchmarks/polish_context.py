"""Whether the genders found in Polish subtitles agree with a detector's labels.

python -m benchmarks.polish_context [--list development|held-out]
"""

from __future__ import annotations

import argparse
from collections import Counter

from benchmarks.environment import data_folder
from testkit.datasets.polish_context import outcomes
from testkit.datasets.splits import SPLITS, split_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", choices=SPLITS, help="print this split's disagreements")
    listed, counts = parser.parse_args().list, Counter[tuple[str, str, str]]()
    for each in outcomes(data_folder()):
        split = split_of(each.source)
        counts[split, each.role, each.kind] += 1
        counts[split, each.role, "labelled"] += bool(each.label)
        if split == listed and each.kind != "agree":
            print(each.line, each.role, each.kind, each.label or "-", each.translation, sep="\t")
    for split in SPLITS:
        for role in ("speaker", "addressee"):
            own = {kind: n for (*key, kind), n in sorted(counts.items()) if key == [split, role]}
            print(f"{split}, {role}: {own['agree'] / (sum(own.values()) - own['labelled']):.1%} agree; {own}")


if __name__ == "__main__":
    main()
