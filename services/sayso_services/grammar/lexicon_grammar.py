"""The base of a grammar whose forms come from a table of endings, which a dictionary confirms."""

from __future__ import annotations

from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import Dictionary
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.grammar import Grammar


class LexiconGrammar(Grammar):
    has_rules = True
    lexicon_type: type[Lexicon] = Lexicon

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.dictionary = Dictionary(language)
        self.lexicon = self.lexicon_type(data["lexicon"], self.dictionary, self.is_regular_participle)

    def kind_of(self, word: str) -> WordKind:
        lexicon = self.lexicon
        readings = [each for plural in (False, True) if (each := lexicon.read(word, plural))]
        if varying := [each for each in readings if each.forms.varies]:
            return WordKind.PAIRED if any(each.noun for each in varying) else WordKind.AGREEING
        if readings:
            return WordKind.COMMON
        lemmas = (word, *lexicon.morphology.singulars(word))
        is_fixed = any(each in lexicon.fixed.listed or each in self.people.genders for each in lemmas)
        return WordKind.FIXED if is_fixed else WordKind.OTHER

    def is_regular_participle(self, word: str) -> bool:
        return False

    def lemmas(self, word: str) -> list[str]:
        reading = self.lexicon.read(word, False)
        return [each for each in (reading and reading.lemma, self.dictionary.lemma(word)) if each]

    def is_another_word(self, forms: Forms) -> bool:
        return self.lexicon.is_another_word(forms)

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        rows = (analysis.forms for analysis in self.lexicon.morphology.analyse(feminine))
        return next((forms.neutral for forms in rows if forms[:2] == (feminine, masculine)), None)
