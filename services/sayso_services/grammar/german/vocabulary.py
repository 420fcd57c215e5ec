"""The closed word classes of German, and its verbs."""

from __future__ import annotations

import re

from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Upos, Word, link_words
from sayso_services.grammar.analysis.vocabulary import BaseVocabulary
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.schema import ByPerson, Rows, Section, Words
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import Dictionary
from sayso_services.grammar.dictionaries.morphology import Forms

_WITH_ZU = re.compile(r"(?:^zu | (?:ab|an|auf|aus|ein|mit|nach|vor|zurück)zu)\w+n$")


def is_infinitive_with_zu(word: Word) -> bool:
    return bool(_WITH_ZU.search(f"{word.previous.form} {word.form}"))


class Verbs(Section):
    """The `[verbs]` table of `languages/de.toml`, whose comments say what each key is."""

    own_forms: ByPerson
    third_copulas: Words
    copulas: Words
    becoming: Words
    nonfinite_copulas: Words
    modals: Words
    object_control: Words
    intransitive: Words
    naming: Words
    taking_for: Words
    making: Words
    reflexive_with_als: Words

    def __init__(self, table: Table, dictionary: Dictionary) -> None:
        super().__init__(table)
        self._dictionary = dictionary
        self.auxiliaries = self.copulas.union(
            self.third_copulas, self.becoming, self.nonfinite_copulas, self.modals, self.own_forms
        )
        self.finite = frozenset(form for form in self.auxiliaries - self.nonfinite_copulas if form[-1] != "n")
        """Auxiliaries that can't be infinitives."""

    def lemma(self, word: Word) -> str | None:
        """The infinitive, if the word can be a verb here."""
        if word.upos is not Upos.AUX and (not word.is_content or word.is_capitalised):
            return None
        lemma = self._dictionary.lemma(word.form)
        is_verb = lemma is not None and lemma.islower() and lemma.endswith(("en", "rn", "ln", "sein", "tun"))
        return lemma if is_verb else word.form if word.upos is Upos.AUX else None


class GermanVocabulary(BaseVocabulary):
    """The `[words]` table of `languages/de.toml`, whose comments say what each class is."""

    objects: ByPerson
    genitives: Words
    accusative_prepositions: Words
    dative_prepositions: Words
    genitive_prepositions: Words
    comparatives: Words
    titles: Words
    ranks: Words
    surnames: Words
    relatives: Rows
    one_of: Rows

    def __init__(self, table: Table, verbs: Verbs) -> None:
        super().__init__(table)
        self.tag(Upos.ADP, "als", "wie")
        self.tag(Upos.AUX, *verbs.auxiliaries)
        tables = self.subjects, self.objects, self.possessives, verbs.own_forms
        persons = {word: person for table in tables for word, person in table.items()}
        self.personal = frozenset(word for word, person in persons.items() if person.referent)
        """A sentence without one of these is about nobody present."""
        self.first_person = frozenset(word for word, person in persons.items() if person is Person.SPEAKER)
        self._goals = tuple(self.goals)
        self.relative_forms = [Forms(*row.split()) for row in self.relatives]
        self.one_of_forms = [Forms(*row.split()) for row in self.one_of]

    def is_goal(self, word: Word) -> bool:
        """A compound is known by its last element: Lebensziel."""
        return word.is_content and word.form.endswith(self._goals)

    def read(self, sentence: Sentence) -> list[Word]:
        """The words of a sentence, with its adverbials marked."""
        words = link_words(sentence, self.tags)
        for word in reversed(words):
            is_adjective = (
                word.form == "lieber"
                and word.next.is_capitalised
                and word.previous.upos in (Upos.DET, Upos.PUNCT)
            )
            if not is_adjective and (end := word.past(self.adverbs)):
                word.begin_adverbial(end)
        return words
