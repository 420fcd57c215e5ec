"""Finds the mentions that the user's declarations mean: by a name, or as an English word's translation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from operator import itemgetter
from typing import NamedTuple

from sayso.errors import InputError
from sayso.results.term import Gender
from sayso.text.tokens import tokenize
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood
from sayso_services.grammar.english.vocabulary import ENGLISH
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.people.english import OBJECTS, PRONOUNS, EnglishText, EnglishWord, nearby
from sayso_services.text.language import zipf
from sayso_services.text.romanising import romanise

_ALIKE = 0.5
"""How much of their spelling two words share if one is the other's cognate."""
_SAME = 0.7
"""The same where they begin differently, or neither is known to name a person."""
_RIVALRY = 0.5
"""How much it counts against a mention that another English word fits it better."""
_NEAR = 0.15
"""As a share of the text."""
_COMMON_WORD = 4.2
"""On the Zipf scale. So common a word, if it is not known to name a person, mostly names something else."""


class Match(NamedTuple):
    name: str
    """As it was declared."""
    mention: Mention
    is_sure: bool = True


class DeclaredPeople:
    """The people whom the user asks about: each by a name, or by a word of the source such as "teacher"."""

    def __init__(self, genders: Mapping[str, Gender | None]) -> None:
        self.genders = genders
        self.words = {name: [token.text.removesuffix("'s") for token in tokenize(name)] for name in genders}
        if not all(any(map(str.isalpha, name)) for name in genders):
            raise InputError("give each person by a name, or by a word of the source")
        self.name_words = frozenset(
            word for name in genders if name[0].isupper() for word in self.words[name]
        )
        """Words that are names wherever they have a capital."""
        self.pronouns = {name: each for name in genders if (each := OBJECTS.get(name, name)) in PRONOUNS}
        """Those that are given as "she" or "them", each with its subject's form."""


class Matching:
    """`nouns` are in order. No two English words share a mention: the better fit gets it."""

    def __init__(
        self, declared: DeclaredPeople, nouns: Sequence[Mention], english: EnglishText, grammar: Grammar
    ) -> None:
        self._english, self._glossary, self._language = english, grammar.glossary, grammar.language
        self._candidates = nouns, [each for each in nouns if each.personhood >= Personhood.LIKELY]
        self.matches: list[Match] = []
        names = [each for each in nouns if each.kind is MentionKind.NAME]
        sought: list[tuple[str, EnglishWord]] = []
        for name in (each for each in declared.genders if each not in declared.pronouns):
            words = declared.words[name]
            named = [Match(name, each) for each in names if f" {' '.join(words)} " in f" {each.lemma} "]
            self.matches += named
            sought += [] if named else [(name, word) for word in english.find(words, name[0].isupper())]
        self.matches += self._translations(sought)
        found = {match.name for match in self.matches}
        self.unfound = [name for name in dict(sought) if declared.genders[name] and name not in found]
        """Those who are declared and stand in the source, and for whom the translation has no known word."""

    def _translations(self, sought: Sequence[tuple[str, EnglishWord]]) -> Iterator[Match]:
        fits = [
            (fit, name, word, mention)
            for name, word in sought
            for mention, fit in self._fits(word, name[0].isupper())
        ]
        settled, owners = set[tuple[str, EnglishWord]](), dict[Mention, str]()
        for _, name, word, mention in sorted(fits, key=itemgetter(0), reverse=True):
            if (name, word) not in settled and owners.setdefault(mention, word.text) == word.text:
                settled.add((name, word))
                yield Match(name, mention, self._is_sure(word, mention))

    def _fits(self, word: EnglishWord, capitalised: bool) -> Iterator[tuple[Mention, float]]:
        """It counts against a mention that another English word for a person has a better claim to it."""
        rivals = [each for each in nearby(self._english.people, word.position) if each != word]
        for mention in (each for own in self._candidates for each in nearby(own, word.position)):
            fit = self._fit(word, mention, capitalised)
            lead = max((self._fit(rival, mention, False) - fit for rival in rivals), default=0)
            if (fit := fit - _RIVALRY * max(lead, 0)) > 0:
                yield mention, fit

    def _fit(self, word: EnglishWord, mention: Mention, capitalised: bool) -> float:
        """How well a mention would translate a word, by its place, number, spelling and kind."""
        alike = self._likeness(word, mention)
        if not (_is_aligned(word, mention) and _may_translate(word, mention, alike, capitalised)):
            return 0
        kind = 0.7 if word.is_quantifier and mention.is_quantifier else 0.4 * mention.personhood - 0.3
        is_gendered = mention.fixed and mention.personhood is Personhood.SURE  # "padre" needs a "father".
        kind -= 0.7 * (is_gendered and word.text not in ENGLISH.gendered_in_any_number)
        number = 0.6 * (word.plural == mention.plural)
        return 1.5 * alike + kind + number - 1.5 * abs(mention.position - word.position)

    def _likeness(self, word: EnglishWord, mention: Mention) -> float:
        """How much of their spelling two cognates share; 1 if the glossary joins them, and 0 for others."""
        english, translated = word.text, romanise(mention.head.form)
        if self._glossary.translates(mention.head.form, english):
            return 1
        shared = SequenceMatcher(None, english, translated).ratio()
        least = _ALIKE if english[0] in translated[:2] or english in translated else _SAME
        return shared if shared >= least else 0

    def _is_sure(self, word: EnglishWord, mention: Mention) -> bool:
        """The word's own translation may be missing, or unknown, and the best fit is then another's."""
        if word.is_quantifier or (mention.personhood and self._likeness(word, mention)):
            return True
        if word.plural != mention.plural and not word.is_adjective:
            return False
        rivals = (each for each in nearby(self._english.people, mention.position) if each != word)
        if any(self._likeness(each, mention) >= _SAME for each in rivals):
            return False
        if mention.personhood >= Personhood.LIKELY:
            return True
        is_near = abs(mention.position - word.position) < _NEAR
        return is_near and (word.is_adjective or zipf(mention.head.form, self._language) < _COMMON_WORD)


def _is_aligned(word: EnglishWord, mention: Mention) -> bool:
    """Whether the mention's sentence may translate one that has the word. An aside has no English."""
    sources, spellings = mention.sentence.find_sources(), (word.text, f"{word.text}'s")
    return not sources or any(source and source.mentions(spellings) for source in sources)


def _may_translate(word: EnglishWord, mention: Mention, alike: float, capitalised: bool) -> bool:
    """The less surely either of them names a person, the more alike they must be spelt."""
    if mention.kind is MentionKind.NAME or (capitalised and mention.personhood is not Personhood.SURE):
        return alike > 0
    if mention.is_quantifier:
        return word.is_quantifier or word.plural or word.text in ENGLISH.function_words
    return bool(mention.personhood) or alike > (0 if word.may_be_person else _SAME)
