"""The words of an English source that stand for a person, or give one a gender, and where they are."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from sayso.results.term import Gender
from sayso.text.tokens import Token, tokenize
from sayso_services.grammar.analysis.syntax import Mention
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

Item = TypeVar("Item", "EnglishWord", Mention)

_NEIGHBOURS = 4
_FARTHEST_PRONOUN = 0.3

PRONOUNS = {"he", "she", "they"}
OBJECTS = {"her": "she", "him": "he", "them": "they", "it": "it"}

_NOUNS = dict.fromkeys(ENGLISH.feminine_nouns, Gender.FEMININE) | dict.fromkeys(
    ENGLISH.masculine_nouns, Gender.MASCULINE
)
_SUBJECTS = {"she": Gender.FEMININE, "he": Gender.MASCULINE}
_POSSESSIVES = dict.fromkeys(("her", "hers", "herself"), Gender.FEMININE)
_POSSESSIVES |= dict.fromkeys(("his", "himself"), Gender.MASCULINE)


class EnglishWord(NamedTuple):
    text: str
    position: float
    """From 0 to 1."""
    gender: Gender | None = None

    @property
    def plural(self) -> bool:
        return (
            self.text in ENGLISH.plurals
            or self.text.endswith(("children", "smen", "rmen", "women"))
            or (self.text.endswith("s") and not self.text.endswith(("ss", "us", "mrs")))
        )

    @property
    def may_be_person(self) -> bool:
        return _names_person(self.text) or self.text.removesuffix("s") not in wordnet().nouns

    @property
    def is_adjective(self) -> bool:
        """As in "the poor" and "the youngest"."""
        return self.text.endswith("est") or self.text.removesuffix("s") in wordnet().adjectives

    @property
    def is_quantifier(self) -> bool:
        return self.text in ENGLISH.quantifiers


class EnglishText:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, tokenize(text)
        self._words = words = [token.text.removesuffix("'s") for token in self._tokens]
        self.nouns: list[EnglishWord] = []
        """Those with a gender: mother, Mr, actress."""
        self.people = [
            self._word(token, word)
            for token, word in zip(self._tokens, words, strict=True)
            if _names_person(word)
        ]
        """Nouns for people."""
        self.pronouns: list[EnglishWord] = []
        """Those that may mean an earlier subject: "she" and "her work", but not "saw her"."""
        self._subjects: list[EnglishWord] = []
        self._objects: list[EnglishWord] = []
        for token, word, following in zip(self._tokens, words, [*words[1:], ""], strict=False):
            stem = word.partition("'")[0]
            if gender := _NOUNS.get(word) or _NOUNS.get(word.removesuffix("s")):
                if word != "miss" or text[token.start].isupper():
                    self.nouns.append(self._word(token, word, gender))
            elif stem in _SUBJECTS or stem in ENGLISH.other_subjects or token.text in ENGLISH.other_subjects:
                self._subjects.append(self._word(token, stem, _SUBJECTS.get(stem)))
            if word in OBJECTS:
                self._objects.append(self._word(token, OBJECTS[word], _SUBJECTS.get(OBJECTS[word])))
            is_object = word == "her" and (following in ENGLISH.after_an_object or not following.isalpha())
            if (gender := _SUBJECTS.get(stem) or _POSSESSIVES.get(word)) and not is_object:
                self.pronouns.append(self._word(token, stem, gender))

    def pronoun_near(self, position: float, is_subject: bool) -> EnglishWord | None:
        """The pronoun that a translated one most likely stands for, in its subject's form."""
        near = [
            *nearby(self._subjects, position),
            *(() if is_subject else nearby(self._objects, position)),
        ]
        nearest = min(near, key=lambda word: abs(word.position - position), default=None)
        return nearest if nearest and abs(nearest.position - position) < _FARTHEST_PRONOUN else None

    def find(self, wanted: Sequence[str], capitalised: bool) -> Iterator[EnglishWord]:
        """The last word of each place where the words stand."""
        for index, token in enumerate(self._tokens):
            fits_case = not capitalised or self._text[token.start].isupper()
            if fits_case and self._words[index : index + len(wanted)] == wanted:
                yield self._word(self._tokens[index + len(wanted) - 1], wanted[-1])

    def _word(self, token: Token, text: str, gender: Gender | None = None) -> EnglishWord:
        return EnglishWord(text, token.start / len(self._text), gender)


def _names_person(word: str) -> bool:
    singular = word.removesuffix("s")
    return word in ENGLISH.gendered_in_any_number or (
        singular in ENGLISH.person_nouns
        and singular in wordnet().nouns
        and word not in ENGLISH.function_words
    )


def nearby(items: Sequence[Item], position: float) -> Sequence[Item]:
    """A few of the items, which are in order, on either side of `position`."""
    index = bisect(items, position, key=lambda item: item.position)
    return items[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
