"""What every benchmark needs: the real data, and a place outside the repository for results in progress."""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from testkit.datasets.hindi import read_pairs


def data_folder() -> Path:
    if "SAYSO_DATA" not in os.environ:
        sys.exit("Set SAYSO_DATA to the folder of real data; see docs/development.md.")
    return Path(os.environ["SAYSO_DATA"])


def cache_folder() -> Path:
    return platformdirs.user_cache_path("sayso-benchmarks", ensure_exists=True)


@dataclass(frozen=True)
class Clip:
    name: str
    path: Path
    text: str
    sentence_number: int


def arctic_clips(only_likely: bool = False) -> list[Clip]:
    """CMU ARCTIC's sentences, or those that are likely to get a gender, by both readers."""
    folder = data_folder() / "arctic"
    with (folder / "prompts.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Clip(f"{reader}/{row['id']}", folder / reader / f"{row['id']}.flac", row["text"], number)
        for number, row in enumerate(rows)
        for reader in ("slt", "bdl")
        if row["likely_gendered"] == "1" or not only_likely
    ]


def librispeech_clips() -> list[Clip]:
    folder = data_folder() / "librispeech"
    with (folder / "clips.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [Clip(row["id"], folder / f"{row['id']}.flac", row["text"].capitalize(), 0) for row in rows]


def tatoeba(language: str) -> list[tuple[str, str]]:
    """English and its translation."""
    if language == "hi":
        return [(pair.source, pair.masculine) for pair in read_pairs(data_folder())]
    with gzip.open(data_folder() / f"tatoeba/en-{language}.tsv.gz", "rt", encoding="utf-8") as lines:
        return [(source, text) for source, _, text in (line.rstrip("\n").partition("\t") for line in lines)]


class Journal:
    """Results by key, kept as they are computed, so that a benchmark resumes where it stopped."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name
        self._folder.mkdir(parents=True, exist_ok=True)

    def path(self, key: str, suffix: str) -> Path:
        return self._folder / f"{key.replace('/', '-')}{suffix}"

    def get(self, key: str, compute: Callable[[], Any]) -> Any:
        path = self.path(key, ".json")
        if not path.exists():
            draft = path.with_suffix(".part")
            draft.write_text(json.dumps(compute()), encoding="utf-8")
            draft.replace(path)
        return json.loads(path.read_bytes())


def run_named(description: str | None, *benchmarks: Callable[[], None]) -> None:
    """Run those that the command line names, or all of them."""
    known = {each.__name__: each for each in benchmarks}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", help=", ".join(known))
    for name in parser.parse_args().names or known:
        known[name]()
