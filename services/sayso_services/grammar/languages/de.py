"""German."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso_services.grammar.agreement import Agreement
from sayso_services.grammar.german.constructions import Finder, Verbs
from sayso_services.grammar.german.declension import Declension
from sayso_services.grammar.german.phrases import PhraseReader, Vocabulary
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.lexicon import Table
from sayso_services.grammar.sentence import Sentence

_OTHER_SIGNS = re.compile(r"(?<=\w)[:_/·](?=\w)")


class German(Grammar):
    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self._declension = Declension(data["declension"], self.lexicon, self.frequencies)
        self._vocabulary = Vocabulary(data["words"])
        self._verbs = Verbs(data["verbs"])
        self._personal = frozenset(data["words"]["personal"].split())

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        if self._personal.isdisjoint(sentence.words):
            return
        reader = PhraseReader(sentence, self._declension, self._vocabulary)
        done = -1
        for phrase, person in Finder(sentence, self._vocabulary, self._verbs, reader).find():
            if phrase.parts[0].first <= done or not person.referent:
                continue
            if phrase.noun and self.is_speakers_choice(phrase.noun, sentence):
                continue
            relative = reader.relative(phrase)
            parts = (*phrase.parts, relative) if relative else phrase.parts
            done = parts[-1].last
            if any(part.forms.varies for part in parts):
                yield Agreement(parts, phrase.head, person.referent)

    def to_style(self, neutral: str, style: str) -> str:
        return neutral.replace("*", style[0])

    def from_style(self, word: str) -> str:
        return word if word.isalpha() else _OTHER_SIGNS.sub("*", word)


GRAMMAR = German
