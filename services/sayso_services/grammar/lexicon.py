"""Which words can describe a person, and their forms.

The data file lists common words and productive suffixes. Word frequencies vouch for the rest: `cansada` is
the feminine of `cansado` because both are in use, and about as often.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from sayso.term import Gender
from sayso_services.grammar.morphology import GENDERS, Analysis, Forms, Morphology
from sayso_services.grammar.wordlists import Table, WordList
from sayso_services.text.frequency import Frequencies, Zipf

RAREST: Zipf = 1.5
CACHED_WORDS = 30_000

_UNSEEN: Zipf = 1.2
_COMMON: Zipf = 4.5
_FEMININE_LEAD: Zipf = 1.0
_MASCULINE_LEAD: Zipf = 2.2
"""How much more frequent than the other each form of a pair may be, if the pair is not listed."""


class Reading(NamedTuple):
    """A word as a noun or adjective for a person. If none of the last three holds, that is only a guess."""

    forms: Forms
    lemma: str
    """The masculine singular."""
    gender: Gender | None
    """None for a word with one form for all genders."""
    plural: bool
    noun: bool = False
    adjective: bool = False
    participle: bool = False

    @property
    def sole_gender(self) -> Gender | None:
        """None also for a word like "jefe", which is both masculine and neutral."""
        shared = self.gender is not Gender.FEMININE and self.forms.masculine == self.forms.neutral
        return None if shared else self.gender

    @property
    def is_guess(self) -> bool:
        return not (self.noun or self.adjective)


class Lexicon:
    def __init__(self, data: Table, frequencies: Frequencies) -> None:
        self.morphology = Morphology(data["forms"], data.get("plurals", {}))
        self._zipf = frequencies.zipf
        self._nouns = WordList(data, "nouns")
        self._adjectives = WordList(data, "adjectives")
        self._participles = WordList(data, "participles")
        self._common_nouns = WordList(data, "common_nouns")
        self._common_adjectives = WordList(data, "common_adjectives")
        self.things = WordList(data, "things")
        self.fixed = WordList(data, "fixed")
        self.listed = self._nouns.listed | self._adjectives.listed | self._participles.listed
        self.read = lru_cache(CACHED_WORDS)(self._read)

    def _read(self, word: str, plural: bool) -> Reading | None:
        """The best reading of `word` in that number; None if it says nothing of a person's gender."""
        if word in self.fixed and word not in self.listed:
            return None
        singulars = list(self.morphology.singulars(word)) if plural else [word]
        for lemma in singulars:
            if lemma in self._common_nouns.listed or lemma in self._common_adjectives.listed:
                return self._common(word, lemma, plural)
            if lemma in self.fixed.listed and lemma not in self.listed:
                return None
        analyses = [a for a in self.morphology.analyse(word) if a.plural == plural and self._is_real(a)]
        if analyses:
            return self._inflected(max(analyses, key=self._merit))
        for lemma in singulars:
            if lemma in self._common_nouns or lemma in self._common_adjectives:
                return self._common(word, lemma, plural)
        return None

    def is_listed(self, reading: Reading) -> bool:
        return reading.lemma in self.listed or reading.lemma in self._common_nouns.listed

    def _common(self, word: str, lemma: str, plural: bool) -> Reading:
        noun, adjective = lemma in self._common_nouns, lemma in self._common_adjectives.listed
        return Reading(Forms.invariable(word), lemma, None, plural, noun, adjective)

    def _inflected(self, analysis: Analysis) -> Reading:
        lemma = analysis.singular.masculine
        noun = lemma in self._nouns
        only_noun = lemma in self._nouns.listed and lemma not in self._adjectives.listed
        participle = lemma in self._participles and not only_noun
        adjective = participle or (lemma in self._adjectives and not only_noun)
        adjective |= analysis.irregular and not noun
        return Reading(analysis.forms, lemma, analysis.gender, analysis.plural, noun, adjective, participle)

    def _is_real(self, analysis: Analysis) -> bool:
        """Whether the forms that a row proposes belong together."""
        singular, lemma = analysis.singular, analysis.singular.masculine
        if analysis.irregular or lemma in self.listed:
            return True
        if lemma in self.fixed or singular.feminine in self.fixed.listed:
            return False
        feminine, masculine, neutral = map(self._zipf, singular)
        productive = lemma in self._nouns or lemma in self._adjectives or lemma in self._participles
        written = analysis.singular[GENDERS.index(analysis.gender)]
        is_common = written in self._common_nouns or written in self._common_adjectives
        if (is_common or not productive) and not (feminine and masculine):
            return False
        if (not productive or masculine >= _COMMON) and not self._zipf(self.morphology.plural(lemma)):
            return False  # A verb: quiero, quiera.
        if analysis.gender is Gender.NEUTRAL and neutral > max(feminine, masculine):
            return False  # An ordinary word that happens to end so: alegre.
        lead = (masculine or _UNSEEN) - (feminine or _UNSEEN)
        return -_FEMININE_LEAD * (1.5 if productive and not is_common else 1) <= lead <= _MASCULINE_LEAD

    def _merit(self, analysis: Analysis) -> tuple[bool, bool, Zipf, Zipf]:
        """Irregular words win, then listed ones, then the pair whose rarer form is the more frequent."""
        if analysis.irregular:
            return True, True, 0.0, 0.0
        zipfs = self._zipf(analysis.singular.feminine), self._zipf(analysis.singular.masculine)
        return False, analysis.singular.masculine in self.listed, min(zipfs), max(zipfs)
