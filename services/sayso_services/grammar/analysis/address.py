"""The words with which a listener is addressed."""

from __future__ import annotations

from sayso_services.grammar.data.schema import Rows, Section, Words
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.lexicon import Reading, readings


class AddressWords(Section):
    """The `[address]` table, which a family of languages extends. `es.toml` says what each key is."""

    greetings: Words
    titles: Rows
    vocatives: Words
    dear: Words

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.title_readings = by_form(self.titles, False)
        self.before_name = self.greetings.union(self.dear, self.vocatives, self.title_readings)


def by_form(rows: Rows, plural: bool) -> dict[str, Reading]:
    return {form: reading for (form, _), reading in readings(rows, plural).items()}
