"""A mined corpus, and its summary."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sayso.workflows.names.cleaning import FILTERS
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.names.review import SAMPLES, share_of_yes

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_MOST_NAMES = 50
_COUNTS = {
    "lines": "dropped IS NULL",
    "with_name": "title_copy",
    "with_pronoun": "pronoun",
    "with_both": "title_copy AND pronoun",
}
_PARSED_COUNTS = {
    "with_entity": "spacy_any",
    "with_person": "spacy_person",
    "target_gendered": "target_gendered",
    "target_gendered_without_pronoun": "target_gendered AND NOT pronoun",
    "target_gendered_with_pronoun": "target_gendered AND pronoun",
}
_BY_NAME = """
    SELECT name, count(*) AS lines, count(*) FILTER (entity = 'PERSON') AS as_person,
           sum(m)::BIGINT AS masculine, sum(f)::BIGINT AS feminine, sum(m) / nullif(sum(f), 0) AS ratio,
           min(line) FILTER (m > 0) AS masculine_example, min(line) FILTER (f > 0) AS feminine_example
    FROM (SELECT name, line, entity, len(masculine) AS m, len(feminine) AS f FROM names)
    GROUP BY name ORDER BY as_person DESC, lines DESC, name LIMIT ?
"""


class MinedCorpus:
    """The folder that `Client.names` writes."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.folder = NamesFolder(self.path)
        self.settings = self.folder.settings()

    def database(self) -> AbstractContextManager[DuckDBPyConnection]:
        """A DuckDB connection with the tables `lines` and `names`."""
        return self.folder.database()

    @cached_property
    def summary(self) -> dict[str, Any]:
        """As in `summary.json`. What needs a parse is None without one."""
        conditions = _COUNTS | (_PARSED_COUNTS if self.settings["parse"] else {})
        conditions |= {name: f"dropped = '{name}'" for name in FILTERS} | {"read": "true"}
        with self.database() as database:
            counted = ", ".join(f"count(*) FILTER ({condition})" for condition in conditions.values())
            (row,) = database.execute(f"SELECT {counted} FROM lines").fetchall()
            counts, names = dict(zip(conditions, row, strict=True)), self._commonest(database)
        labels = self.folder.labels()
        return {
            **{name: self.settings[name] for name in ("format_version", "language", "pipelines", "subtree")},
            "complete": counts["read"] == self.settings["input_lines"],
            "read": counts["read"],
            "dropped": {name: counts[name] for name in FILTERS},
            **{name: counts.get(name) for name in (*_COUNTS, *_PARSED_COUNTS)},
            "review": {name: asdict(share_of_yes(labels.get(name, {}))) for name in SAMPLES},
            "names": names,
        }

    def _commonest(self, database: DuckDBPyConnection) -> list[dict[str, Any]]:
        rows = database.execute(_BY_NAME, [_MOST_NAMES]).fetchall()
        names = [dict(zip((column for column, *_ in database.description), row, strict=True)) for row in rows]
        wanted = [name[f"{gender}_example"] for name in names for gender in ("masculine", "feminine")]
        examples = database.execute(
            """SELECT line, name, source, translation, masculine, feminine FROM lines JOIN names USING (line)
               WHERE line IN (SELECT unnest(?::BIGINT[]))""",
            [wanted],
        ).fetchall()
        shown = {(line, name): rest for line, name, *rest in examples}
        for name in names:
            name["as_person"] = name["as_person"] if self.settings["parse"] else None
            for place, gender in enumerate(("masculine", "feminine")):
                if line := name[f"{gender}_example"]:
                    source, translation, *words = shown[line, name["name"]]
                    example = {
                        "line": line,
                        "source": source,
                        "translation": translation,
                        "words": words[place],
                    }
                    name[f"{gender}_example"] = example
        return names
