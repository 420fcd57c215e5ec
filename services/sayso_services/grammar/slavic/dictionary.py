"""What the rules ask of an inflecting dictionary, whichever package it comes from."""

from __future__ import annotations

import importlib
import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import lru_cache, reduce
from operator import attrgetter, or_
from types import ModuleType
from typing import NamedTuple

from sayso.text.edits import common_prefix_length
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.grammar import MissingDictionaryError
from sayso_services.grammar.slavic.cells import Cells, in_any_gender
from sayso_services.text.language import zipf

_ALTERNATIONS = str.maketrans("óёą", "oеę")
_CACHED_PARADIGMS = 4_000
_BOTH_FORMS = re.compile(r"(\w+)[/(](\w+)\)?")
_LONGEST_ENDING = 3


class Kind(Enum):
    NOUN = "noun"
    ADJECTIVE = "adjective, participle or determiner"
    SHORT = "short adjective or participle, which is only ever a predicate"
    PAST = "verb that shows a gender: the past, the conditional, powinien"
    PRESENT = "any other finite verb"
    INFINITIVE = "infinitive or adverbial participle"
    OTHER = "word that does not inflect"


class Analysis(NamedTuple):
    kind: Kind
    lemma: str
    cells: Cells
    person: int = 0
    """1, 2 or 3, where the form shows it."""
    variety: Hashable = None
    """What else its other genders share with it: tense, degree, negation."""
    paradigm: Hashable = None
    """The dictionary's key to its other forms."""
    likelihood: float = 0
    """Against the word's other analyses, as a base-10 logarithm."""
    is_animate: bool = False
    is_name: bool = False
    is_transitive: bool | None = None
    is_auxiliary: bool = False
    """A past form may complete it: będę robił, powinienem był."""
    is_known: bool = True
    """False if only its ending suggests this."""


class Entry:
    """All the analyses of one form, and the likeliest of each kind."""

    __slots__ = (
        "adjective",
        "adjectives",
        "analyses",
        "infinitive",
        "is_other",
        "is_verb",
        "noun",
        "nouns",
        "verb",
    )

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self.analyses = ranked = sorted(analyses, key=attrgetter("likelihood"), reverse=True)
        self.nouns = [each for each in ranked if each.kind is Kind.NOUN]
        self.adjectives = [each for each in ranked if each.kind is Kind.ADJECTIVE]
        self.noun, self.adjective = _union(self.nouns), _union(self.adjectives)
        self.verb = next(
            (each for each in ranked if each.kind in (Kind.PAST, Kind.PRESENT, Kind.SHORT)), None
        )
        self.is_verb = bool(ranked) and ranked[0] is self.verb
        """Otherwise `verb` counts only in a clause that has no other."""
        self.infinitive = ranked[0] if ranked and ranked[0].kind is Kind.INFINITIVE else None
        self.is_other = bool(ranked) and ranked[0].kind is Kind.OTHER


def _union(analyses: Sequence[Analysis]) -> Cells:
    return reduce(or_, (each.cells for each in analyses), 0)


class SlavicDictionary(ABC):
    def __init__(self, language: str) -> None:
        self.language = language
        self.entry = lru_cache(CACHED_WORDS)(lambda word: Entry(self.analyse(word)))
        self._forms = lru_cache(_CACHED_PARADIGMS)(lambda *key: tuple(self.forms(*key)))

    def analyse(self, word: str) -> Iterable[Analysis]:
        """Two forms with a slash, as a neutral is written, are read as the first in any gender."""
        if word.isalpha() or not (both := _BOTH_FORMS.fullmatch(word)):
            return self.analyse_word(word)
        first, second = both.groups()
        if len(second) <= _LONGEST_ENDING and not self.entry(second).is_verb:  # прочитал(а), zrobiłem/am
            gendered = (
                each
                for each in self.entry(first).analyses
                if each.kind in (Kind.PAST, Kind.SHORT, Kind.ADJECTIVE)
            )
            return [each._replace(cells=in_any_gender(each.cells)) for each in gendered]
        others = self.entry(second).analyses
        return [
            each._replace(cells=in_any_gender(each.cells))
            for each in self.entry(first).analyses
            for other in others
            if each.kind is other.kind
            and in_any_gender(each.cells) & other.cells
            and not each.cells & other.cells
            and (each.is_animate or other.is_animate if each.kind is Kind.NOUN else each.lemma == other.lemma)
        ]

    @abstractmethod
    def analyse_word(self, word: str) -> Iterable[Analysis]:
        """For a word in normal form."""

    @abstractmethod
    def forms(self, paradigm: Hashable, variety: Hashable) -> Iterable[tuple[str, Cells]]:
        """A paradigm's usual forms of one variety."""

    def inflect(self, word: str, analysis: Analysis, cells: Cells) -> str | None:
        """A word's form for other cells. Of several, the most frequent that begins most like it."""
        alike = [
            each
            for each in self.entry(word).analyses
            if each.kind is analysis.kind is not Kind.NOUN and each.cells == analysis.cells
        ]
        paradigms = dict.fromkeys(
            (each.paradigm, each.variety) for each in (analysis, *(alike if analysis in alike else ()))
        )
        fits: list[str] = [form for key in paradigms for form, own in self._forms(*key) if own & cells]
        if len(fits) < 2:
            return next(iter(fits), None)
        # A verb keeps its stem. An adjective may lose a vowel: склонен, склонна.
        written = word.translate(_ALTERNATIONS)[: None if analysis.kind is Kind.PAST else 2]
        return max(
            fits,
            key=lambda form: (
                common_prefix_length(form.translate(_ALTERNATIONS), written),
                self.zipf(form),
                -len(form),
            ),
        )

    def zipf(self, word: str) -> float:
        return zipf(word, self.language)


def import_dictionary(package: str, language: str) -> ModuleType:
    try:
        return importlib.import_module(package)
    except ImportError as error:
        raise MissingDictionaryError(
            f"checking {language!r} needs the dictionary {package}; run pip install 'sayso[{language}]'"
        ) from error
