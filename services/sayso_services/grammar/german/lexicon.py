"""German nouns for people. The dictionary confirms one by having its feminine."""

from __future__ import annotations

from sayso_services.grammar.dictionaries.lexicon import Lexicon, Reading
from sayso_services.grammar.dictionaries.morphology import Analysis


class GermanLexicon(Lexicon):
    def is_noun(self, word: str) -> bool:
        return self.dictionary.lemma(word.capitalize()) is not None

    def guess(self, word: str) -> Reading | None:
        """A word that only its ending marks as a person's."""
        for forms, _, gender, plural, _ in self.morphology.analyse(word):
            is_fixed = word in self.fixed or forms.masculine in self.fixed
            if forms.masculine in self.lists.nouns and not plural and not is_fixed:
                return Reading(forms, forms.masculine, gender, False, noun=True, known=False)
        return None

    def confirmed(self, analysis: Analysis) -> Reading | None:
        feminine, masculine, _ = analysis.singular
        if not analysis.irregular and masculine not in self.listed:
            if masculine in self.fixed or feminine in self.fixed.listed:
                return None
            has_plural = self.is_noun(feminine + "nen")  # "Medizin" only looks like a feminine.
            has_feminine = has_plural or (masculine in self.lists.nouns and self.is_noun(feminine))
            if not has_feminine or self.dictionary.lemma(masculine.capitalize()) != masculine.capitalize():
                return None
        return Reading(analysis.forms, masculine, analysis.gender, analysis.plural, noun=True)
