"""fairseq's manifests for speech: tab-separated rows with no quoting, whose translation is `tgt_text`."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError
from sayso.files.text import read_lines, refuse_surrogates

TRANSLATION, SOURCE = "tgt_text", "src_text"


@dataclass(frozen=True)
class Manifest:
    path: Path
    columns: Sequence[str]

    @classmethod
    def among(cls, paths: Sequence[Path]) -> Manifest | None:
        """If the paths are one manifest."""
        is_table = len(paths) == 1 and paths[0].is_file() and ".tsv" in paths[0].name.lower()
        header = next((line.text for line in read_lines(paths[0], gzipped=True)), "") if is_table else ""
        columns = header.split("\t")
        return cls(paths[0], columns) if TRANSLATION in columns else None

    def rows(self) -> Iterator[dict[str, str]]:
        for line in itertools.islice(read_lines(self.path, gzipped=True), 1, None):
            refuse_surrogates(line.raw, place := f"{self.path}:{line.number}")
            if not line.text.strip():
                continue
            row = dict(zip(self.columns, cells := line.text.split("\t"), strict=False))
            if not len(cells) == len(row) == len(self.columns):
                raise InputError(
                    f"{place}: the row needs one cell for each column, and each column its own name"
                )
            yield row
