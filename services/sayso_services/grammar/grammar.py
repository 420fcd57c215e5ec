"""What every language provides, and how languages are found."""

from __future__ import annotations

import importlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from functools import cache
from importlib import resources

from sayso_services.grammar.agreement import Agreement
from sayso_services.grammar.lexicon import RAREST, Lexicon, Reading
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.sentence import Sentence
from sayso_services.grammar.wordlists import Expressions, Table, read_data, word_set
from sayso_services.text.frequency import Frequencies

_PACKAGE = "sayso_services.grammar.languages"
_LONGEST_ATTRIBUTION = 4
"""Tokens after the verb in "…, dijo mi madre."."""
_loading = threading.Lock()


class Grammar(ABC):
    """The grammar of one language. `languages/xx.py` names its subclass `GRAMMAR`; `xx.toml` is its data."""

    def __init__(self, language: str, data: Table) -> None:
        self.frequencies = Frequencies(language, RAREST)
        self.lexicon = Lexicon(data["lexicon"], self.frequencies)
        self.people = PeopleWords(data.get("people", {}))
        self._kin = word_set(data["lexicon"], "kin")
        self._chosen_for: Table = data["lexicon"].get("chosen_for", {})
        self._speech_verbs = Expressions(data, "speech_verbs")

    @abstractmethod
    def find(self, sentence: Sentence) -> Iterable[Agreement]:
        """Every group of words that agrees with "I", "we" or "you". No two overlap."""

    def mentions(self, sentence: Sentence, names: Container[str]) -> Sequence[Mention]:
        """Who else is spoken of, in order, with what agrees with each. `names` are known to be names."""
        return ()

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
        source = sentence.source
        if noun.lemma in self._chosen_for:
            return not source or not source.mentions(self._chosen_for[noun.lemma].split())
        return noun.lemma in self._kin and source is not None and source.states_gender

    def reported_speech(self, sentence: Sentence) -> range:
        """The tokens that someone else may be saying without quotation marks: "dijo: estoy cansada"."""
        words = sentence.words
        if self._speech_verbs.by_first_word.keys().isdisjoint(words):
            return range(0)
        for index in range(len(sentence)):
            if length := self._speech_verbs.length_at(words, index):
                end = index + length
                if ":" in words[end : end + 3] or words[end] == ",":
                    return range(end, len(sentence))
                if words[index - 1] in (",", "—", "–") and len(sentence) - end <= _LONGEST_ATTRIBUTION:
                    return range(index)
        return range(0)


@cache
def languages() -> tuple[str, ...]:
    """The languages that have a grammar."""
    names = (file.name for file in resources.files(_PACKAGE).iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def neutral_styles(language: str) -> tuple[str, ...]:
    """The ways in which a language writes neutral forms, the default first."""
    return tuple(_data(language)["neutral_styles"])


def load_grammar(language: str) -> Grammar:
    """The one grammar of `language` in this process. The first call takes up to a second."""
    with _loading:
        return _grammar(language)


@cache
def _data(language: str) -> Table:
    return read_data(f"languages/{language}.toml")


@cache
def _grammar(language: str) -> Grammar:
    grammar: type[Grammar] = importlib.import_module(f"{_PACKAGE}.{language}").GRAMMAR
    return grammar(language, _data(language))
