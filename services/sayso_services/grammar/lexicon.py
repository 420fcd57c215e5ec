"""Which words can describe a person, and their forms.

The data file lists common words and productive suffixes. Word frequencies vouch for the rest: `cansada` is
the feminine of `cansado` because both are in use, and about as often.
"""

from __future__ import annotations

from collections.abc import Iterable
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
        by_gender = data.get("plurals_by_gender", {})
        self._plurals_by_gender = {ending: Forms(*row.split()) for ending, row in by_gender.items()}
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
        best = self._inflected(max(analyses, key=self._merit)) if analyses else None
        if best and (not plural or best.lemma in self.listed):
            return best
        if plural and (marked := self._marked_in_plural(word)):
            return marked
        for lemma in singulars:  # "cinesi" is the plural of "cinese", and not of "cineso".
            is_common = lemma in self._common_nouns or lemma in self._common_adjectives
            if is_common and not (best and self._zipf(best.lemma) >= self._zipf(lemma)):
                return self._common(word, lemma, plural)
        return best

    def _marked_in_plural(self, word: str) -> Reading | None:
        """A noun that has one singular for all genders, and a plural for each: turiste, turisti."""
        for singular, endings in self._plurals_by_gender.items():
            for gender, ending in zip(GENDERS, endings, strict=True):
                stem = word.removesuffix(ending)
                if (
                    stem != word
                    and len(stem) > 2
                    and self._zipf(stem + singular)
                    and self._zipf(stem + endings.masculine)
                ):
                    return Reading(endings.after(stem), stem + singular, gender, True, noun=True)
        return None

    def read_as_noun(self, word: str, plural: bool, trusted: bool) -> Reading | None:
        """The reading of a word that may be a person's noun, even if the frequencies don't vouch for it.

        Any ending will do for a `trusted` word.
        """
        known = self.read(word, plural)
        if known and (known.noun or known.gender is None):
            return known
        singulars = list(self.morphology.singulars(word)) if plural else [word]
        if not known and (not singulars or any(lemma in self.fixed for lemma in singulars)):
            return None
        analyses = (each for each in self.morphology.analyse(word) if each.plural == plural)
        found = [
            self._inflected(each)
            for each in sorted(analyses, key=self._merit, reverse=True)
            if each.gender is not Gender.NEUTRAL and (not known or self._zipf(each.singular.masculine))
        ]
        noun = next((each for each in found if each.noun and each.forms.varies), None)
        other = next(
            (each for each in found if each.participle or (trusted and (not plural or each.lemma != word))),
            None,
        )
        return noun or known or other or Reading(Forms.invariable(word), singulars[0], None, plural)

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


def readings(rows: Iterable[str], plural: bool) -> dict[tuple[str, bool], Reading]:
    """Each form of rows of `feminine masculine neutral`, by itself and its number."""
    found: dict[tuple[str, bool], Reading] = {}
    for forms in (Forms(*row.split()) for row in rows):
        for gender, form in zip(GENDERS, forms, strict=True):
            found.setdefault(
                (form, plural), Reading(forms, forms.masculine, gender if forms.varies else None, plural)
            )
    return found
