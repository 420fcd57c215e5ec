"""The `[people]` table of a data file. The comments in `languages/es.toml` say what each list is."""

from __future__ import annotations

from sayso.results.term import Gender
from sayso_services.grammar.data.schema import Rows, Section, Words
from sayso_services.grammar.data.wordlists import Table, WordList
from sayso_services.grammar.dictionaries.lexicon import Reading, readings
from sayso_services.grammar.dictionaries.morphology import Forms, Morphology


class PeopleWords(Section):
    pronouns: Rows
    plural_pronouns: Rows
    stressed: Rows
    plural_stressed: Rows
    quantifiers: Rows
    plural_quantifiers: Rows
    indefinites: Words
    elisions: dict[str, list[str]]
    amounts: Words
    women: Words
    men: Words
    sure_nouns: WordList
    also_things: Words
    pronouns_for_things: bool
    impersonal: Words
    articles: Words
    predeterminers: Words
    singular_numerals: Words
    numerals: Words
    intensifiers: Words
    before_one: Words
    possessives: Words
    selves: Words

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._pronouns = readings(self.pronouns, False) | readings(self.plural_pronouns, True)
        self._stressed = (
            readings(self.stressed, False) | readings(self.plural_stressed, True) or self._pronouns
        )
        self._quantifiers = readings(self.quantifiers, False) | readings(self.plural_quantifiers, True)
        for word in self.amounts:
            self._quantifiers[word, True] = Reading(Forms.invariable(word), word, None, True)
        self.genders = dict.fromkeys(self.women, Gender.FEMININE) | dict.fromkeys(self.men, Gender.MASCULINE)
        self.numerals |= self.singular_numerals

    def pronoun(self, word: str, is_subject: bool) -> Reading | None:
        table = self._pronouns if is_subject else self._stressed
        return table.get((word, False)) or table.get((word, True))

    def before_pronoun(self, word: str, pronoun: Forms) -> Forms | None:
        """The shapes of a word that elides before only some of a pronoun's forms: si elle, s'il."""
        for full, (short, *hosts) in self.elisions.items():
            shapes = Forms(*(short if form in hosts else full for form in pronoun))
            if word in shapes and shapes.varies:
                return shapes
        return None

    def quantifier(self, word: str, plural: bool) -> Reading | None:
        return self._quantifiers.get((word, plural))

    def gendered_noun(self, word: str, morphology: Morphology) -> Reading | None:
        """`word` as a noun for a woman or for a man that has no other form."""
        for lemma in (word, *morphology.singulars(word)):
            if lemma in self.genders:
                return Reading(Forms.invariable(word), lemma, self.genders[lemma], lemma != word, noun=True)
        return None
