"""How common words are, from wordfreq's lists.

wordfreq's own look-up tokenises each query and keeps whole lists in memory. These tables hold only the words
above a floor, and answer in one look-up.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from sayso_services.text.word_table import cached_table

Zipf = float
"""The base-10 logarithm of a word's count in a billion words: 7 for "the", 3 for "amiable"."""

_SMALL_LIST_FLOOR: Zipf = 3.0
_LIST_NAMES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


class Frequencies:
    """The words of one language, down to a floor. Empty for a language that wordfreq lacks."""

    def __init__(self, language: str, floor: Zipf) -> None:
        self._zipfs = _read(language, floor)

    def __bool__(self) -> bool:
        return bool(self._zipfs)

    def zipf(self, word: str) -> Zipf:
        """The frequency of a word in normal form; 0 if it is under the floor."""
        return self._zipfs.get(_key(word), 0.0)


class JointFrequencies:
    """The common words of several languages, in one cached table of hundredths of a Zipf."""

    def __init__(self, languages: Sequence[str]) -> None:
        def read() -> dict[str, str]:
            rows: defaultdict[str, list[str]] = defaultdict(([""] * len(languages)).copy)
            spell = cache(lambda zipf: str(round(zipf * 100)))
            for column, language in enumerate(languages):
                for word, zipf in _read(language, _SMALL_LIST_FLOOR).items():
                    rows[word][column] = spell(zipf)
            return {word: " ".join(row) for word, row in rows.items()}

        self._table = cached_table(f"frequencies-{'-'.join(languages)}", "wordfreq", read)
        self._nowhere = [0.0] * len(languages)

    def zipfs(self, word: str) -> Sequence[Zipf]:
        """A word's frequency in each language, as `Frequencies.zipf` gives it."""
        found = self._table.get(_key(word))
        return [int(each) / 100 if each else 0.0 for each in found.split(" ")] if found else self._nowhere


@lru_cache(maxsize=16)
def frequencies(language: str, floor: Zipf = _SMALL_LIST_FLOOR) -> Frequencies:
    return Frequencies(language, floor)


def _key(word: str) -> str:
    return word.casefold().removesuffix("'")


def _read(language: str, floor: Zipf) -> dict[str, Zipf]:
    import wordfreq  # Slow to import, and a check needs it only to fill the cache.

    paths = wordfreq.available_languages("small" if floor >= _SMALL_LIST_FLOOR else "best")
    path = paths.get(_LIST_NAMES.get(language, language))
    zipfs: dict[str, Zipf] = {}
    for centibels, bucket in enumerate(wordfreq.read_cBpack(path) if path else []):
        if (zipf := (900 - centibels) / 100) >= floor:
            zipfs.update(dict.fromkeys(bucket, zipf))
    return zipfs
