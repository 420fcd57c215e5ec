"""The stored form of a mined corpus. docs/names.md describes the columns."""

from __future__ import annotations

import contextlib
import importlib.util
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sayso.errors import InputError, UnsupportedError
from sayso.files.parquet import write_parquet
from sayso.results.progress import Progress
from sayso.workflows.resumable import ResumableFolder

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_COLUMNS: dict[str, dict[str, Any]] = {
    "names": {
        "line": int,
        "name": str,
        "start": int,
        "entity": str,
        "feminine": list[str],
        "masculine": list[str],
    },
    "lines": {
        "line": int,
        "source": str,
        "translation": str,
        "dropped": str,
        "pronoun": bool,
        "title_copy": bool,
        "spacy_any": bool,
        "spacy_person": bool,
        "target_gendered": bool,
    },
}

Labels = dict[str, dict[int, bool]]
"""By sample of a review, the answer for each line."""


def require_duckdb() -> None:
    if not all(map(importlib.util.find_spec, ("duckdb", "pyarrow"))):
        raise UnsupportedError("this needs DuckDB and Parquet; install Sayso's [names] or [all] extra")


class NamesFolder(ResumableFolder):
    KIND = "mined corpus"
    FORMAT_VERSION = 1
    PART_FOLDERS = ("names", "lines")

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._line_counts: dict[Path, int] = {}

    def progress(self) -> Progress:
        import pyarrow.parquet

        for part in {*(self.path / "lines").glob("[0-9]*.parquet")} - self._line_counts.keys():
            self._line_counts[part] = pyarrow.parquet.read_metadata(part).num_rows
        return Progress("lines", sum(self._line_counts.values()), self.settings()["input_lines"])

    def is_done(self, part: int) -> bool:
        return self._part("lines", part).exists()

    def save(self, part: int, **tables: Iterable[Mapping[str, Any]]) -> None:
        for name in self.PART_FOLDERS:
            write_parquet(self._part(name, part), _COLUMNS[name], tables[name])

    def labels(self) -> Labels:
        path = self.path / "labels.json"
        stored = self.read_json(path) if path.exists() else {}
        return {name: {int(line): answer for line, answer in each.items()} for name, each in stored.items()}

    def save_labels(self, labels: Labels) -> None:
        """Each sample's answers replace those that it had."""
        with self.lock("labels"):
            self.write_json(self.path / "labels.json", self.labels() | labels)

    @contextlib.contextmanager
    def database(self) -> Iterator[DuckDBPyConnection]:
        """The parts that are done, as the tables `lines` and `names`."""
        require_duckdb()
        import duckdb
        import pyarrow.dataset

        parts = sorted(each.name for each in (self.path / "lines").glob("[0-9]*.parquet"))
        if not parts:
            raise InputError(f"{self.path} holds no mined lines yet; run `sayso names` first")
        with tempfile.TemporaryDirectory() as spill:
            options: dict[str, Any] = {"memory_limit": "1GB", "temp_directory": spill}
            try:
                with duckdb.connect(config=options) as database:
                    database.execute("SET enable_progress_bar = false")
                    for name in self.PART_FOLDERS:
                        files = [str(self.path / name / part) for part in parts]
                        database.register(name, pyarrow.dataset.dataset(files))
                    yield database
            except (pyarrow.ArrowException, duckdb.InvalidInputException, FileNotFoundError) as error:
                raise InputError(
                    f"{self.path} is damaged ({str(error).splitlines()[0]}); "
                    "mine the corpus again, into a new folder"
                ) from error

    def _part(self, table: str, part: int) -> Path:
        return self.path / table / f"{part:06}.parquet"
