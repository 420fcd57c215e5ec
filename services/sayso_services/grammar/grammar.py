"""The interface that each language's grammar implements, and how a grammar is loaded."""

from __future__ import annotations

import importlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache

from sayso.errors import LanguageError
from sayso.results.term import Referent
from sayso.text.tokens import Token
from sayso_services.grammar.analysis.address import AddressWords
from sayso_services.grammar.analysis.agreement import Agreement, Run
from sayso_services.grammar.analysis.people_words import PeopleWords
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.speech import Speech, SpeechWords
from sayso_services.grammar.analysis.syntax import Mention
from sayso_services.grammar.data.schema import DataTable
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.english.glossary import Glossary
from sayso_services.text.profiles import PROFILE_KEYS, profile_data

_PACKAGE = "sayso_services.grammar.languages"
_loading = threading.Lock()


class MissingDictionaryError(LanguageError):
    """A language's extra is not installed."""


class Grammar(ABC):
    """The grammar of one language. `languages/xx.py` names its subclass `GRAMMAR`; `xx.toml` is its data.

    A language needs only `kind_of` and `inflect_tagged`. Words are in normal form.
    """

    address_type: type[AddressWords] = AddressWords
    has_rules = False
    """Whether it overrides `find` and `mentions`."""

    def __init__(self, language: str, data: Table) -> None:
        self.language = language
        self.kind = lru_cache(CACHED_WORDS)(lambda word: self.kind_of(self.from_style(word)))
        self.address = self.address_type(data.get("address", {}))
        self.people = PeopleWords(data.get("people", {}))
        self.speech = Speech(SpeechWords(data), lambda word: self.is_first_person(word) is True)
        self.glossary = Glossary(data.get("glossary", "").split(), self.lemmas, self.is_first_person)

    @abstractmethod
    def kind_of(self, word: str) -> WordKind:
        """What the dictionaries say of a word. `kind` caches it, and reads any neutral style."""

    @abstractmethod
    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterable[Agreement]:
        """The forms of the words that the tagger found, with the rest of their groups."""

    def find(self, sentence: Sentence) -> Iterable[Agreement]:
        """The groups that rules tie to "I", "we" or "you". No two overlap."""
        return ()

    def takes_in_others(self, sentence: Sentence, group: Referent) -> bool:
        """Whether "we", or a plural "you", has a member whose gender is not the group's to declare."""
        return False

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        """False only if a text with these tokens has no term. It is a quick test."""
        return any(map(self.may_vary, words))

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        """The same for the tokens of one sentence, of which more can be told."""
        return self.may_mark_gender(sentence)

    def may_describe_person(self, sentence: Sequence[str]) -> bool:
        """Whether to ask the tagger about "I", though the English doesn't seem to describe them."""
        return not self.has_rules or any(self.kind(word) is WordKind.PAIRED for word in sentence)

    def may_vary(self, word: str) -> bool:
        """False only if no rewrite would replace this token, in any sentence."""
        return self.kind(word).varies

    def mentions(self, sentence: Sentence, names: Container[str]) -> Sequence[Mention]:
        """Who else is spoken of, in order, with what agrees with each. `names` are known to be names."""
        return ()

    def is_first_person(self, word: str) -> bool | None:
        """Whether a word is in the first person singular; None if other persons share its form."""
        return None

    def expects_more(self, word: str) -> bool:
        """Whether a phrase can't end with a word, so that a pause after it is only a hesitation."""
        return False

    def lemmas(self, word: str) -> list[str]:
        """By which the glossary finds it."""
        return []

    def join_tokens(self, tokens: list[Token]) -> list[Token]:
        """Make one token of several that are one word in this language."""
        return tokens

    def is_another_word(self, forms: Forms) -> bool:
        """Whether a neutral form is spelt like an unrelated word."""
        return False

    def to_style(self, neutral: str, style: str) -> str:
        """Respell a neutral form from the first style."""
        return neutral

    def from_style(self, word: str) -> str:
        """Respell a word in the first style, if it is a neutral form in another."""
        return word

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        """The neutral that goes with two forms of any word; None if the language's endings don't give one."""
        return None


def load_grammar(language: str) -> Grammar:
    """The one grammar of `language` in this process."""
    with _loading:
        return _grammar(language)


def build_grammar(kind: type[Grammar], language: str, data: DataTable) -> Grammar:
    """Raises `LanguageError` if the data has a key that nothing reads."""
    for key in PROFILE_KEYS:
        data.get(key)
    grammar = kind(language, data)
    data.refuse_unknown_keys()
    return grammar


@cache
def _grammar(language: str) -> Grammar:
    data = DataTable(profile_data(language), f"{language}.toml")
    return build_grammar(importlib.import_module(f"{_PACKAGE}.{language}").GRAMMAR, language, data)
