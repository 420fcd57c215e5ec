"""The `[people]` table of a data file. The comments in `languages/es.toml` say what each list is."""

from __future__ import annotations

from sayso.term import Gender
from sayso_services.grammar.lexicon import Reading, readings
from sayso_services.grammar.morphology import Forms, Morphology
from sayso_services.grammar.wordlists import Table, WordList, word_set


class PeopleWords:
    def __init__(self, data: Table) -> None:
        def table(name: str) -> dict[tuple[str, bool], Reading]:
            return readings(data.get(name, ()), False) | readings(data.get(f"plural_{name}", ()), True)

        self._pronouns, self._stressed, self._quantifiers = map(
            table, ("pronouns", "stressed", "quantifiers")
        )
        self._stressed = self._stressed or self._pronouns
        self._elisions: Table = data.get("elisions", {})
        for word in word_set(data, "amounts"):
            self._quantifiers[word, True] = Reading(Forms.invariable(word), word, None, True)
        self.genders = dict.fromkeys(word_set(data, "women"), Gender.FEMININE)
        self.genders |= dict.fromkeys(word_set(data, "men"), Gender.MASCULINE)
        self.sure_nouns = WordList(data, "sure_nouns")
        self.also_things = word_set(data, "also_things")
        self.pronouns_for_things: bool = data.get("pronouns_for_things", False)
        self.impersonal = word_set(data, "impersonal")
        self.articles = word_set(data, "articles")
        self.predeterminers = word_set(data, "predeterminers")
        self.singular_numerals = word_set(data, "singular_numerals")
        self.numerals = word_set(data, "numerals") | self.singular_numerals
        self.intensifiers = word_set(data, "intensifiers")
        self.before_one = word_set(data, "before_one")
        self.possessives = word_set(data, "possessives")
        self.selves = word_set(data, "selves")

    def pronoun(self, word: str, is_subject: bool) -> Reading | None:
        table = self._pronouns if is_subject else self._stressed
        return table.get((word, False)) or table.get((word, True))

    def before_pronoun(self, word: str, pronoun: Forms) -> Forms | None:
        """The shapes of a word that elides before only some of a pronoun's forms: si elle, s'il."""
        for full, (short, *hosts) in self._elisions.items():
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
