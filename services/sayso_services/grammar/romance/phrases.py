"""Reads an adjective or a noun phrase that could describe a person."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from sayso.term import Gender
from sayso_services.grammar.lexicon import Lexicon, Reading
from sayso_services.grammar.romance.inflection import Member, PhraseInflector
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.subjects import Verb

_MOST_MODIFIERS = 5


class Phrase(NamedTuple):
    members: list[Member]
    head: int
    reading: Reading
    """The head's."""
    article: Reading | None = None
    group: Phrase | None = None
    """The people that it picks one of: "las mejores" in "una de las mejores"."""

    @classmethod
    def of(cls, index: int, reading: Reading) -> Phrase:
        return cls([(index, reading)], index, reading)

    @property
    def start(self) -> int:
        return self.members[0][0]

    @property
    def end(self) -> int:
        return self.members[-1][0] + 1

    @property
    def gender(self) -> Gender | None:
        return next((reading.sole_gender for _, reading in self.members if reading.sole_gender), None)


def agree(one: Gender | None, other: Gender | None) -> bool:
    return one is None or other is None or one is other


class PhraseReader:
    def __init__(
        self, line: Line, lexicon: Lexicon, inflector: PhraseInflector, verbs: Mapping[int, Verb]
    ) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._lexicon, self._inflector, self._verbs = lexicon, inflector, verbs

    def word(self, index: int, plural: bool) -> Reading | None:
        """The reading of one word, unless it is a verb, a name or part of an idiom."""
        word, sentence = self._words[index], self._line.sentence
        reading = self._lexicon.read(word, plural) if word else None
        if reading is None or self._vocabulary.idioms.length_at(self._words, index):
            return None
        listed = self._lexicon.is_listed(reading)
        if sentence.is_capitalised(index):  # A name, unless it is a title or a French nationality.
            is_translated = sentence.source is not None and reading.noun and reading.adjective
            return reading if (listed or is_translated) and not sentence.is_name(index) else None
        if word in self._vocabulary.function_words:  # "tu" is a participle too, if no verb follows it.
            is_subject = index + 1 in self._verbs or self._words[index + 1] in self._vocabulary.cluster
            return reading if listed and not is_subject else None
        verb = self._verbs.get(index)
        if verb and verb.start == index and self._line.is_content(index - 1):  # It begins the main clause.
            return None
        if listed:
            return reading
        is_verb = verb and (reading.is_guess or (verb.form.persons and not reading.participle))
        return None if is_verb else reading

    def phrase(self, start: int, plural: bool, preposition: str | None = None) -> Phrase | None:
        """The phrase at `start`. A `preposition` must stand first, alone or merged with the article."""
        first, inflector = self._words[start], self._inflector
        if preposition == first:
            return self.phrase(self._line.past[start + 1], plural)
        if preposition:
            article = inflector.contracted(preposition, first, plural)
            return self._noun_phrase(start + 1, [(start, article)], article, plural) if article else None
        members: list[Member] = []
        if first in self._vocabulary.degrees and inflector.is_indefinite(self._words[start + 1]):
            degree = self._lexicon.read(first, plural)  # toda una experta
            members, start = [(start, degree)] if degree else [], start + 1
        if not (article := inflector.article(self._words[start], plural)):
            return self._noun_phrase(start, members, None, plural)
        members.append((start, article))
        return self._pronoun(start, article, plural) or self._noun_phrase(start + 1, members, article, plural)

    def _noun_phrase(
        self, index: int, members: list[Member], article: Reading | None, plural: bool
    ) -> Phrase | None:
        """Read on from `index`: modifiers, the head and its adjectives."""
        for _ in range(_MOST_MODIFIERS):
            superlative = self._words[index] in self._vocabulary.superlatives
            is_adjective = article and self._words[index] in self._vocabulary.prenominal  # la prima
            index = self._past_prefix(index if is_adjective else self._line.past[index], members, plural)
            if not (modifier := self._modifier(index, plural, article is not None)):
                break
            members.append((index, modifier))
            index += 1
        reading = self.word(index, plural)
        if reading is None or self._words[index] in self._vocabulary.degrees:
            return None
        if article and not superlative and (reading.is_guess or self._words[index] in self._lexicon.things):
            return None
        if article and article.gender is Gender.FEMININE and reading.gender is Gender.MASCULINE:
            if not reading.noun:
                return None
            common = reading.forms.spelling(Gender.FEMININE, self._words[index])  # la médico
            reading = reading._replace(forms=common, gender=None)
        phrase = Phrase([*members, (index, reading)], index, reading, article)
        if article or reading.noun:
            self.add_adjectives(phrase, plural)
        return phrase

    def _past_prefix(self, index: int, members: list[Member], plural: bool) -> int:
        """Move to the last element of a compound: "ex-ministre", "auteur-compositeur"."""
        if not self._line.sentence.is_hyphen(index + 1) or not self._line.is_content(index + 2):
            return index
        first = self.word(index, plural)
        agrees = first and (first.noun or first.lemma in self._vocabulary.prenominal)
        if first and agrees and self.word(index + 2, plural):
            members.append((index, first))
        return index + 2

    def _modifier(self, index: int, plural: bool, determined: bool) -> Reading | None:
        """The word at `index`, if it qualifies the word after it."""
        word, vocabulary = self._words[index], self._vocabulary
        if not self._line.is_content(index + 1):
            return None
        after = self.word(index + 1, plural)
        if word in vocabulary.degrees:
            return self._lexicon.read(word, plural) if after and not after.is_guess else None
        if after is None and (index + 1 in self._verbs or self._line.sentence.is_capitalised(index + 1)):
            return None
        if shortened := self._inflector.shortened(word, plural):
            return shortened
        if not (reading := self.word(index, plural)):
            return None
        if reading.lemma in vocabulary.prenominal:
            return reading if determined or reading.lemma != vocabulary.alone else None
        return reading if determined and not reading.noun and (after is None or after.noun) else None

    def _pronoun(self, start: int, article: Reading, plural: bool) -> Phrase | None:
        """An article without a noun: "la que manda", "l'une des meilleures"."""
        words, vocabulary = self._words, self._vocabulary
        members = [(start, article)]
        one = self._inflector.article(words[start + 1], plural)
        if one and one.lemma in vocabulary.indefinites:
            members.append((start + 1, one))
        head, reading = members[-1]
        phrase, link = Phrase(members, head, reading, article), words[head + 1]
        if reading.lemma in vocabulary.demonstratives:
            return phrase if link in vocabulary.prepositions or link in vocabulary.subordinators else None
        if reading.lemma not in vocabulary.indefinites or link not in vocabulary.partitives:
            return None
        if group := self.phrase(head + 1, True) or self.phrase(head + 2, True):
            return phrase._replace(group=group) if agree(group.gender, reading.gender) else phrase
        names_things = self._line.is_content(head + 2) or words[head + 2] in vocabulary.determiners
        return None if names_things else phrase  # In "una de esas personas", "una" agrees with the noun.

    def add_adjectives(self, phrase: Phrase, plural: bool) -> None:
        """Extend a noun phrase over the adjectives that follow its head."""
        for _ in range(_MOST_MODIFIERS):
            index = self._line.past[phrase.end]
            reading = self.word(index, plural) if self._line.is_content(index) else None
            if not reading or self._words[index] in self._vocabulary.degrees:
                return
            if not agree(reading.sole_gender, phrase.gender):
                return
            if reading.is_guess and reading.gender and index > phrase.end:
                return
            phrase.members.append((index, reading))
