"""Reads an adjective or a noun phrase that could describe a person."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from sayso.term import Gender
from sayso_services.grammar.lexicon import Lexicon, Reading
from sayso_services.grammar.romance.inflection import Member, PhraseInflector
from sayso_services.grammar.romance.line import Line

_MOST_MODIFIERS = 5


class Phrase(NamedTuple):
    members: list[Member]
    head: int
    reading: Reading
    """The head's."""
    determined: bool
    """It opens with an article or the like."""
    group: Phrase | None = None
    """The people that it picks one of: "las mejores" in "una de las mejores"."""

    @property
    def end(self) -> int:
        return self.members[-1][0] + 1

    @property
    def gender(self) -> Gender | None:
        return next((reading.gender for _, reading in self.members if reading.gender), None)


def agree(one: Gender | None, other: Gender | None) -> bool:
    return one is None or other is None or one is other


class PhraseReader:
    """`verbs` holds the indexes of the sentence's verbs."""

    def __init__(
        self, line: Line, lexicon: Lexicon, inflector: PhraseInflector, verbs: Container[int]
    ) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._lexicon, self._inflector, self._verbs = lexicon, inflector, verbs

    def word(self, index: int, plural: bool) -> Reading | None:
        """The reading of one word, unless it is a name or part of an idiom."""
        word = self._words[index]
        if (
            not word
            or word in self._vocabulary.function_words
            or self._vocabulary.idioms.length_at(self._words, index)
        ):
            return None
        reading = self._lexicon.read(word, plural)
        if reading and self._line.sentence.is_capitalised(index) and not self._is_title(index, reading):
            return None
        return reading

    def _is_title(self, index: int, reading: Reading) -> bool:
        """Whether a capitalised word is a title or a nationality ("Je suis Française"), and no name."""
        source = self._line.sentence.source
        return self._lexicon.is_listed(reading) and not (
            source and source.has_name(self._line.sentence.written(index))
        )

    def phrase(self, start: int, plural: bool) -> Phrase | None:
        article = self._inflector.article(self._words[start], plural)
        members: list[Member] = [(start, article)] if article else []
        index = start + len(members)
        for _ in range(_MOST_MODIFIERS):
            superlative = self._words[index] in self._vocabulary.superlatives
            index = self._past_prefix(self._line.past[index], members, plural)
            if modifier := self._modifier(index, plural, article is not None):
                members.append((index, modifier))
                index += 1
                continue
            reading = self.word(index, plural)
            if reading is None:
                return self._pronoun(start, article, plural) if article and len(members) == 1 else None
            if article and reading.is_guess and not superlative:
                return None
            if article and article.gender is Gender.FEMININE and reading.gender is Gender.MASCULINE:
                if not reading.noun:
                    return None
                reading = reading._replace(
                    forms=reading.forms.spelling(Gender.FEMININE, self._words[index]), gender=None
                )  # la médico
            phrase = Phrase([*members, (index, reading)], index, reading, article is not None)
            if article or reading.noun:
                self._add_adjectives(phrase, plural)
            return phrase
        return None

    def _past_prefix(self, index: int, members: list[Member], plural: bool) -> int:
        """Move to the last element of a compound: "ex-ministre", "auteur-compositeur"."""
        if not self._line.sentence.is_hyphen(index + 1) or not self._line.is_content(index + 2):
            return index
        if (first := self.word(index, plural)) and first.noun and self.word(index + 2, plural):
            members.append((index, first))
        return index + 2

    def _modifier(self, index: int, plural: bool, determined: bool) -> Reading | None:
        """The word at `index`, if it qualifies the word after it."""
        word, following = self._words[index], index + 1
        if word in self._vocabulary.degrees:
            reading = self.word(following, plural)
            return self._lexicon.read(word, plural) if reading and not reading.is_guess else None
        if not self._line.is_content(following) or (
            following in self._verbs and not self.word(following, plural)
        ):
            return None
        if shortened := self._inflector.shortened(word, plural):
            return shortened
        reading = self.word(index, plural)
        if reading is None or (
            self._line.sentence.is_capitalised(following) and not self.word(following, plural)
        ):
            return None
        if reading.lemma in self._vocabulary.prenominal:
            return reading
        if determined and not reading.noun:
            after = self.word(following, plural)
            return reading if after is None or after.noun else None
        return None

    def _pronoun(self, start: int, article: Reading, plural: bool) -> Phrase | None:
        """An article without a noun: "la que manda", "l'une des meilleures"."""
        words, vocabulary = self._words, self._vocabulary
        members = [(start, article)]
        if (one := self._inflector.article(words[start + 1], plural)) and words[
            start + 2
        ] in vocabulary.partitives:
            members.append((start + 1, one))
        head, reading = members[-1]
        link = words[head + 1]
        if link not in vocabulary.partitives and link not in vocabulary.relatives:
            return None
        if reading.lemma not in vocabulary.standalone:
            return None
        if link in vocabulary.partitives and not plural:
            group = self.phrase(head + 1, True) or self.phrase(head + 2, True)
            if group and agree(group.gender, reading.gender):
                return Phrase(members, head, reading, True, group)
            if (
                not group
                and self._line.is_content(head + 2 + (words[head + 2] in vocabulary.determiners))
                and reading.lemma not in vocabulary.demonstratives
            ):
                return None  # "una de esas personas" agrees with the noun.
        return Phrase(members, head, reading, True)

    def _add_adjectives(self, phrase: Phrase, plural: bool) -> None:
        """Extend a noun phrase over the adjectives that follow its head."""
        for _ in range(_MOST_MODIFIERS):
            index = self._line.past[phrase.end]
            reading = self.word(index, plural)
            if not reading or not agree(reading.gender, phrase.gender):
                return
            if index in self._verbs and not reading.participle:
                return
            if reading.is_guess and reading.gender and index > phrase.end:
                return
            phrase.members.append((index, reading))
