"""The `[words]` and `[verbs]` tables. The comments in `languages/pl.toml` say what each key is."""

from __future__ import annotations

from typing import NamedTuple

from sayso_services.grammar.analysis.syntax import Upos
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.schema import ByPerson, Rows, Section, Words
from sayso_services.grammar.data.wordlists import Expressions, Table
from sayso_services.grammar.slavic.cells import ANY, CASES, FEMININE, MASCULINE, PLURAL, SINGULAR, Cells


class Pronoun(NamedTuple):
    case: Cells
    feminine: str
    masculine: str


def _cases(names: str) -> list[Cells]:
    return [CASES[name] for name in names.split()]


class SlavicVocabulary(Section):
    required = ("pronouns", "prepositions")
    pronouns: Table
    third_persons: Table
    reflexives: dict[str, str]
    other_pronouns: dict[str, str]
    person_markers: ByPerson
    prepositions: dict[str, str]
    coordinators: Words
    subordinators: Words
    comparisons: Words
    negation: str
    copula: str
    conjunction: str
    adverbs: Expressions
    determiners: Words
    possessives: ByPerson
    never_predicates: Words
    relative: str
    who: Words
    selves: Words
    everyone: Words
    alone: Words
    purposes: Words
    one: str
    partitive: str
    too: str
    both: Rows
    times: Words
    moods: Words
    greetings: Words
    thanks: Words
    reworded: Words
    married: Rows
    numerals: Words
    as_markers: Words
    judged_as: Words
    polite: Words
    polite_possessive: str
    adjectives_follow: bool
    zero_copula: bool

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.governed = {
            word: _cases(cases) for cases, words in self.prepositions.items() for word in words.split()
        }
        """Each preposition's cases, the likeliest first."""
        self.governed |= {word: [ANY] for word in self.as_markers}
        self.personal: dict[str, tuple[Person | None, Cells]] = {}
        """Each pronoun's person and cells. A reflexive has no person of its own."""
        for name, forms in self.pronouns.items():
            person = Person(name)
            self._add(forms, person, PLURAL if person.plural else SINGULAR)
        self._add(self.reflexives, None, ANY)
        self._add(self.other_pronouns, Person.OTHER, ANY)
        self.he_and_she = [
            Pronoun(CASES[case], *row.split()) for case, rows in self.third_persons.items() for row in rows
        ]
        for case, feminine, masculine in self.he_and_she:
            self._note(feminine, Person.OTHER, case & SINGULAR & FEMININE)
            self._note(masculine, Person.OTHER, case & SINGULAR & MASCULINE)
        self.gendered_pronouns = frozenset(form for _, *forms in self.he_and_she for form in forms)
        self.tags = dict.fromkeys(self.person_markers, Upos.PART) | dict.fromkeys(self.governed, Upos.ADP)
        self.tags |= dict.fromkeys(self.personal, Upos.PRON)
        self.tags |= dict.fromkeys(self.subordinators, Upos.SCONJ) | dict.fromkeys(
            self.coordinators, Upos.CCONJ
        )
        self.persons = {
            form: person for form, (person, _) in self.personal.items() if person and person.referent
        }
        self.persons |= self.person_markers
        self.never_after_noun = self.selves | self.determiners | self.moods | {self.relative}
        self.never_modified = self.polite | self.times
        """Nouns that an adjective after them does not describe."""

    def _add(self, forms: Table, person: Person | None, number: Cells) -> None:
        for case, words in forms.items():
            for word in words.split():
                self._note(word, person, CASES[case] & number)

    def _note(self, word: str, person: Person | None, cells: Cells) -> None:
        self.personal[word] = person, cells | self.personal.get(word, (None, 0))[1]


class SlavicVerbs(Section):
    linking: Words
    roles: Words
    depictives: Words
    judgements: Words
    object_control: Words
    dative: Words
    genitive: Words
