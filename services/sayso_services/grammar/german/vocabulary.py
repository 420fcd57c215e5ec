"""The closed word classes of German."""

from __future__ import annotations

from collections.abc import Iterable

from sayso_services.grammar.morphology import Forms
from sayso_services.grammar.person import by_person
from sayso_services.grammar.wordlists import Table, word_set


class Stems:
    """Verbs, listed by how their forms begin."""

    def __init__(self, data: Table, name: str) -> None:
        self._stems = tuple(word_set(data, name))

    def among(self, words: Iterable[str]) -> bool:
        return any(word.startswith(self._stems) for word in words)


class Vocabulary:
    """The `[words]` and `[verbs]` tables of `languages/de.toml`, whose comments say what each class is."""

    def __init__(self, words: Table, verbs: Table) -> None:
        self.subjects = by_person(words["subjects"]) | by_person(verbs["own_forms"])
        self.objects = by_person(words["objects"])
        self.owners = by_person(words["owners"])
        self.personal = frozenset(
            word
            for table in (self.subjects, self.objects, self.owners)
            for word in table
            if table[word].referent
        )
        """A sentence without one of these is about nobody present."""
        self.pronouns = word_set(words, "pronouns")
        self.determiners = word_set(words, "determiners")
        self.genitives = word_set(words, "genitives")
        self.prepositions = word_set(words, "prepositions")
        self.accusative_prepositions = word_set(words, "accusative_prepositions")
        self.coordinators = word_set(words, "coordinators")
        self.conjunctions = self.coordinators | word_set(words, "subordinators")
        self.adverbs = word_set(words, "adverbs")
        self.comparatives = word_set(words, "comparatives")
        self.titles = word_set(words, "titles")
        self.surnames = word_set(words, "surnames")
        self.goals = word_set(words, "goals")
        self.relatives = [Forms(*row.split()) for row in words["relatives"]]
        self.one_of = [Forms(*row.split()) for row in words["one_of"]]

        self.copulas = word_set(verbs, "copulas")
        self.third_copulas = word_set(verbs, "third_copulas")
        self.becoming = word_set(verbs, "becoming")
        self.nonfinite_copulas = word_set(verbs, "nonfinite_copulas")
        self.modals = word_set(verbs, "modals")
        self.verbs = self.copulas | self.becoming | self.nonfinite_copulas | self.modals
        self.object_control = Stems(verbs, "object_control")
        self.intransitive = Stems(verbs, "intransitive")
        self.naming = Stems(verbs, "naming")
        self.taking_for = Stems(verbs, "taking_for")
        self.making = Stems(verbs, "making")
        self.reflexive_with_als = Stems(verbs, "reflexive_with_als")

        self.function_words = self.verbs.union(
            self.pronouns, self.determiners, self.prepositions, self.conjunctions, self.adverbs
        )
