"""The interface that each language's grammar implements, and how a grammar is loaded."""

from __future__ import annotations

import importlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from functools import cache

from sayso.errors import LanguageError
from sayso.results.term import Referent
from sayso.text.tokens import Token
from sayso_services.grammar.agreement.group import Agreement, Run
from sayso_services.grammar.analysis.address import AddressWords
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.speech import Speech, SpeechWords
from sayso_services.grammar.data.schema import DataTable
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.english.glossary import Glossary
from sayso_services.grammar.inflection.dictionary import Dictionary
from sayso_services.grammar.inflection.lexicon import Lexicon, Reading
from sayso_services.grammar.inflection.morphology import Forms
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.text.profiles import PROFILE_KEYS, profile_data

_PACKAGE = "sayso_services.grammar.languages"
_loading = threading.Lock()


class MissingDictionaryError(LanguageError):
    """A language's extra is not installed."""


class Grammar(ABC):
    """The grammar of one language. `languages/xx.py` names its subclass `GRAMMAR`; `xx.toml` is its data."""

    lexicon_type: type[Lexicon] = Lexicon
    address_type: type[AddressWords] = AddressWords

    def __init__(self, language: str, data: Table) -> None:
        self.language = language
        self.read_dictionaries(data)
        self.address = self.address_type(data.get("address", {}))
        self.people = PeopleWords(data.get("people", {}))
        self.speech = Speech(SpeechWords(data), lambda word: self.is_first_person(word) is True)
        self.glossary = Glossary(data.get("glossary", "").split(), self.lemmas, self.is_first_person)

    def read_dictionaries(self, data: Table) -> None:
        """A language with a dictionary of its own overrides this, and the four methods that use `lexicon`."""
        self.dictionary = Dictionary(self.language)
        self.lexicon = self.lexicon_type(data["lexicon"], self.dictionary, self.is_regular_participle)

    @abstractmethod
    def find(self, sentence: Sentence) -> Iterable[Agreement]:
        """Every group of words that agrees, or may agree, with "I", "we" or "you". No two overlap."""

    def find_you_and_we(self, sentence: Sentence, found: Sequence[Agreement]) -> Iterable[Agreement]:
        """A closer search, for when the gender of "you" or "we" was declared. `found` is what `find` gave.

        What it gives may overlap the speaker's groups. A certain group then wins over a doubtful one.
        """
        return [each for each in found if each.referent is not Referent.SPEAKER]

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterable[Agreement]:
        """The forms of the words that the tagger found, with the rest of their groups."""
        return ()

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        """False only if `find` would find nothing in a text with these tokens. It is a quick test."""
        return True

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        """The same for the tokens of one sentence, of which more can be told."""
        return self.may_mark_gender(sentence)

    def may_vary(self, word: str) -> bool:
        """False only if no rewrite would replace this token, in any sentence."""
        return True

    def mentions(self, sentence: Sentence, names: Container[str]) -> Sequence[Mention]:
        """Who else is spoken of, in order, with what agrees with each. `names` are known to be names."""
        return ()

    def reported_speech(self, sentence: Sentence) -> range:
        """The tokens that someone else may be saying without quotation marks: "dijo: estoy cansada"."""
        return self.speech.reported(sentence.words, len(sentence))

    def is_first_person(self, word: str) -> bool | None:
        """Whether a word is in the first person singular; None if other persons share its form."""
        return None

    def expects_more(self, word: str) -> bool:
        """Whether a phrase can't end with a word, so that a pause after it is only a hesitation."""
        return False

    def is_regular_participle(self, word: str) -> bool:
        return False

    def lemmas(self, word: str) -> list[str]:
        reading = self.lexicon.read(word, False)
        return [each for each in (reading and reading.lemma, self.dictionary.lemma(word)) if each]

    def join_tokens(self, tokens: list[Token]) -> list[Token]:
        """Make one token of several that are one word in this language."""
        return tokens

    def is_another_word(self, forms: Forms) -> bool:
        """Whether a neutral form is spelt like an unrelated word."""
        return self.lexicon.is_another_word(forms)

    def to_style(self, neutral: str, style: str) -> str:
        """Respell a neutral form from the first style."""
        return neutral

    def from_style(self, word: str) -> str:
        """Respell a word in the first style, if it is a neutral form in another."""
        return word

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        """The neutral that goes with two forms of any word; None if the language's endings don't give one."""
        rows = (analysis.forms for analysis in self.lexicon.morphology.analyse(feminine))
        return next((forms.neutral for forms in rows if forms[:2] == (feminine, masculine)), None)

    def is_speakers_choice(self, noun: Reading, sentence: Sentence) -> bool:
        """Whether a noun has its gender from the source, as "sister" does, and not from the translator."""
        lists = self.lexicon.lists
        if noun.lemma in lists.chosen_for:
            return not sentence.source or not sentence.source.mentions(lists.chosen_for[noun.lemma].split())
        return noun.lemma in lists.kin and sentence.source is not None and sentence.source.states_gender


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
