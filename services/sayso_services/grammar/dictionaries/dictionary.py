"""What published dictionaries know of a word: whether it exists, its lemma and its parts of speech.

simplemma gives the lemmas, in some fifty languages. spacy-lookups-data gives the parts of speech, in English,
Spanish, French and Italian. A language that either lacks does without.
"""

from __future__ import annotations

import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from sayso_services.text.word_table import cached_table

CACHED_WORDS = 30_000
LOOKUPS = "spacy-lookups-data"

_ZERO = ord("0")
_LETTERS = {"adj": "a", "noun": "n", "adv": "r", "verb": "v"}


class WordClass:
    """The lemmas that have one part of speech."""

    def __init__(self, letters_of: Callable[[str], str], letter: str) -> None:
        self._letters_of, self._letter = letters_of, letter

    def __contains__(self, lemma: str) -> bool:
        return self._letter in self._letters_of(lemma)


class PartsOfSpeech:
    def __init__(self, language: str) -> None:
        table = cached_table(f"parts-of-speech-{language}", LOOKUPS, partial(_read_parts_of_speech, language))
        self._letters_of = lru_cache(CACHED_WORDS)(lambda lemma: table.get(lemma) or "")
        self.adjectives, self.nouns, self.adverbs, self.verbs = (
            WordClass(self._letters_of, letter) for letter in _LETTERS.values()
        )


class Dictionary(PartsOfSpeech):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.language = language
        self._lemmas = cached_table(f"lemmas-{language}", "simplemma", partial(_read_lemmas, language))
        self.lemma = lru_cache(CACHED_WORDS)(self._lemma)
        """None for a word that it lacks. Of several lemmas, it has only one. German nouns have a capital."""

    def knows(self, word: str) -> bool:
        """Verbs are known by simplemma alone."""
        return self.lemma(word) is not None or self._letters_of(word) not in ("", _LETTERS["verb"])

    def is_nominal(self, lemma: str) -> bool:
        return lemma in self.nouns or lemma in self.adjectives

    def _lemma(self, word: str) -> str | None:
        entry = self._lemmas.get(word)
        return entry and word[: ord(entry[0]) - _ZERO] + entry[1:]


def _read_lemmas(language: str) -> Mapping[str, str]:
    """To save room, one character counts the letters that a lemma shares with its word. The rest follow."""
    from simplemma.strategies.dictionaries.dictionary_factory import (
        SUPPORTED_LANGUAGES,
        DefaultDictionaryFactory,
    )

    lemmas = DefaultDictionaryFactory().get_dictionary(language) if language in SUPPORTED_LANGUAGES else {}
    entries = {}
    for word, lemma in lemmas.items():
        shared = len(lemma)
        while not word.startswith(lemma[:shared]):
            shared -= 1
        entries[word] = chr(_ZERO + shared) + lemma[shared:]
    return entries


def _read_parts_of_speech(language: str) -> Mapping[str, str]:
    """For each lemma, the letters of its parts of speech. Some languages have no index of lemmas."""
    index, letters = lookup_table(f"{language}_lemma_index"), defaultdict[str, str](str)
    for name, letter in _LETTERS.items():
        lemmas = index.get(name, ())
        if not lemmas and name != "verb":
            lemmas = lookup_table(f"{language}_lemma_lookup_{name}").values()
        for lemma in set(lemmas):
            letters[lemma] += letter
    return letters


def lookup_table(name: str) -> dict[str, Any]:
    """A table of spacy-lookups-data; empty if it has none of that name."""
    from importlib import resources  # Slow to import, and needed only to fill the cache.

    file = resources.files("spacy_lookups_data") / "data" / f"{name}.json.gz"
    return json.loads(gzip.decompress(file.read_bytes())) if file.is_file() else {}
