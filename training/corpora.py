"""Reads the parallel text that `SAYSO_DATA` names, in its order."""

from __future__ import annotations

import csv
import gzip
from pathlib import Path
from typing import NamedTuple

from training.marks import row_key

_ROWS_OF_A_PART = 150
"""Rows of talks that have no talk's number are divided into parts of about a talk's length."""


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
