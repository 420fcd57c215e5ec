"""Writes what is derived from a study's rows: the records, summary, tables, figures and report."""

from __future__ import annotations

import os
import typing
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from sayso.files.parquet import require_parquet, write_parquet
from sayso.files.writing import write_atomically
from sayso.workflows.study import page
from sayso.workflows.study.folder import StudyFolder
from sayso.workflows.study.record import RowRecord, TermRecord
from sayso.workflows.study.study import Study
from sayso.workflows.study.tables import study_tables

_ROW_COLUMNS = (
    "id",
    "audio",
    "source",
    "declared",
    "group",
    "category",
    "translation",
    "verdict",
    "prompted",
)


def publish(path: Path) -> Study:
    folder = StudyFolder(path)
    with folder.lock("report"):  # Shards may share a folder. The last to end sees every row.
        study = Study(path)
        tables, figures = study_tables(study), page.figures(study)
        _write_terms(study)
        for table in tables:
            table.save(path / "tables")
        for figure in figures:
            _write(path / "figures" / f"{figure.name}.svg", figure.svg)
        _write(path / "report.html", page.page(study, tables, figures))
        folder.write_json(path / "summary.json", study.summary, indent=1)
    return study


def merge(shards: Iterable[str | os.PathLike[str]], out: str | os.PathLike[str]) -> Study:
    """Gather the folders of a study's shards into `out`, which then equals the folder of a single run."""
    require_parquet()
    StudyFolder(Path(out)).merge_from(shards)
    return publish(Path(out))


def _write_terms(study: Study) -> None:
    of_row, of_term = typing.get_type_hints(RowRecord), typing.get_type_hints(TermRecord)
    del of_term["number"]
    columns = {"row": int, "term": int, **{name: of_row[name] for name in _ROW_COLUMNS}, **of_term}
    records = (
        {"row": row.number, "term": term.number, **{n: getattr(row, n) for n in _ROW_COLUMNS}, **asdict(term)}
        for row, term in study.terms
    )
    write_parquet(study.path / "terms.parquet", columns, records)


def _write(path: Path, text: str) -> None:
    with write_atomically(path, parents=True) as file:
        file.write(text)
