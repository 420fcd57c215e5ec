"""One corpus in one DuckDB file. docs/corpora.md describes the format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

import duckdb

from sayso.errors import InputError, UnsupportedError
from sayso_services.text.tokens import words

FORMAT_VERSION = 1

_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "1GB",
    "autoinstall_known_extensions": False,
}


def build(path: Path, batches: Iterable[Sequence[str]]) -> None:
    """Write a new index of the lines."""
    with duckdb.connect(path, config=_SETTINGS) as database:
        database.execute("CREATE TABLE lines (number BIGINT, text VARCHAR, words VARCHAR)")
        count = 0
        for batch in filter(None, batches):
            # One long string crosses into DuckDB far faster than a list of short ones.
            texts = "\n".join(line.replace("\n", " ") for line in batch)
            forms = "\n".join(" ".join(words(line)) for line in batch)
            database.execute(
                "INSERT INTO lines SELECT unnest(range($first, $first + $size)),"
                " unnest(string_split($texts, chr(10))), unnest(string_split($forms, chr(10)))",
                {"first": count + 1, "size": len(batch), "texts": texts, "forms": forms},
            )
            count += len(batch)
        database.execute("DELETE FROM lines WHERE words = ''")
        if database.execute("SELECT 1 FROM lines LIMIT 1").fetchone() is None:
            raise InputError("the corpus holds no words")
        database.execute(
            """
            CREATE TABLE words AS
            SELECT word, count(*) AS occurrences, count(*) FILTER (first_in_line) AS lines
            FROM (
                SELECT unnest(split) AS word,
                       list_position(split, word) = generate_subscripts(split, 1) AS first_in_line
                FROM (SELECT string_split(words, ' ') AS split FROM lines)
            )
            GROUP BY word ORDER BY word
            """
        )
        database.execute(
            "CREATE TABLE about AS SELECT ? AS format_version, (SELECT count(*) FROM lines) AS line_count,"
            " (SELECT sum(occurrences)::BIGINT FROM words) AS word_count",
            [FORMAT_VERSION],
        )


class Index:
    """An open index. It keeps reading the same file if another takes its place."""

    def __init__(self, path: Path) -> None:
        # Attached rather than opened, as DuckDB shares opened databases by path.
        self._database = duckdb.connect(config=_SETTINGS)
        quoted = str(path).replace("'", "''")
        try:
            self._database.execute(f"ATTACH '{quoted}' AS corpus (READ_ONLY, TYPE duckdb)")
            (version,) = self._row("SELECT format_version FROM corpus.about")
        except duckdb.Error as error:
            raise InputError(f"the index of {path.stem!r} is damaged; add the corpus again") from error
        if version > FORMAT_VERSION:
            raise UnsupportedError(f"{path.stem!r} was indexed by a newer Sayso; upgrade to read it")
        self.line_count, self.word_count = self._row("SELECT line_count, word_count FROM corpus.about")

    def count(self, form: str) -> tuple[int, int]:
        """How often a word or phrase occurs, and in how many lines."""
        phrase = words(form)
        if len(phrase) < 2:
            query = "SELECT sum(occurrences), sum(lines) FROM corpus.words WHERE word = $text"
            occurrences, lines = self._row(query, text="".join(phrase))
        else:
            occurrences, lines = self._row(
                """
                SELECT sum(len([i FOR i IN range(1, len(split) + 1) IF split[i : i + $last] = $phrase])),
                       count(*)
                FROM (SELECT string_split(words, ' ') AS split FROM corpus.lines
                      WHERE contains(' ' || words || ' ', $text))
                """,
                phrase=phrase,
                last=len(phrase) - 1,
                text=f" {' '.join(phrase)} ",
            )
        return occurrences or 0, lines or 0

    def _row(self, query: str, **parameters: object) -> tuple[int, ...]:
        with self._database.cursor() as cursor:
            return cursor.execute(query, parameters).fetchall()[0]
