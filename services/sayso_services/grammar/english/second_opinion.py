"""Asks the English about a word that the grammar could not tie to anyone."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Word
from sayso_services.grammar.english.descriptions import Description, DescriptionKind
from sayso_services.grammar.english.source import Source


class Opinion(IntEnum):
    NONE = 0
    SAME_PLACE = 1
    """Near the same place, the English says something of "I" that nothing else translates."""
    SAME_WORD = 2
    """It says this very word of "I"."""


class SecondOpinion:
    """`found` has the heads of what describes the speaker, whether they vary or not. It may grow."""

    def __init__(self, sentence: Sentence, found: Sequence[Word]) -> None:
        self._sentence, self._found = sentence, found
        self._translated: set[Word] = set()
        self._seen = 0

    def on(self, word: Word, noun: bool) -> Opinion:
        """`noun` says that the word can only be a noun."""
        if not (source := self._sentence.source) or not source.descriptions:
            return Opinion.NONE
        for head in self._found[self._seen :]:
            self._translated.update(each.head for each in self._open(source, head)[:1])
        self._seen = len(self._found)
        descriptions = self._open(source, word)
        if any(source.translates(word, each) for each in descriptions):
            return Opinion.SAME_WORD
        fits = (each.names_person if noun else not each.is_noun for each in descriptions)
        return Opinion.SAME_PLACE if any(fits) else Opinion.NONE

    def says_of_speaker(self, word: Word) -> bool:
        """Whether a word translates a predicate or a role of "I" that nothing else does."""
        source = self._sentence.source
        if not source or not source.may_translate(word) or self.on(word, noun=False) is not Opinion.SAME_WORD:
            return False
        return any(
            each.kind is not DescriptionKind.DETACHED and source.translates(word, each)
            for each in self._open(source, word)
        )

    def _open(self, source: Source, word: Word) -> list[Description]:
        return [each for each in source.descriptions_for(word) if each.head not in self._translated]
