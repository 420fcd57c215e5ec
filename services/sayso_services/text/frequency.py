"""How common words are, from wordfreq's lists.

wordfreq's own look-up tokenises each query and keeps whole lists in memory. These tables hold only the words
above a floor, and answer in one dictionary access.
"""

from __future__ import annotations

from functools import lru_cache

import wordfreq

Zipf = float
"""The base-10 logarithm of a word's count in a billion words: 7 for "the", 3 for "amiable"."""

_SMALL_LIST_FLOOR: Zipf = 3.0
_LIST_NAMES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


class Frequencies:
    """The words of one language, down to a floor. Empty for a language that wordfreq lacks."""

    def __init__(self, language: str, floor: Zipf) -> None:
        paths = wordfreq.available_languages("small" if floor >= _SMALL_LIST_FLOOR else "best")
        path = paths.get(_LIST_NAMES.get(language, language))
        self._zipfs: dict[str, Zipf] = {}
        for centibels, bucket in enumerate(wordfreq.read_cBpack(path) if path else []):
            if (zipf := 9 - centibels / 100) >= floor:
                self._zipfs.update(dict.fromkeys(bucket, zipf))

    def __bool__(self) -> bool:
        return bool(self._zipfs)

    def zipf(self, word: str) -> Zipf:
        """The frequency of a word in normal form; 0 if it is under the floor."""
        return self._zipfs.get(word.casefold().removesuffix("'"), 0.0)


@lru_cache(maxsize=16)
def frequencies(language: str, floor: Zipf = _SMALL_LIST_FLOOR) -> Frequencies:
    return Frequencies(language, floor)
