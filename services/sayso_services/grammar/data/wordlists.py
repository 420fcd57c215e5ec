"""The kinds of list in a language's data file. Each is a string of entries separated by white space."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

Table = Mapping[str, Any]
"""A table of a language's data file."""


def word_set(data: Table, name: str) -> frozenset[str]:
    """The words of a list; none if the language has no use for it."""
    return frozenset(data.get(name, "").split())


class WordList:
    """Words and suffixes: `-oso` stands for every word that ends so."""

    def __init__(self, data: Table, name: str) -> None:
        entries = word_set(data, name)
        self.listed = frozenset(entry for entry in entries if entry[0] != "-")
        self._suffixes = tuple(entry[1:] for entry in entries - self.listed)

    def __contains__(self, word: str) -> bool:
        return word in self.listed or word[1:].endswith(self._suffixes)


class Expressions:
    """Words and fixed expressions, with `_` for a space: `un_poco`."""

    def __init__(self, data: Table, name: str) -> None:
        self.by_first_word: dict[str, list[list[str]]] = defaultdict(list)
        for entry in sorted(word_set(data, name), key=len, reverse=True):
            words = entry.replace("'", "' ").replace("-", " - ").replace("_", " ").split()
            self.by_first_word[words[0]].append(words)

    def length_at(self, words: Sequence[str], index: int) -> int:
        """How many tokens the longest expression at `index` has; 0 if none stands there."""
        for expression in self.by_first_word.get(words[index], ()):
            if words[index : index + len(expression)] == expression:
                return len(expression)
        return 0

    def occurs_in(self, words: Sequence[str]) -> bool:
        first_words = self.by_first_word
        return any(self.length_at(words, index) for index, word in enumerate(words) if word in first_words)
