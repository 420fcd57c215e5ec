"""English word classes: the closed ones from `words.toml`, and the open ones from WordNet."""

from __future__ import annotations

from functools import cache, lru_cache

from sayso_services.grammar.analysis.vocabulary import Vocabulary
from sayso_services.grammar.analysis.word import Upos
from sayso_services.grammar.dictionary import CACHED_WORDS, lookup_table
from sayso_services.grammar.schema import DataTable, Words
from sayso_services.grammar.wordlists import Table, WordList

_VERB_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("s", ""), ("es", ""))


class EnglishVocabulary(Vocabulary):
    """The comments in `words.toml` say what each key is."""

    subjects_or_objects: Words
    first_person: Words
    auxiliaries: Words
    linking_verbs: Words
    complex_verbs: Words
    object_control: Words
    wishing_verbs: Words
    regarding_verbs: Words
    relatives: Words
    idiomatic: Words
    ages: Words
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
        self.tag(Upos.PRON, "me", "myself", "him", "us", "them")
        self.tag(Upos.SCONJ, *self.relatives)
        self.tag(Upos.AUX, *self.auxiliaries)
        self.gendered_nouns = self.feminine_nouns | self.masculine_nouns


ENGLISH = EnglishVocabulary(DataTable.read("english/words.toml"))


class WordNet:
    """As spacy-lookups-data has it."""

    def __init__(self) -> None:
        index = lookup_table("en_lemma_index")
        self.adjectives, self.nouns, self.verbs = (frozenset(index[name]) for name in ("adj", "noun", "verb"))
        self._irregular: dict[str, list[str]] = lookup_table("en_lemma_exc")["verb"]
        self.verb = lru_cache(CACHED_WORDS)(self._verb)

    def _verb(self, word: str) -> str | None:
        """The base form, if the word can be a verb."""
        if word in self._irregular:
            return self._irregular[word][0]
        bases = (word.removesuffix(ending) + base for ending, base in _VERB_ENDINGS if word.endswith(ending))
        return next((base for base in (word, *bases) if base in self.verbs), None)

    def is_past(self, word: str) -> bool:
        """Whether it is a past tense or a past participle."""
        return not word.endswith(("ing", "s")) and self.verb(word) not in (None, word)

    def knows(self, word: str) -> bool:
        return word in self.adjectives or word in self.nouns or self.verb(word) is not None


@cache
def wordnet() -> WordNet:
    return WordNet()
