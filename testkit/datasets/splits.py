"""Sets a third of a data set aside, by a hash of the English."""

from __future__ import annotations

import csv
import gzip
import hashlib
from pathlib import Path

SPLITS = ("development", "held-out")


def split_of(source: str) -> str:
    return SPLITS[int.from_bytes(hashlib.sha256(source.encode()).digest()[:8], "big") % 3 == 0]


def read_table(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
