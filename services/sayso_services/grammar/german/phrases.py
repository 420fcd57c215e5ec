"""Reads a German noun phrase that names a person."""

from __future__ import annotations

from typing import NamedTuple

from sayso_services.grammar.agreement import Part
from sayso_services.grammar.german.declension import Case, Declension
from sayso_services.grammar.german.vocabulary import Vocabulary
from sayso_services.grammar.lexicon import Reading
from sayso_services.grammar.morphology import Forms
from sayso_services.grammar.sentence import Sentence

_LONGEST_PHRASE = 8
_LONGEST_TAIL = 3
"""Words between a noun and its relative clause: "der Einzige hier gewesen, der…"."""


class Phrase(NamedTuple):
    parts: tuple[Part, ...]
    """The last is the head."""
    noun: Reading | None = None
    """None if the head is an adjective or a pronoun."""
    determined: bool = True

    @property
    def head(self) -> int:
        return self.parts[-1].first


class PhraseReader:
    def __init__(self, sentence: Sentence, declension: Declension, vocabulary: Vocabulary) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._declension, self._vocabulary = declension, vocabulary
        written = sentence.text[sentence.tokens[0].start : sentence.tokens[-1].end]
        self._cased = not written.isupper() and not written.islower()

    def is_noun(self, index: int) -> bool:
        """Capitals tell nouns. In a text without any, every word of an open class may be one."""
        if self._cased:
            return self._sentence.is_capitalised(index)
        return self._words[index].isalpha() and self._words[index] not in self._vocabulary.function_words

    def phrase(self, start: int, case: Case) -> Phrase | None:
        """The phrase at `start`, if all of its words are in that case and in one gender."""
        if case is Case.NOMINATIVE and (pronoun := self._pronoun(start)):
            return pronoun
        determiner = self._declension.determiner(self._words[start], case)
        endings = determiner.endings if determiner else self._declension.bare_endings[case]
        parts = [Part.at(start, determiner.forms)] if determiner else []
        for index in range(start + len(parts), min(start + _LONGEST_PHRASE, len(self._sentence))):
            word = self._words[index]
            if self._sentence.is_hyphen(index) or self._sentence.is_hyphen(index + 1):  # Ex-Soldat
                continue
            if word in self._vocabulary.function_words or not word[0].isalnum():
                joins = word in (",", "und", "aber") and len(parts) > bool(determiner)
                if parts and (word in self._vocabulary.adverbs or joins):
                    continue
                return None
            if head := self._head(index, case, endings, bool(parts)):
                phrase = Phrase((*parts, Part.at(index, head[0])), head[1], determiner is not None)
                return phrase if self.genders(phrase) else None  # "der Lehrerin" is a dative or a genitive.
            if self._sentence.is_capitalised(index):
                is_place = word.endswith("er") and self._sentence.is_capitalised(index + 1)
                if not is_place:  # ein Berliner Arzt
                    return None
            elif forms := self._declension.adjective(word, endings, trusted=self._cased and bool(parts)):
                parts.append(Part.at(index, forms))
            elif not parts or not self._cased:  # Inside a phrase, it is an adverb: ein besonders guter Arzt.
                return None
        return None

    def _head(
        self, index: int, case: Case, endings: Forms, modified: bool
    ) -> tuple[Forms, Reading | None] | None:
        word, declension = self._words[index], self._declension
        if not self.is_noun(index) and index > 0:
            return None
        if self.is_noun(index + 1) and declension.noun(self._words[index + 1], case, endings):
            return None  # ein Schweizer Lehrer
        if forms := declension.adjectival_noun(word, endings, modified):
            return None if self.is_noun(index + 1) else (forms, None)
        if not (noun := declension.noun(word, case, endings)):
            return None
        is_surname = noun.lemma in self._vocabulary.surnames and word == noun.lemma and not modified
        if is_surname and (self._sentence.source is None or self._sentence.is_name(index)):
            return None
        return noun.forms, noun

    def genders(self, phrase: Phrase) -> list[int]:
        """The columns of `Forms` that all the words are in."""
        return [n for n in range(3) if all(part.forms[n] == self._words[part.first] for part in phrase.parts)]

    def _pronoun(self, start: int) -> Phrase | None:
        """A determiner with no noun: "diejenige", "die, die", "einer von euch"."""
        word, following = self._words[start : start + 2]
        determiner = self._declension.determiner(word, Case.NOMINATIVE)
        has_relative = following == "," and word in self._vocabulary.relatives[0]
        if determiner and (has_relative or word.endswith("jenige")):
            return Phrase((Part.at(start, determiner.forms),))
        is_group = following in self._vocabulary.genitives and word.startswith(("ein", "kein"))
        if following in ("von", "davon") or (is_group and self._names_people(start + 2)):
            for forms in self._vocabulary.one_of:
                if word in forms:
                    return Phrase((Part.at(start, forms),))
        return None

    def _names_people(self, start: int) -> bool:
        """Whether a genitive plural leaves "einer" free to agree: "der Besten", but not "der Personen"."""
        declension, endings = self._declension, self._declension.bare_endings[Case.ACCUSATIVE]
        index = start
        while (
            index < start + 2
            and not self._sentence.is_capitalised(index)
            and self._words[index + 1].isalpha()
        ):
            index += 1
        word = self._words[index]
        singulars = (word, word.removesuffix("e"))
        is_noun = any(declension.noun(singular, Case.ACCUSATIVE, endings) for singular in singulars)
        return is_noun or declension.adjectival_noun(word, endings, True) is not None

    def relative(self, phrase: Phrase) -> Part | None:
        """The relative pronoun that refers to a phrase: "der Einzige, der…"."""
        comma = phrase.head + 1
        while comma <= phrase.head + _LONGEST_TAIL and self._words[comma] in self._vocabulary.function_words:
            comma += 1
        return self.relative_after(comma, self.genders(phrase))

    def relative_after(self, comma: int, genders: list[int]) -> Part | None:
        words = self._words
        if words[comma] != ",":
            return None
        governed = words[comma + 1] in self._vocabulary.prepositions
        index = comma + 1 + governed
        if self._opens_main_clause(index):
            return None
        rows = [row for row in self._vocabulary.relatives if any(row[n] == words[index] for n in genders)]
        return Part.at(index, rows[-1 if governed or self._is_object(index) else 0]) if rows else None

    def _is_object(self, pronoun: int) -> bool:
        """Whether "die" is accusative: another subject follows it, and not with a copula ("die ich war")."""
        subject, *rest = self._words[pronoun + 1 : pronoun + 2 + _LONGEST_TAIL]
        has_subject = subject in self._vocabulary.subjects and subject not in ("es", "sie")
        is_copular = any(word in self._vocabulary.copulas or word in ("sein", "ist") for word in rest)
        return has_subject and not is_copular

    def _opens_main_clause(self, index: int) -> bool:
        """Whether "der" is an article: a noun follows, and then a verb that does not end the clause."""
        noun, verb, after = index + 1, self._words[index + 2], self._words[index + 3]
        is_verb = verb in self._vocabulary.verbs or verb in self._vocabulary.subjects
        return self._sentence.is_capitalised(noun) and is_verb and after.isalpha()
