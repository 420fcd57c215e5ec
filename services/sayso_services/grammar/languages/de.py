"""German: only nouns for people, with their articles, adjectives and relative pronouns, mark a gender."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from sayso_services.grammar.agreement import Agreement
from sayso_services.grammar.german.clauses import Clauses
from sayso_services.grammar.german.constructions import Constructions
from sayso_services.grammar.german.declension import Case, Declension
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.third_persons import ThirdPersons
from sayso_services.grammar.german.vocabulary import Vocabulary
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.sentence import Sentence
from sayso_services.grammar.wordlists import Table

_OTHER_SIGNS = re.compile(r"(?<=\w)[:_/·](?=\w)")


class German(Grammar):
    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self._declension = Declension(data["declension"], self.lexicon, self.frequencies)
        self._vocabulary = Vocabulary(data["words"], data["verbs"])

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        if self._vocabulary.personal.isdisjoint(sentence.words):
            return
        reader = PhraseReader(sentence, self._declension, self._vocabulary)
        clauses = Clauses(sentence, self._vocabulary, reader).read()
        done = -1
        for phrase, person in Constructions(sentence, self._vocabulary, reader).find(clauses):
            is_stated = phrase.noun and self.is_speakers_choice(phrase.noun, sentence)
            if is_stated or phrase.parts[0].first <= done:
                continue
            relative = reader.relative(phrase)
            for parts in (phrase.parts, (relative,)) if relative else (phrase.parts,):
                done = parts[-1].last
                if person.referent and any(part.forms.varies for part in parts):
                    yield Agreement(parts, done, person.referent)

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        reader = PhraseReader(sentence, self._declension, self._vocabulary)
        third = ThirdPersons(sentence, self._vocabulary, self.people, self.lexicon, reader, names)
        clauses = Clauses(sentence, self._vocabulary, reader).read()
        return [mention for clause in clauses for mention in third.read(clause)]

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        determiner = self._declension.determiner(feminine, Case.NOMINATIVE)
        endings = self._declension.bare_endings[Case.NOMINATIVE]
        for forms in (determiner and determiner.forms, self._declension.adjective(feminine, endings, True)):
            if forms and forms.masculine == masculine:
                return forms.neutral
        return super().neutral_of(feminine, masculine)

    def to_style(self, neutral: str, style: str) -> str:
        return neutral.replace("*", style[0])

    def from_style(self, word: str) -> str:
        return word if word.isalpha() else _OTHER_SIGNS.sub("*", word)


GRAMMAR = German
