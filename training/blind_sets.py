"""Sets whole documents aside as the test and development sets, and writes them as batches to label.

python -m training.blind_sets
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from testkit.datasets import talks
from training.corpora import Line, read_lines
from training.labelling import BATCHES

_ROWS = {
    "es": {"tv": (1, 1), "wesnoth": (900, 1000), "wmt24-human": (250, 450), "talks": (200, 0)},
    "fr": {"film": (1200, 2800), "wesnoth": (700, 1000), "talks": (200, 0)},
    "it": {"wesnoth": (1200, 1100), "europarl": (200, 190), "talks": (300, 0)},
    "pt": {"wesnoth": (1200, 1400), "wmt24-chat-train": (600, 400)},
    "de": {
        "tv": (1, 1),
        "wesnoth": (1400, 1100),
        "wmt24-human": (400, 200),
        "wmt24-mt": (400, 200),
        "wmt21-ted": (491, 0),
        "talks": (600, 0),
    },
    "pl": {"wesnoth": (900, 1600)},
    "ru": {"wesnoth": (400, 900), "opensubs-voita": (500, 1100), "wmt24-social": (100, 50)},
}
"""The least number of rows that the test set and the development set take from each corpus."""


def write_batch(name: str, lines: Iterable[Line]) -> None:
    path = BATCHES / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = {line.key: line._asdict() for line in lines}
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows.values()), "utf-8")


def _take(documents: list[list[Line]], rows: int, end: int) -> Iterator[Line]:
    while documents and rows > 0:
        document = documents.pop(end)
        rows -= len(document)
        yield from document


def _seen(data: Path, language: str) -> set[str]:
    """Translations whose results were read while the rules were written."""
    harmed = (data / "dialogue/harm.tsv").read_text("utf-8").splitlines()
    rows = talks.read_rows(data, language) if language in talks.LANGUAGES else []
    return {line.split("\t")[2] for line in harmed} | {row.translation for row in rows if row.label}


def main() -> None:
    data = Path(os.environ["SAYSO_DATA"])
    for language, corpora in _ROWS.items():
        seen = _seen(data, language)
        lines = read_lines(data, "dialogue", language) + read_lines(data, "talks", language)
        test: list[Line] = []
        development: list[Line] = []
        for corpus, (test_rows, development_rows) in corpora.items():
            by_name: dict[str, list[Line]] = {}
            for line in lines:
                if line.corpus == corpus and line.translation not in seen:
                    by_name.setdefault(line.document, []).append(line)
            names = sorted(by_name, key=lambda name: hashlib.sha256(name.encode()).digest())
            documents = [by_name[name] for name in names]
            test += _take(documents, test_rows, 0)
            development += _take(documents, development_rows, -1)
        in_test = {line.key for line in test}
        write_batch(f"test/{language}", test)
        write_batch(f"development/{language}", (line for line in development if line.key not in in_test))


if __name__ == "__main__":
    main()
