"""Reads the parallel text that `SAYSO_DATA` names, in its order."""

from __future__ import annotations

import csv
import gzip
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from testkit.datasets import hindi
from training.marks import LABELS, read_marks, row_key

_ROWS_OF_A_PART = 150
"""Rows of talks that have no talk's number are divided into parts of about a talk's length."""
_LONGEST = 300
_MOST_ROWS = {"europarl": 5_000, "bible": 2_500, "novels": 12_000, "bcontrast": 2_000}
"""Of corpora that are far from dialogue, or that repeat themselves."""


class Line(NamedTuple):
    language: str
    corpus: str
    document: str
    source: str
    translation: str

    @property
    def key(self) -> str:
        return row_key(self.language, self.source, self.translation)


def read_lines(data: Path, folder: str, language: str) -> list[Line]:
    """The lines of `training`, `dialogue` or `talks`. There are no talks in some languages."""
    path = data / folder / f"en-{language}.tsv.gz"
    if folder == "talks" and not path.exists():
        return []
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            Line(
                language,
                row.get("corpus", "talks"),
                row.get("doc") or row.get("talk") or f"part {number // _ROWS_OF_A_PART}",
                row["source"],
                row["translation"],
            )
            for number, row in enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 2)
        ]


def training_lines(data: Path, language: str) -> list[Line]:
    """None that is too long, or that a test set or a development set has too."""
    if language == "hi":
        return _hindi_lines(data)
    taken, lines = Counter[str](), []
    blind = read_marks(*(LABELS / name / f"{language}.tsv" for name in ("test", "development")))
    for line in sorted(set(read_lines(data, "training", language)), key=lambda line: (line.key, line)):
        if max(len(line.translation), len(line.source)) <= _LONGEST:
            taken[line.corpus] += 1
            if (
                taken[line.corpus] <= _MOST_ROWS.get(line.corpus, taken[line.corpus])
                and line.key not in blind
            ):
                lines.append(line)
    return lines


def _hindi_lines(data: Path) -> list[Line]:
    """CoCoA's turns come from the pairs alone, since `training` has those that are held out too."""
    pairs = hindi.read_pairs(data)
    blind = {pair.source for pair in pairs if pair.part != "training"}
    lines = [line for line in read_lines(data, "training", "hi") if line.corpus != "cocoa-train"]
    lines += [Line("hi", "pairs", "", pair.source, pair.masculine) for pair in pairs]
    return [line for line in lines if line.source not in blind]
