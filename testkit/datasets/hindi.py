"""English with its Hindi in both genders, by CoCoA-MT's translators and Tatoeba's contributors."""

from __future__ import annotations

import csv
import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

_PARTS = ("test", "test", "development", "training", "training")


class Pair(NamedTuple):
    source: str
    feminine: str
    masculine: str
    origin: str

    @property
    def part(self) -> str:
        """By a hash of the English, so that a turn's formal and informal translations stay together."""
        return _PARTS[hashlib.sha256(self.source.encode()).digest()[0] % len(_PARTS)]


def read_pairs(data: Path) -> list[Pair]:
    with gzip.open(data / "hindi/pairs.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        return [Pair(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
