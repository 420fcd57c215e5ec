"""The `[address]` table of a Romance language."""

from __future__ import annotations

from sayso_services.grammar.analysis.address import AddressWords, by_form
from sayso_services.grammar.data.schema import Rows
from sayso_services.grammar.data.wordlists import Table


class RomanceAddressWords(AddressWords):
    """The comments in `languages/es.toml` say what each key is."""

    welcomes: Rows
    plural_welcomes: Rows
    object_pronouns: Rows
    group_words: Rows
    together: Rows

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.group_readings = by_form(self.group_words, True)
        self.together_readings = by_form(self.together, True)
        self.welcome_readings = by_form(self.plural_welcomes, True) | by_form(self.welcomes, False)
        self.before_name |= self.welcome_readings.keys()
