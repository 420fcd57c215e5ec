"""Labels as they are committed: keyed by a hash of the row, and without its text."""

from __future__ import annotations

import csv
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

LABELS = Path(__file__).parent / "labels"
WORK = Path(__file__).parent.parent / "build/tagger"
"""What can be made again."""
ROLES = ("I", "YOU", "WE")


class Mark(NamedTuple):
    """A word that changes with someone's gender."""

    role: str
    """One of `ROLES`, with `?` after it if the change is arguable."""
    gender: str
    """As written: `m` or `f`."""
    start: int
    end: int
    kept: int
    """How many of its first characters the other gender's form keeps."""
    ending: str
    """What follows those in the other form."""

    @property
    def arguable(self) -> bool:
        return self.role.endswith("?")

    def changes(self, start: int, end: int, text: str) -> bool:
        """Whether a word is the one that changes: "un" in "un atleta", and "lo" in "ajudá-lo"."""
        stays = start > self.start + self.kept and self.ending.endswith(text[start : self.end])
        return self.start + self.kept <= end and self.start < end and start < self.end and not stays


def row_key(language: str, source: str, translation: str) -> str:
    return hashlib.sha256(f"{language}\t{source}\t{translation}".encode()).hexdigest()[:12]


def swap(text: str, marks: Iterable[Mark]) -> str:
    """The text with these words in the other gender."""
    for mark in sorted(marks, key=lambda mark: -mark.start):
        text = text[: mark.start + mark.kept] + mark.ending + text[mark.end :]
    return text


def read_marks(*paths: Path) -> dict[str, list[Mark]]:
    labels: dict[str, list[Mark]] = {}
    for path in paths:
        in_file: dict[str, list[Mark]] = {}
        with path.open(encoding="utf-8", newline="") as file:
            for key, *cells in list(csv.reader(file, delimiter="\t"))[1:]:
                marks = in_file.setdefault(key, [])
                if cells:
                    role, gender, start, end, kept, ending = cells
                    marks.append(Mark(role, gender, int(start), int(end), int(kept), ending))
        labels |= in_file
    return labels


def rule_marks(language: str) -> dict[str, list[Mark]]:
    """What an earlier Sayso's rules found in the training text. They found nothing in the other rows."""
    return read_marks(*LABELS.glob(f"rules/{language}.tsv"))


def write_marks(path: Path, labels: Mapping[str, list[Mark]]) -> None:
    """Write a line for each mark, and the key alone for a row that has none."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["row", *Mark._fields])
        for key, marks in labels.items():
            writer.writerows([[key, *mark] for mark in marks] or [[key]])
