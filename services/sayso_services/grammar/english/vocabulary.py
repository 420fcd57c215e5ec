"""English word classes: the closed ones from `words.toml`, and the open ones from WordNet."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

from sayso_services.grammar.data.schema import DataTable, Section, Words
from sayso_services.grammar.data.wordlists import Table, WordList
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS, LOOKUPS, PartsOfSpeech, lookup_table
from sayso_services.text.profiles import read_toml
from sayso_services.text.word_table import cached_table

_VERB_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("s", ""), ("es", ""))


class EnglishVocabulary(Section):
    """The comments in `words.toml` say what each key is."""

    first_person: Words
    subjects: Words
    copulas: Words
    after_a_predicate: Words
    function_words: Words
    gendered_addresses: Words
    person_nouns: WordList
    feminine_nouns: Words
    masculine_nouns: Words
    other_subjects: Words
    after_an_object: Words
    quantifiers: Words
    plurals: Words
    not_people: Words

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.function_words |= self.after_a_predicate | self.subjects
        self.gendered_nouns = self.feminine_nouns | self.masculine_nouns
        self.gendered_in_any_number = self.gendered_nouns | {f"{noun}s" for noun in self.gendered_nouns}


ENGLISH = EnglishVocabulary(DataTable(read_toml(Path(__file__).with_name("words.toml")), "words.toml"))


class WordNet(PartsOfSpeech):
    """As spacy-lookups-data has it."""

    def __init__(self) -> None:
        super().__init__("en")
        self._irregular = cached_table("irregular-verbs-en", LOOKUPS, _read_irregular_verbs)
        self.verb = lru_cache(CACHED_WORDS)(self._verb)

    def _verb(self, word: str) -> str | None:
        """The base form, if the word can be a verb."""
        if irregular := self._irregular.get(word):
            return irregular
        bases = (word.removesuffix(ending) + base for ending, base in _VERB_ENDINGS if word.endswith(ending))
        return next((base for base in (word, *bases) if base in self.verbs), None)

    def knows(self, word: str) -> bool:
        return word in self.adjectives or word in self.nouns or self.verb(word) is not None


def _read_irregular_verbs() -> dict[str, str]:
    return {form: bases[0] for form, bases in lookup_table("en_lemma_exc")["verb"].items()}


@cache
def wordnet() -> WordNet:
    return WordNet()
