"""Writes what is derived from a mined corpus: the summary, the tables and the report."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from sayso.files.writing import write_atomically
from sayso.report.rendering import render
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.names.mined import MinedCorpus
from sayso.workflows.names.review import check_labels, read_sheets
from sayso.workflows.names.tables import names_tables


def publish(path: Path) -> MinedCorpus:
    mined = MinedCorpus(path)
    with mined.folder.lock("report"):  # Shards may share a folder. The last to end sees every part.
        tables = names_tables(mined.summary)
        for table in tables:
            table.save(path / "tables")
        with write_atomically(path / "report.html") as file:
            file.write(render(__package__, "names.html", summary=mined.summary, tables=tables))
        mined.folder.write_json(path / "summary.json", mined.summary, indent=1)
    return mined


def merge(shards: Iterable[str | os.PathLike[str]], out: str | os.PathLike[str]) -> MinedCorpus:
    """Gather the folders of shards into `out`, which then equals the folder of a single run."""
    NamesFolder(Path(out)).merge_from(shards)
    return publish(Path(out))


def score_sheets(folder: str | os.PathLike[str], sheets: Iterable[str | os.PathLike[str]]) -> MinedCorpus:
    """Keep the answers of filled-in sheets with a mined corpus, and write its report again."""
    mined, labels = MinedCorpus(folder), read_sheets(sheets)
    check_labels(mined.folder, labels)
    mined.folder.save_labels(labels)
    return publish(mined.path)
