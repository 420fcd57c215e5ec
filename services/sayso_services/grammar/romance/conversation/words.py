"""The `[address]` table of a Romance language, and its other tables as the listener hears them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sayso_services.grammar.analysis.address import AddressWords, by_form
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.data.schema import Rows, Words
from sayso_services.grammar.data.wordlists import Table

_PERSONS = frozenset(person.value for person in Person)


class RomanceAddressWords(AddressWords):
    """The comments in `languages/es.toml` say what each key is."""

    welcomes: Rows
    plural_welcomes: Rows
    exclamations: Rows
    polite_pronouns: Words
    polite_plural_pronouns: Words
    also_she: Words
    object_pronouns: Rows
    object_verbs: Words
    person_verbs: Words
    idiom_verbs: Words
    for_any_gender: Words
    imperatives: dict[str, str]
    prohibition: str
    personal_perfects: Words
    takes_article: bool
    group_words: Rows
    together: Rows
    also_we: Words

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.group_readings, self.together_readings = (
            by_form(self.group_words, True),
            by_form(self.together, True),
        )
        self.welcome_readings = by_form(self.plural_welcomes, True) | by_form(self.welcomes, False)
        self.exclamation_readings = by_form(self.exclamations, False)
        self.before_name |= self.welcome_readings.keys()


def exchange_persons(data: Table, polite: Person | None, imperatives: Mapping[str, str]) -> Table:
    """A language's data with "I" and "you" exchanged. A plural that is `polite` becomes "I" too.

    `imperatives` are further forms of "you", with their lemmas.
    """
    persons = {"1s": "2s", "2s": "1s"} | ({polite.value: "1s"} if polite else {})
    heard: dict[str, Any] = _exchanged(data, persons)
    heard["words"] |= {"greetings": "", "stances": ""}  # "Encantado" is always the speaker's.
    heard["verbs"]["listener"] = Person.SPEAKER.value
    for form, lemma in imperatives.items():
        slots = heard["verbs"]["irregular"].setdefault(lemma, {})
        slots["1s"] = f"{slots.get('1s', '')} {form}"
    return heard


def _exchanged(value: Any, persons: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_exchanged(each, persons) for each in value]
    if not isinstance(value, Mapping):
        return value
    table: dict[str, Any] = {}
    for key, each in value.items():
        if isinstance(each, str) and key and _PERSONS.issuperset(key.split()):
            slot = " ".join(sorted({persons.get(person, person) for person in key.split()}))
            table[slot] = f"{table.get(slot, '')} {each}"
        else:
            table[key] = _exchanged(each, persons)
    return table
