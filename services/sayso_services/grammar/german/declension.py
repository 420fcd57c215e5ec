"""Declines the words of a German noun phrase in the singular: determiner, adjective and noun."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.data.schema import Section, Words
from sayso_services.grammar.data.wordlists import Table, WordList
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.dictionaries.lexicon import Lexicon, Reading
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms

_SHORTEST_FIRST_ELEMENT = 3
_SHORTEST_LAST_ELEMENT = 4
_SHORTEST_UNLISTED_ELEMENT = 7
"""Of a compound: Zahn|arzt. A short ending that is not listed is too often an accident."""


class Case(Enum):
    NOMINATIVE = "nominative"
    ACCUSATIVE = "accusative"
    DATIVE = "dative"
    GENITIVE = "genitive"


UNMARKED_CASES = Case.NOMINATIVE, Case.ACCUSATIVE, Case.DATIVE
"""Those of a subject, a predicate or an object."""


class Determiner(NamedTuple):
    forms: Forms
    endings: Forms
    """Those of the adjectives after it."""


def _row(row: str) -> Forms:
    return Forms(*(form.replace("_", " ") for form in row.replace("-", "").split(" ")))


class Declension(Section):
    """The `[declension]` table of `languages/de.toml`, whose comments say what each key is."""

    weak_nouns: WordList
    adjectival_nouns: WordList
    adjectives: WordList
    stressed_ier: WordList
    ein_words: Words
    plurals: dict[str, str]

    def __init__(self, data: Table, lexicon: Lexicon) -> None:
        super().__init__(data)
        self._lexicon, self._lemma = lexicon, lexicon.dictionary.lemma
        self._determiners: dict[tuple[str, Case], Determiner] = {}
        self.bare_endings: dict[Case, Forms] = {}
        """The endings of adjectives without a determiner."""
        for case in Case:
            rows = {name: _row(row) for name, row in data[case.value].items()}
            self.bare_endings[case] = rows.pop("bare")
            ein, after_ein, after_der = rows.pop("ein"), rows.pop("after_ein"), rows.pop("after_der")
            determiners = [Determiner(ein.after(stem), after_ein) for stem in self.ein_words]
            determiners += [
                Determiner(row, after_ein if name == "euer" else after_der) for name, row in rows.items()
            ]
            self._determiners.update({(form, case): row for row in determiners for form in row.forms})
        self.noun = lru_cache(CACHED_WORDS)(self._noun)

    def determiner(self, word: str, case: Case) -> Determiner | None:
        return self._determiners.get((word, case))

    def pronoun(self, word: str, *cases: Case) -> Forms | None:
        """The forms of a determiner that stands alone, in the first case that it can be: einer, jede."""
        for case in cases:
            forms = self.adjective(word, self.bare_endings[case], trusted=True)
            if forms and self.determiner(forms.feminine, case):
                return forms
        return None

    def adjective(self, word: str, endings: Forms, trusted: bool = False) -> Forms | None:
        """The forms of `word` as an adjective with one of `endings`. Its place may make it `trusted`."""
        for ending in sorted(endings, key=len, reverse=True):
            stem = word.removesuffix(ending)
            if stem != word and len(stem) > 2 and (trusted or self._declines(stem)):
                return endings.after(stem)
        return None

    def adjectival_noun(self, word: str, endings: Forms, determined: bool) -> Forms | None:
        """The forms of a noun that declines like an adjective: Angestellter, die Beste."""
        forms = self.adjective(word, endings)
        if forms is None or (word in self._lexicon.fixed and not (determined and word == "lieber")):
            return None
        stem = forms.feminine.removesuffix(endings.feminine)
        if stem in self.adjectival_nouns:
            return forms
        # "Lehrer" and "Laie" have a feminine of their own, and so has "Beamter".
        is_ordinary = self._lexicon.read(word, False) or stem.endswith("beamt") or self.is_agent(word)
        return forms if determined and not is_ordinary else None

    def may_be_noun(self, word: str) -> bool:
        """For text without capitals: the dictionary has it as a noun, or as nothing else."""
        return self._lemma(word.capitalize()) is not None or self._lemma(word) is None

    def is_agent(self, word: str) -> bool:
        """Whether a word in -er is made from a verb, as "Bändiger" and "Giftmischer" are."""
        stem = word.removesuffix("er")
        verbs = (f"{stem[cut:]}en" for cut in range(len(stem) - _SHORTEST_LAST_ELEMENT))
        return (
            stem != word
            and stem not in self.adjectival_nouns
            and any(self._lemma(each) == each for each in verbs)
        )

    def is_weak(self, lemma: str) -> bool:
        """Whether a masculine takes -en outside the nominative. The dictionary then has no genitive in -s."""
        if lemma in self.weak_nouns:
            return True
        noun = lemma.capitalize()
        has_form = {ending: self._lemma(noun + ending) == noun for ending in ("en", "s", "es", "e")}
        return has_form == {"en": True, "s": False, "es": False, "e": False}

    def is_comparative(self, word: str) -> bool:
        return (
            word.endswith("er")
            and self._lemma(word + "es") is not None
            and self._lemma(word) not in (None, word)
        )

    def _declines(self, stem: str) -> bool:
        """Only an adjective takes "-em". Dictionaries lack most declined participles."""
        if stem in self.adjectival_nouns or stem in self.adjectives or self._lemma(stem + "em"):
            return True
        is_participle = stem.startswith(("ge", "be", "ver", "er")) and stem.endswith(("t", "en"))
        return is_participle and (self._lemma(stem) or "").endswith("en")

    def _noun(self, word: str, case: Case, endings: Forms) -> Reading | None:
        """A noun for a person, simple or compound, in a place where adjectives have `endings`."""
        if word in self._lexicon.fixed and word not in self._lexicon.listed:
            return None
        for stem, reading in self._last_elements(word, case):
            forms = reading.forms.after(stem)
            masculine = forms.masculine
            if masculine.endswith("beamter"):
                masculine = masculine.removesuffix("er") + endings.masculine
            elif case is not Case.NOMINATIVE and self.is_weak(reading.lemma):
                masculine = masculine.removesuffix("e") + "en"
            elif case is not Case.NOMINATIVE and masculine in ("bauer", "nachbar"):
                masculine += "n"
            elif case is Case.GENITIVE:
                is_long = word.endswith("es") or masculine.endswith(("s", "z", "zt", "nd"))
                masculine += "es" if is_long else "s"
            forms = forms.spelling(Gender.MASCULINE, masculine)
            if word in forms:
                return reading._replace(forms=forms, gender=GENDERS[forms.index(word)])
        return None

    def _last_elements(self, word: str, case: Case) -> Iterator[tuple[str, Reading]]:
        """Each way to read `word` as a first element, maybe empty, and a noun. The longest noun is first."""
        citations = [word, word + "r"] if word.endswith("beamte") else [word]
        if case is not Case.NOMINATIVE and word.endswith(("en", "rn")):
            citations += [word[:-1], word[:-2], word[:-1] + "r"]
        if case is Case.GENITIVE and word.endswith("s"):
            citations += [word[:-1], word.removesuffix("es")]
        for cut in (0, *range(_SHORTEST_FIRST_ELEMENT, len(word) - _SHORTEST_LAST_ELEMENT + 1)):
            for last in (citation[cut:] for citation in citations):
                reading = (
                    self._lexicon.read(last, False)
                    if len(last) >= _SHORTEST_LAST_ELEMENT or not cut
                    else None
                )
                is_long = not cut or len(last) >= _SHORTEST_UNLISTED_ELEMENT
                if reading and reading.noun and (is_long or self._lexicon.is_listed(reading)):
                    yield word[:cut], reading
        yield from (("", guess) for citation in citations if (guess := self._lexicon.guess(citation)))
