"""What published dictionaries know of a word: whether it exists, its lemma and its parts of speech.

simplemma gives the lemmas, in some fifty languages. spacy-lookups-data gives the parts of speech, in English,
Spanish, French and Italian. A language that either lacks does without.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources
from typing import Any

from simplemma.strategies.dictionaries import DefaultDictionaryFactory, StreamDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

CACHED_WORDS = 30_000
_MOST_FORMS_IN_A_DICT = 400_000


class Dictionary:
    """The parts of speech are sets of lemmas."""

    def __init__(self, language: str) -> None:
        self.lemma = lru_cache(CACHED_WORDS)(_lemmas(language).get)
        """None for a word that it lacks. Of several lemmas, it has only one. German nouns have a capital."""
        index = lookup_table(f"{language}_lemma_index")
        self.adjectives, self.nouns, self.adverbs = (
            frozenset(index.get(name) or lookup_table(f"{language}_lemma_lookup_{name}").values())
            for name in ("adj", "noun", "adv")
        )
        self.verbs = frozenset(index.get("verb", ()))

    def knows(self, word: str) -> bool:
        return self.is_nominal(word) or word in self.adverbs or self.lemma(word) is not None

    def is_nominal(self, lemma: str) -> bool:
        return lemma in self.nouns or lemma in self.adjectives


def _lemmas(language: str) -> Mapping[str, str]:
    """A large dictionary stays a stream, which takes a tenth of a dict's memory and is ten times slower."""
    if language not in SUPPORTED_LANGUAGES:
        return {}
    stream = StreamDictionaryFactory().get_dictionary(language)
    return (
        stream if len(stream) > _MOST_FORMS_IN_A_DICT else DefaultDictionaryFactory().get_dictionary(language)
    )


def lookup_table(name: str) -> dict[str, Any]:
    """A table of spacy-lookups-data; empty if it has none of that name."""
    file = resources.files("spacy_lookups_data") / "data" / f"{name}.json.gz"
    return json.loads(gzip.decompress(file.read_bytes())) if file.is_file() else {}
