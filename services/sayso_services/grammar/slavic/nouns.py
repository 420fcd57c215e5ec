"""Nouns for people, and the noun of the other gender that goes with each."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sayso_services.grammar.data.schema import Section, Words
from sayso_services.grammar.data.wordlists import Table, WordList
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.slavic.cells import ANIMATE, FEMININE, MASCULINE, NOM, SINGULAR, Cells
from sayso_services.grammar.slavic.dictionary import Analysis, SlavicDictionary

_SHORTEST_STEM = 2


class Use(Enum):
    PAIRED = "each gender has its noun"
    TITLE = "the masculine is right for anyone, though there may be a feminine"
    COMMON = "one noun takes adjectives of either gender"
    FIXED = "its gender is its own, or the English gives it"


class PersonNoun(NamedTuple):
    use: Use
    feminine: Analysis | None = None
    masculine: Analysis | None = None


class PersonNouns(Section):
    """The `[nouns]` table. The comments in `languages/pl.toml` say what each key is."""

    pairs: Words
    suffixes: Words
    productive: Words
    colloquial: Words
    paired: WordList
    titles: WordList
    without_feminine: WordList
    common: Words
    fixed: Words
    chosen_for: dict[str, str]
    not_people: Words

    def __init__(self, table: Table, dictionary: SlavicDictionary) -> None:
        super().__init__(table)
        self._dictionary = dictionary
        rows = [row.split("/") for row in sorted(self.pairs)]
        self._feminine_of = {masculine: feminine for feminine, masculine in rows}
        self._masculine_of = {row[0]: row[1] for row in rows}
        self._suffixes = sorted(
            (row.split("/") for row in sorted(self.suffixes)), key=lambda row: (-len(row[1]), -len(row[0]))
        )
        self.read = lru_cache(CACHED_WORDS)(self._read)

    def _read(self, noun: Analysis, is_open: bool = False) -> PersonNoun | None:
        """None if it names no person. It `is_open` if it translates a word like "sibling"."""
        lemma = noun.lemma.replace("ё", "е")
        if lemma in self.fixed and not is_open:
            return PersonNoun(Use.FIXED)
        if noun.is_name or lemma in self.not_people:
            return None
        if lemma in self.common or (noun.is_animate and noun.cells & FEMININE and noun.cells & MASCULINE):
            return PersonNoun(Use.COMMON)
        if noun.cells & FEMININE & ANIMATE:
            masculine = self._counterpart(lemma, MASCULINE)
            if masculine and (is_open or masculine.lemma not in self.fixed | self.not_people):
                return PersonNoun(Use.PAIRED, noun, masculine)
            return PersonNoun(Use.FIXED) if noun.is_animate else None
        if not (noun.is_animate and noun.cells & MASCULINE):
            return None
        is_listed = lemma in self._feminine_of or lemma in self.paired.listed
        feminine = (
            self._counterpart(lemma, FEMININE) if is_listed or lemma not in self.without_feminine else None
        )
        is_paired = lemma not in self.titles.listed and (
            is_listed or (lemma in self.paired and lemma not in self.titles)
        )
        return PersonNoun(Use.PAIRED if feminine and is_paired else Use.TITLE, feminine, noun)

    def _counterpart(self, lemma: str, gender: Cells) -> Analysis | None:
        """A listed one, or else one that a suffix proposes and the dictionary has."""
        to_feminine = gender == FEMININE
        listed = (self._feminine_of if to_feminine else self._masculine_of).get(lemma)
        swaps = (
            [row[::-1] for row in self._suffixes if row[0] not in self.colloquial]
            if to_feminine
            else self._suffixes
        )
        derived = [
            (lemma.removesuffix(old) + new, new in self.productive)
            for old, new in swaps
            if lemma.endswith(old) and len(lemma) - len(old) >= _SHORTEST_STEM
        ]
        for word, is_productive in [(listed, True)] if listed else derived:
            for each in self._dictionary.entry(word).nouns:
                fits = each.cells & NOM & SINGULAR & gender & ANIMATE and not each.is_name
                if fits and (each.is_known or is_productive) and (listed or word not in self.not_people):
                    return each
        return None
