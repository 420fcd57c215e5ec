"""A sentence with its adverbials marked, since nearly every rule must look past them."""

from __future__ import annotations

from sayso_services.grammar.romance.vocabulary import Vocabulary
from sayso_services.grammar.sentence import Sentence

_LONGEST_TIME_PHRASE = 4


class Line:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.sentence = sentence
        self.words = words = sentence.words
        self.vocabulary = vocabulary
        self.past = past = list(range(len(words)))
        """For each index, the first one from there on that is not in an adverbial."""
        adverbs, endings = vocabulary.adverbs, vocabulary.adverb_endings
        for index in reversed(range(len(sentence))):
            word = words[index]
            length = adverbs.length_at(words, index) if word in adverbs.by_first_word else 0
            if not length and word in vocabulary.time_openers:
                length = self.time_phrase(index)
            if word == vocabulary.intensive and self.is_content(index + 1):
                length = 1
            if length or (word.endswith(endings) and len(word) > 6) or word in ("…", "."):
                past[index] = past[index + (length or 1)]

    def time_phrase(self, start: int) -> int:
        """The length of a phrase like "toute la nuit" or "la semana pasada" at `start`; 0 if there is none."""
        vocabulary = self.vocabulary
        for length, word in enumerate(self.words[start : start + _LONGEST_TIME_PHRASE], 1):
            if word in vocabulary.times:
                return length
            if not (
                word in vocabulary.determiners
                or word in vocabulary.time_openers
                or word in vocabulary.prenominal
                or word.isdigit()
            ):
                break
        return 0

    def is_content(self, index: int) -> bool:
        """Whether a token is a noun, an adjective or a verb."""
        word = self.words[index]
        return word[:1].isalpha() and self.past[index] == index and word not in self.vocabulary.function_words

    def opens_noun_phrase(self, index: int) -> bool:
        """Whether a determiner or number stands at `index`, other than in an expression of time."""
        word = self.words[index]
        return (word in self.vocabulary.determiners or word.isdigit()) and not self.time_phrase(index)

    def ends_clause(self, index: int) -> bool:
        """Whether a token is punctuation, a coordinator or past the end."""
        word = self.words[index]
        return not word[:1].isalnum() or word in self.vocabulary.coordinators
