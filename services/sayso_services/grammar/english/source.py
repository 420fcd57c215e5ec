"""A stretch of the English source, and what its words say about the people in it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from sayso.text.sentences import Span
from sayso.text.tokens import token_texts, words
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

_WORD = re.compile(r"\w{2,}")
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|myself)\b", re.IGNORECASE)
_PERSONAL_PRONOUN = re.compile(r"\b(?:i|me|my|myself|you|he|she|it|we|they)\b", re.IGNORECASE)
_SHORTEST_CLAUSE = 3
"""In words, where none is a pronoun."""
_LINKING_VERB = r"am|was|wasn|be|been|became|feel|felt|look\w*|seem\w*|stay\w*|remain\w*|grew|sound\w*|spent"
_DESCRIBES_SPEAKER = re.compile(
    rf"""
    \b(?:i['’]m | (?:i|and)(?:['’]\w+)? (?:\s(?!it|he|she|th|you|we)[\w'’]+){{0,3}} \s(?:{_LINKING_VERB}))\b
        (?!\s(?:not\s|just\s)?(?:\w+ing|gonna|at)\b)                # I was lost, but not I was going
    | \b(?:(?:am|was|n['’]t)\si | i\sg[eo]t(?:\s\w+ed|(?=[,.])))\b
    | \b(?:made|makes?|left|leaves?|kept|keeps?|call\w*|found|named|consider\w*)\sme\b
    | (?:^|\bme\s|\b(?:is|was)\s)to\sbe\b
    | \b(?:myself|alone|as\san?|being|becom\w+|feeling|growing\sup|sitting|(?:it|them|there)\sfirst)\b
    | (?:^|,\s)(?:\w+\s)?\w+ed\b(?:[,.]|\s(?:and|by|with|to|in)\b)  # I went home, exhausted.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OTHERS_QUOTATION = re.compile(
    r"""(?<!\bI )\b(?:(?:said|says)(?: to me)?|asked(?: me)?|told \w+|goes)[,:]? ?["“][^"“”]*["”]?"""
)
_OPENING_QUOTATION = re.compile(r'\A["“]\w[^"“”]*["”]?')
_SEVERAL_LISTENERS = re.compile(
    r"\b(?:you(?:'re| are| were)? (?:all|both|guys|two|folks|people)"
    r"|y'all|yourselves|(?:all|both|any|many|some) of you)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:^|[,.!?] )(?:(?!the )\w+ ){0,2}(\w+)(?:[,.!?]| of )")
_PLURAL = re.compile(r"(?:ies|(?<!s)s)\Z")


def has_subject(text: str) -> bool:
    """Whether an English text is enough of a sentence to say who does what."""
    return bool(_PERSONAL_PRONOUN.search(text)) or len(words(text)) >= _SHORTEST_CLAUSE


class Source:
    """`span` is the stretch of the translation that it corresponds to."""

    def __init__(self, text: str, span: Span) -> None:
        self.text, self.span = text, span

    @cached_property
    def has_subject(self) -> bool:
        return has_subject(self.text)

    @property
    def has_pronoun(self) -> bool:
        return bool(_PERSONAL_PRONOUN.search(self.text))

    @cached_property
    def has_speaker(self) -> bool:
        return bool(_FIRST_PERSON.search(self.text))

    @property
    def may_describe_speaker(self) -> bool:
        """Whether it may say what "I" am, or how: "I was lost", "as a teacher", "it left me speechless"."""
        return bool(_DESCRIBES_SPEAKER.search(self.text))

    @cached_property
    def addresses_several(self) -> bool:
        return bool(_SEVERAL_LISTENERS.search(self.text))

    @cached_property
    def calls_several(self) -> bool | None:
        """As "Die, traitors!" does. None if nothing tells which of its nouns is meant."""
        singulars = {word: _PLURAL.sub(lambda end: "y" * (end[0] == "ies"), word) for word in self._words}
        nouns = {word: one for word, one in singulars.items() if one in wordnet().nouns}
        plurals = {word for word, one in nouns.items() if word != one} - ENGLISH.function_words
        people = {word in plurals for word, one in nouns.items() if one in ENGLISH.person_nouns}
        if self.addresses_several or not plurals.isdisjoint(_ADDRESS.findall(self.text.lower())):
            return True
        return bool(plurals) and (people.pop() if len(people) == 1 else None)

    @cached_property
    def speaker_is_quoted(self) -> bool:
        """Whether its every "I" is in words that someone else says."""
        is_inside = any(map(_FIRST_PERSON.search, _OTHERS_QUOTATION.findall(self.text)))
        return is_inside and not _FIRST_PERSON.search(_OTHERS_QUOTATION.sub(" ", self.text))

    @cached_property
    def speaker_is_in_marks(self) -> bool:
        """Whether it opens with a quotation, outside which it has no "I"."""
        return self.has_speaker and not _FIRST_PERSON.search(_OPENING_QUOTATION.sub("", self.text))

    @cached_property
    def states_gender(self) -> bool:
        """Whether it has a predicate like "your sister", whose gender is the speaker's own choice of word."""
        if not self.mentions(ENGLISH.gendered_in_any_number):
            return False
        in_predicate = False
        for before, word in pairwise(["", *token_texts(self.text)]):
            if in_predicate and word in ENGLISH.gendered_in_any_number:
                return True
            is_inverted = before in ENGLISH.copulas and word in ENGLISH.subjects  # Am I your sister?
            closes = (word in ENGLISH.after_a_predicate and not is_inverted) or word in ".!?;:"
            in_predicate = word in ENGLISH.copulas or (in_predicate and not closes)
        return False

    @cached_property
    def names_several(self) -> bool:
        """Whether it has what may be a plural noun for people."""
        singulars = (
            word.removesuffix(end) for word in self._words for end in ("s", "es") if word.endswith(end)
        )
        return self.mentions(ENGLISH.plurals) or any(each in ENGLISH.person_nouns for each in singulars)

    def mentions(self, candidates: Iterable[str]) -> bool:
        return not self._words.isdisjoint(candidates)

    def has_name(self, written: str) -> bool:
        """Whether a capitalised word of the translation is copied from here."""
        return unicodedata.normalize("NFC", written) in self._names

    def has_copy(self, form: str) -> bool:
        """Whether a word stands here too, with a capital or as no English word."""
        return form in self._words and (form.title() in self._names or not wordnet().knows(form))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(words(self.text))

    @cached_property
    def _names(self) -> frozenset[str]:
        found = _WORD.findall(unicodedata.normalize("NFC", self.text))
        return frozenset(word for word in found if word[0].isupper())
