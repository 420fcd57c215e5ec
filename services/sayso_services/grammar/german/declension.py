"""Declines a German noun phrase in the singular: determiner, adjectives and a noun for a person."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

from sayso.term import Gender
from sayso_services.grammar.lexicon import CACHED_WORDS, Lexicon, Reading, Table, WordList
from sayso_services.grammar.morphology import GENDERS, Forms
from sayso_services.text.frequency import Frequencies

_SHORTEST_ELEMENT = 4
"""Of a compound: Zahn|arzt."""


class Case(Enum):
    NOMINATIVE = "nominative"
    ACCUSATIVE = "accusative"
    DATIVE = "dative"


class Declension:
    def __init__(self, data: Table, lexicon: Lexicon, frequencies: Frequencies) -> None:
        self._lexicon, self._zipf = lexicon, frequencies.zipf
        self._weak_nouns = WordList(data["weak_nouns"])
        self._adjectival_nouns = WordList(data["adjectival_nouns"])
        self.surnames = frozenset(data["surnames"].split())
        self._determiners: dict[tuple[str, Case], tuple[Forms, Forms]] = {}
        self.bare_endings: dict[Case, Forms] = {}
        """The endings of adjectives without a determiner."""
        for case in Case:
            table = {name: Forms(*row.replace("-", "").split(" ")) for name, row in data[case.value].items()}
            self.bare_endings[case] = table["bare"]
            rows = [(table["ein"].after(stem), table["after_ein"]) for stem in data["ein_words"].split()]
            rows += [
                (table[name], table["after_der"]) for name in ("der", "derjenige", "zu") if name in table
            ]
            self._determiners.update({(form, case): row for row in rows for form in row[0]})
        self.noun = lru_cache(CACHED_WORDS)(self._noun)

    def determiner(self, word: str, case: Case) -> tuple[Forms, Forms] | None:
        """A determiner's forms, and the endings of the adjectives after it."""
        return self._determiners.get((word, case))

    def adjective(self, word: str, endings: Forms) -> Forms | None:
        """The forms of `word`, if it is an adjective with one of `endings`."""
        for ending in sorted(endings, key=len, reverse=True):
            if word.endswith(ending) and self._is_adjective_stem(stem := word.removesuffix(ending)):
                return endings.after(stem)
        return None

    def adjectival_noun(self, word: str, endings: Forms, listed_only: bool) -> Forms | None:
        """The forms of a noun that declines like an adjective: ein Angestellter, die Beste."""
        forms = self.adjective(word, endings)
        if forms is None or word in self._lexicon.fixed:
            return None
        stem = forms.feminine.removesuffix(endings.feminine)
        if stem.endswith("beamt"):  # Only the masculine is adjectival.
            return None
        return forms if stem in self._adjectival_nouns or not listed_only else None

    def _is_adjective_stem(self, stem: str) -> bool:
        """Adjectives, unlike nouns, are found with every ending."""
        if stem in self._adjectival_nouns:
            return True
        return len(stem) > 2 and sum(self._zipf(stem + ending) > 0 for ending in ("e", "er", "es", "em")) == 4

    def _noun(self, word: str, case: Case, endings: Forms) -> Reading | None:
        """A noun for a person, simple or compound, after a determiner that gives adjectives `endings`."""
        if word in self._lexicon.fixed:
            return None
        for stem, reading in self._last_elements(word, case):
            forms = reading.forms.after(stem)
            if forms.masculine.endswith("beamter"):
                masculine = forms.masculine.removesuffix("er") + endings.masculine
            elif case is not Case.NOMINATIVE and forms.masculine in self._weak_nouns:
                masculine = forms.masculine.removesuffix("e") + "en"
            else:
                masculine = forms.masculine
            forms = forms.spelling(Gender.MASCULINE, masculine)
            if word in forms:
                return reading._replace(forms=forms, gender=GENDERS[forms.index(word)])
        return None

    def _last_elements(self, word: str, case: Case) -> Iterator[tuple[str, Reading]]:
        citations = [word, word + "r"] if word.endswith("beamte") else [word]
        if case is not Case.NOMINATIVE and word.endswith("en"):
            citations += [word[:-1], word[:-2], word[:-1] + "r"]
        for citation in citations:
            for cut in (0, *range(_SHORTEST_ELEMENT - 1, len(citation) - _SHORTEST_ELEMENT + 1)):
                reading = self._lexicon.read(citation[cut:], False)
                if (
                    reading
                    and reading.noun
                    and (cut == 0 or self._lexicon.is_listed(reading) or len(citation) - cut > 6)
                ):
                    if citation[:cut] + reading.lemma not in self._lexicon.fixed:
                        yield citation[:cut], reading
