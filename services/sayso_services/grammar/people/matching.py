"""Finds the mentions that the user's declarations mean: by a name, or as an English word's translation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from operator import attrgetter, itemgetter

from sayso.errors import InputError
from sayso.results.term import Gender
from sayso.text.tokens import tokenize
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood
from sayso_services.grammar.english.vocabulary import ENGLISH
from sayso_services.grammar.people.english import OBJECTS, PRONOUNS, EnglishText, EnglishWord, nearby
from sayso_services.text.romanising import romanise

_POSITION = attrgetter("position")
_ALIKE = 0.5
"""How much of their spelling two words share if one is the other's cognate."""
_SAME = 0.7
"""The same where they begin differently, or neither is known to name a person."""
_LEAST_FIT = 0.0
_RIVALRY = 0.5
"""How much it counts against a mention that another English word fits it better."""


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

    def meant(self, nouns: Sequence[Mention], english: EnglishText | None) -> dict[str, list[Mention]]:
        """By each name or word that either text has. No two words share a mention: the better fit gets it."""
        meant: dict[str, list[Mention]] = {}
        fits: list[tuple[float, str, EnglishWord, Mention]] = []
        names = [each for each in nouns if each.kind is MentionKind.NAME]
        persons = [each for each in nouns if each.personhood >= Personhood.LIKELY]
        for name in (each for each in self.genders if each not in self.pronouns):
            words, capitalised = self.words[name], name[0].isupper()
            if named := [each for each in names if f" {' '.join(words)} " in f" {each.lemma} "]:
                meant[name] = named
            elif english:
                for word in english.find(words, capitalised):
                    meant[name] = []
                    near = [
                        each for own in (nouns, persons) for each in nearby(own, word.position, _POSITION)
                    ]
                    fits += [(fit, name, word, each) for each, fit in _fits(word, near, english, capitalised)]
        settled, owners = set[tuple[str, EnglishWord]](), dict[Mention, str]()
        for _, name, word, mention in sorted(fits, key=itemgetter(0), reverse=True):
            if (name, word) not in settled and owners.setdefault(mention, word.text) == word.text:
                settled.add((name, word))
                meant[name].append(mention)
        return meant


def _fits(
    word: EnglishWord, mentions: Sequence[Mention], english: EnglishText, capitalised: bool
) -> Iterator[tuple[Mention, float]]:
    """It counts against a mention that another English word for a person has a better claim to it."""
    rivals = [each for each in nearby(english.people, word.position, _POSITION) if each != word]
    for mention in mentions:
        fit = _fit(word, mention, capitalised)
        lead = max((_fit(rival, mention, False) - fit for rival in rivals), default=0)
        if (fit := fit - _RIVALRY * max(lead, 0)) > _LEAST_FIT:
            yield mention, fit


def _fit(word: EnglishWord, mention: Mention, capitalised: bool) -> float:
    """How well a mention would translate a word, by its place, number, spelling and kind."""
    alike = _likeness(word.text, romanise(mention.head.form))
    if not _may_translate(word, mention, alike, capitalised):
        return _LEAST_FIT
    kind = 0.7 if word.is_quantifier and mention.is_quantifier else 0.4 * mention.personhood - 0.3
    is_gendered = mention.fixed and mention.personhood is Personhood.SURE  # "padre" needs a "father".
    kind -= 0.7 * (is_gendered and word.text not in ENGLISH.gendered_in_any_number)
    number = 0.6 * (word.plural == mention.plural)
    return 1.5 * alike + kind + number - 1.5 * abs(mention.position - word.position)


def _may_translate(word: EnglishWord, mention: Mention, alike: float, capitalised: bool) -> bool:
    """The less surely either of them names a person, the more alike they must be spelt."""
    if mention.kind is MentionKind.NAME or (capitalised and mention.personhood is not Personhood.SURE):
        return alike > 0
    if mention.is_quantifier:
        return word.is_quantifier or word.plural or word.text in ENGLISH.function_words
    return bool(mention.personhood) or alike > (0 if word.may_be_person else _SAME)


def _likeness(english: str, translated: str) -> float:
    """How much of their spelling two cognates share; 0 for any other two words."""
    shared = SequenceMatcher(None, english, translated).ratio()
    least = _ALIKE if english[0] in translated[:2] or english in translated else _SAME
    return shared if shared >= least else 0
