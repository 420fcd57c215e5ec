"""Reads a German noun phrase that names a person."""

from __future__ import annotations

from typing import NamedTuple

from sayso_services.grammar.agreement import Part
from sayso_services.grammar.german.declension import Case, Declension
from sayso_services.grammar.lexicon import Reading, Table
from sayso_services.grammar.morphology import Forms
from sayso_services.grammar.sentence import Sentence

_MOST_MODIFIERS = 8


class Vocabulary:
    """The closed word classes that `languages/de.toml` lists."""

    def __init__(self, data: Table) -> None:
        def listed(name: str) -> frozenset[str]:
            return frozenset(data[name].split())

        self.prepositions = listed("prepositions")
        self.determiners = listed("determiners")
        self.pronouns = listed("pronouns")
        self.coordinators = listed("coordinators")
        self.subordinators = listed("subordinators")
        self.adverbs = listed("adverbs")
        self.titles = listed("titles")
        self.goals = listed("goals")
        self.relatives = [Forms(*row.split()) for row in data["relatives"]]
        self.one_of = [Forms(*row.split()) for row in data["one_of"]]
        self.function_words = self.prepositions | self.pronouns | self.coordinators | self.subordinators


class Phrase(NamedTuple):
    parts: tuple[Part, ...]
    head: int
    noun: Reading | None
    """None if the head is an adjective or a pronoun."""
    determined: bool


class PhraseReader:
    def __init__(self, sentence: Sentence, declension: Declension, vocabulary: Vocabulary) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._declension, self._vocabulary = declension, vocabulary
        self.cased = any(map(sentence.is_capitalised, range(len(sentence))))
        """Capitals tell this sentence's nouns from its other words."""

    def phrase(self, start: int, case: Case) -> Phrase | None:
        """The phrase at `start`, if all of its words are in that case and in one gender."""
        words, declension = self._words, self._declension
        if pronoun := self._pronoun(start, case):
            return pronoun
        determiner = declension.determiner(words[start], case)
        endings = determiner[1] if determiner else declension.bare_endings[case]
        parts = [Part.at(start, determiner[0])] if determiner else []
        index = start + len(parts)
        for _ in range(_MOST_MODIFIERS):
            while self._sentence.is_hyphen(index + 1) and index - start < _MOST_MODIFIERS:  # Ex-Soldat
                index += 2
            word, capital = words[index], self._sentence.is_capitalised(index)
            if not word or word in self._vocabulary.function_words - self._vocabulary.coordinators:
                return None
            if (capital or not self.cased or index == 0) and (
                head := self._head(index, case, endings, bool(parts))
            ):
                return self._agreeing([*parts, Part.at(index, head[0])], head[1], determiner is not None)
            if forms := declension.adjective(word, endings):
                if capital and not self._sentence.is_capitalised(index + 1):
                    return None
                parts.append(Part.at(index, forms))
            elif not parts or (capital and not word.endswith("er")) or word in self._vocabulary.determiners:
                return None  # What may still stand here is an adverb, or a place: ein Berliner Arzt.
            elif not self.cased and word not in self._vocabulary.adverbs:
                return None
            elif word in (*self._vocabulary.coordinators, ",") and not declension.adjective(
                words[index + 1], endings
            ):
                return None
            index += 1
        return None

    def _head(
        self, index: int, case: Case, endings: Forms, modified: bool
    ) -> tuple[Forms, Reading | None] | None:
        word, following = self._words[index], self._words[index + 1]
        if self._sentence.is_capitalised(index + 1) or not self.cased:
            if self._declension.noun(following, case, endings):
                return None  # ein Schweizer Lehrer
        listed = self._declension.adjectival_noun(word, endings, listed_only=True)
        if not listed and (noun := self._declension.noun(word, case, endings)):
            source = self._sentence.source
            is_name = (
                not modified
                and noun.lemma in self._declension.surnames
                and (not source or source.has_name(self._sentence.written(index)))
            )
            return None if is_name else (noun.forms, noun)
        if self.cased and self._sentence.is_capitalised(index + 1):
            return None
        if not self.cased and following.isalpha() and not self._is_closed_class(following):
            return None
        forms = listed or (
            self._declension.adjectival_noun(word, endings, listed_only=False) if modified else None
        )
        return (forms, None) if forms else None

    def _is_closed_class(self, word: str) -> bool:
        return (
            word in self._vocabulary.function_words
            or word in self._vocabulary.adverbs
            or word in self._vocabulary.determiners
            or word in ("sein", "werden", "bin", "war", "gewesen")
        )

    def _pronoun(self, start: int, case: Case) -> Phrase | None:
        """ "diejenige", and "einer" or "die" with no noun: "einer von euch", "die, die"."""
        word, following = self._words[start : start + 2]
        if case is not Case.NOMINATIVE:
            return None
        rows = self._vocabulary.one_of if following in ("von", "der", "dieser", "davon", "unter") else []
        determiner = self._declension.determiner(word, case)
        if determiner and (
            word.endswith("jenige") or (following == "," and word in self._vocabulary.relatives[0])
        ):
            rows = [determiner[0]]
        forms = next((forms for forms in rows if word in forms), None)
        if forms and following in ("der", "dieser") and not self._names_people(start + 2):
            return None
        return Phrase((Part.at(start, forms),), start, None, True) if forms else None

    def _names_people(self, start: int) -> bool:
        """Whether a genitive plural leaves "einer" free to agree: "der Besten" does, "der Personen" doesn't."""
        for index in range(start, start + 3):
            if self._sentence.is_capitalised(index) or not self._words[index + 1].isalpha():
                word, endings = self._words[index], self._declension.bare_endings[Case.ACCUSATIVE]
                return bool(
                    self._declension.adjectival_noun(word, endings, listed_only=False)
                    or self._declension.noun(word, Case.ACCUSATIVE, endings)
                )
        return False

    def _agreeing(self, parts: list[Part], noun: Reading | None, determined: bool) -> Phrase | None:
        """In "der Lehrerin" the words fit no one gender: it is a dative or a genitive."""
        if not any(
            all(part.forms[gender] == self._words[part.first] for part in parts) for gender in range(3)
        ):
            return None
        return Phrase(tuple(parts), parts[-1].first, noun, determined)

    def relative(self, phrase: Phrase) -> Part | None:
        """The relative pronoun after a phrase: "der Einzige, der…"."""
        words, index = self._words, phrase.head + 1
        for _ in range(3):  # Past a verb or an adverb: der Einzige sein, der…
            if words[index].isalpha() and not self._sentence.is_capitalised(index):
                index += 1
        index += 1
        if words[index - 1] != ",":
            return None
        governed = words[index] in self._vocabulary.prepositions
        index += governed
        if self._sentence.is_capitalised(index + 1) and len(self._sentence) - index < 3:
            return None
        genders = [n for n in range(3) if all(part.forms[n] == words[part.first] for part in phrase.parts)]
        rows = [forms for forms in self._vocabulary.relatives if forms[genders[0]] == words[index]]
        if not rows:
            return None
        is_object = governed or words[index + 1] in ("ich", "du", "er", "wir", "man", "jeder", "niemand")
        return Part.at(index, rows[-1] if is_object else rows[0])
