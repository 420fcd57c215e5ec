"""Keys by which an English word and its translation recognise each other: a gloss, or a cognate's stem."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet
from sayso_services.text.romanising import romanise

FIRST_PERSON = "i"
"""The key of every word that is, or may be, in the first person singular."""

_STEM_LETTERS = 4
_SPELLINGS = {"ph": "f", "th": "t", "y": "i", "k": "c", "z": "c", "h": ""}
_VARIABLE = re.compile(r"^e(?=s[ctp])|ph|th|[ykzh]|(.)(?=\1)")

Keys = frozenset[str]


class Glossary:
    """An entry is `tired,weary=cansado,agotado`, and its key is its first word.

    `lemmas` gives a word's possible lemmas. `is_first_person` is None for a form that other persons share.
    """

    def __init__(
        self,
        entries: Iterable[str],
        lemmas: Callable[[str], Iterable[str]],
        is_first_person: Callable[[str], bool | None],
    ) -> None:
        self._lemmas, self.is_first_person = lemmas, is_first_person
        self._english: dict[str, set[str]] = {}
        self._target: dict[str, set[str]] = {}
        for entry in entries:
            english, target = (side.split(",") for side in entry.split("="))
            for table, words in ((self._english, english), (self._target, target)):
                for word in words:
                    table.setdefault(word, set()).add(english[0])
        self.keys = lru_cache(CACHED_WORDS)(self._keys)
        self.english_keys = lru_cache(CACHED_WORDS)(self._english_keys)

    def translates(self, word: str, english: str) -> bool:
        """Whether an entry has both."""
        return any(not key.startswith("~") for key in self.keys(word) & self.english_keys(english))

    def _keys(self, word: str) -> Keys:
        glosses = (self._target.get(lemma) for lemma in (word, *self._lemmas(word)))
        return frozenset(next(filter(None, glosses), ())) | _stem(word)

    def _english_keys(self, word: str) -> Keys:
        glosses = (
            self._english.get(lemma or "") for lemma in (word, wordnet().verb(word), word.removesuffix("s"))
        )
        return frozenset(next(filter(None, glosses), ())) | (
            frozenset() if word in ENGLISH.function_words else _stem(word)
        )


def _stem(word: str) -> Keys:
    """A number, or how a longer word begins, in a spelling that hides the languages' habits."""
    if word.isdigit():
        return frozenset({word})
    if len(word) <= _STEM_LETTERS:
        return frozenset()
    plain = romanise(word)
    return frozenset({"~" + _VARIABLE.sub(lambda match: _SPELLINGS.get(match[0], ""), plain)[:_STEM_LETTERS]})
