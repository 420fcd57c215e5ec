"""German nouns for several people. In the plural only the noun has a gender: "gute Nachbarinnen"."""

from __future__ import annotations

from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.german.declension import Case, Declension

_PLURAL_ENDINGS = ("nen", "en", "e", "n", "s", "", "innen")
_UMLAUTS = str.maketrans("äöü", "aou")


class Plurals:
    def __init__(self, declension: Declension) -> None:
        self._declension = declension

    def forms(self, word: str, is_dative: bool = False) -> Forms | None:
        """Those of a plural. A masculine that has the dative's -n is one, wherever it stands."""
        stems = [word.removesuffix(ending) for ending in _PLURAL_ENDINGS if word.endswith(ending)]
        endings = self._declension.bare_endings[Case.NOMINATIVE]
        feminines, without_umlaut = (
            [stem + "in" for stem in stems],
            [stem.translate(_UMLAUTS) for stem in stems],
        )
        for singular in (*stems, *feminines, *without_umlaut):
            noun = self._declension.noun(singular, Case.NOMINATIVE, endings)
            if noun and noun.known and noun.forms.feminine.endswith("in"):
                forms = Forms(
                    noun.forms.feminine + "nen",
                    self._masculine(noun.forms, noun.lemma),
                    noun.forms.neutral + "nen",
                )
                dative = forms.masculine if forms.masculine.endswith(("n", "s")) else forms.masculine + "n"
                if word == dative or (is_dative and word in (forms.feminine, forms.neutral)):
                    return forms._replace(masculine=dative)
                if word in forms:
                    return forms
        return None

    def _masculine(self, singular: Forms, lemma: str) -> str:
        masculine = singular.masculine
        if irregular := self._declension.plurals.get(lemma):
            return masculine.removesuffix(lemma) + irregular
        if self._declension.is_weak(lemma) or masculine.endswith("or"):
            return masculine.removesuffix("e") + "en"
        if masculine.endswith("beamter"):
            return masculine.removesuffix("r")
        is_own_plural = masculine.endswith(("er", "el")) and lemma not in self._declension.stressed_ier
        return masculine if is_own_plural else singular.feminine.removesuffix("in") + "e"
