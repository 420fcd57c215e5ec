"""A sentence with its adverbials marked, since nearly every rule must look past them."""

from __future__ import annotations

from sayso_services.grammar.romance.vocabulary import Vocabulary
from sayso_services.grammar.sentence import Sentence

_LONGEST_TIME_PHRASE = 4
_SHORTEST_DERIVED_ADVERB = 8
_HESITATIONS = ("…", ".")


class Line:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.sentence = sentence
        self.words = words = sentence.words
        self.vocabulary = vocabulary
        self.past = past = list(range(len(words)))
        """For each index, the first one from there on that is not in an adverbial."""
        for index in reversed(range(len(sentence))):
            if length := self._adverbial(index):
                past[index] = past[index + length]

    def _adverbial(self, index: int) -> int:
        """The length of the adverbial at `index`; 0 if there is none."""
        word, vocabulary = self.words[index], self.vocabulary
        if length := vocabulary.adverbs.length_at(self.words, index):
            return length
        if word in vocabulary.time_openers or word.isdigit():
            return self.time_phrase(index)
        if word in vocabulary.adverbs_before_adjectives:
            return self.is_content(index + 1)
        if len(word) >= _SHORTEST_DERIVED_ADVERB:
            return word.endswith(vocabulary.adverb_endings)
        return word in _HESITATIONS

    def time_phrase(self, start: int) -> int:
        """The length of a phrase like "toute la nuit" or "la semana" at `start`; 0 if there is none."""
        vocabulary = self.vocabulary
        modifiers = (vocabulary.determiners, vocabulary.time_openers, vocabulary.prenominal)
        for length, word in enumerate(self.words[start : start + _LONGEST_TIME_PHRASE], 1):
            if word in vocabulary.times:
                return length + (self.words[start + length] in vocabulary.time_closers)
            if not (word.isdigit() or any(word in words for words in modifiers)):
                break
        return 0

    def is_content(self, index: int) -> bool:
        """Whether a token is a noun, an adjective or a verb."""
        word = self.words[index]
        return word[:1].isalpha() and self.past[index] == index and word not in self.vocabulary.function_words

    def opens_object(self, index: int) -> bool:
        """Whether a noun phrase starts at `index` that has no preposition, and tells no time."""
        word, vocabulary = self.words[index], self.vocabulary
        opens = word.isdigit() or (word in vocabulary.determiners and word not in vocabulary.prepositions)
        return opens and not self.time_phrase(index)

    def ends_clause(self, index: int) -> bool:
        """Whether a token is punctuation, a coordinator or past the end."""
        word = self.words[index]
        return not word[:1].isalnum() or word in self.vocabulary.coordinators

    def follows_noun(self, index: int) -> bool:
        """Whether a determiner and its noun stand just before `index`, as before a relative clause."""
        before = self.words[max(index - 3, 0) : max(index - 1, 0)]
        return self.is_content(index - 1) and not self.vocabulary.determiners.isdisjoint(before)
