"""A stretch of the English source, and what it says about whom a translated word describes."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from sayso.text.sentences import Span
from sayso.text.tokens import words
from sayso_services.grammar.analysis.clause import Clause
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.clauses import find_clauses
from sayso_services.grammar.english.descriptions import Description, DescriptionKind, find_descriptions
from sayso_services.grammar.english.glossary import Glossary, Keys
from sayso_services.grammar.english.tokens import exchange_persons, link, read_tokens
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

_WORD = re.compile(r"\w{2,}")
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|myself)\b", re.IGNORECASE)
_PERSONAL_PRONOUN = re.compile(r"\b(?:i|me|my|myself|you|he|she|it|we|they)\b", re.IGNORECASE)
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
_NEAR = 0.3
"""How far apart a word and its translation may stand, as a share of their sentences."""
_NEIGHBOURS = 4
_AFTER_A_PREDICATE = (Upos.ADP, Upos.SCONJ, Upos.PRON, Upos.AUX, Upos.PUNCT)
_FARTHEST_RIVAL = 30


def has_subject(text: str) -> bool:
    """Whether any verb of an English text says who does it, or the speaker is mentioned."""
    return bool(_PERSONAL_PRONOUN.search(text)) or any(
        clause.subject.overt for clause in find_clauses(link(text, read_tokens(text)))
    )


class Source:
    """`span` is the stretch of the translation that it corresponds to. It is parsed on first use."""

    def __init__(self, text: str, span: Span, glossary: Glossary) -> None:
        self.text, self.span, self.glossary = text, span, glossary

    @cached_property
    def has_subject(self) -> bool:
        return has_subject(self.text)

    @cached_property
    def as_heard(self) -> Source:
        return HeardSource(self.text, self.span, self.glossary)

    @cached_property
    def addresses_several(self) -> bool:
        return bool(_SEVERAL_LISTENERS.search(self.text))

    @cached_property
    def calls_several(self) -> bool | None:
        """As "Die, traitors!" does. None if nothing tells which of its nouns is meant."""
        nouns = wordnet().nouns
        singulars = {
            word: _PLURAL.sub(lambda end: "y" * (end[0] == "ies"), word) for word in self._vocabulary
        }
        plurals = {
            word
            for word, one in singulars.items()
            if word != one and one in nouns and word not in ENGLISH.tags
        }
        people = {
            word in plurals for word, one in singulars.items() if one in ENGLISH.person_nouns and one in nouns
        }
        if self.addresses_several or not plurals.isdisjoint(_ADDRESS.findall(self.text.lower())):
            return True
        return bool(plurals) and (people.pop() if len(people) == 1 else None)

    @cached_property
    def has_speaker(self) -> bool:
        return bool(_FIRST_PERSON.search(self.text))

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
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(words(self.text))

    def mentions(self, candidates: Iterable[str]) -> bool:
        return not self._vocabulary.isdisjoint(candidates)

    def has_name(self, written: str) -> bool:
        """Whether a capitalised word of the translation is copied from here."""
        return unicodedata.normalize("NFC", written) in self._names

    def has_copy(self, form: str) -> bool:
        """Whether a word stands here too, with a capital or as no English word."""
        return form in self._vocabulary and (form.title() in self._names or not wordnet().knows(form))

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(
            word for word in _WORD.findall(unicodedata.normalize("NFC", self.text)) if word[0].isupper()
        )

    @cached_property
    def words(self) -> list[Word]:
        return link(self.text, read_tokens(self.text))

    @cached_property
    def clauses(self) -> list[Clause]:
        return find_clauses(self.words)

    @cached_property
    def descriptions(self) -> list[Description]:
        """What it says that "I" am, in order."""
        return list(find_descriptions(self.words)) if self.has_speaker and self.clauses else []

    @cached_property
    def states_gender(self) -> bool:
        """Whether it has a predicate like "your sister", whose gender is the speaker's own choice of word."""
        if not self.mentions(ENGLISH.gendered_in_any_number):
            return False
        in_predicate = False
        for word in self.words:
            if in_predicate and word.form in ENGLISH.gendered_in_any_number:
                return True
            opens = word.form == "as" or wordnet().verb(word.form) in ENGLISH.linking_verbs
            closes = word.upos in _AFTER_A_PREDICATE and word.form not in ("of", "like", ",", "-")
            closes &= not (word.upos is Upos.PRON and word.previous.upos is Upos.AUX)  # Am I your sister?
            in_predicate = opens or (in_predicate and not closes and word.form not in ("my", "but"))
        return False

    def position(self, word: Word) -> float:
        """How far through its side a word of the English or of the translation stands, from 0 to 1."""
        start, end = (0, len(self.text)) if word.sentence.text is self.text else self.span
        return (word.sentence.tokens[word.id].start - start) / (end - start)

    def keys(self, english: Iterable[Word]) -> Keys:
        return frozenset().union(*(self.glossary.english_keys(word.form) for word in english))

    def translates(self, word: Word, description: Description) -> bool:
        """Whether a word of the translation is the gloss or the cognate of a word of a description."""
        return not self.glossary.keys(word.form).isdisjoint(self.keys(description.words))

    def may_translate(self, word: Word) -> bool:
        """Whether any English word is a gloss or a cognate of a word. This needs no parse."""
        keys = self.glossary.keys(word.form)
        return any(not keys.isdisjoint(self.glossary.english_keys(each)) for each in self._vocabulary)

    def says_only_of_speaker(self, word: Word) -> bool:
        """Whether the one English word that a word translates is a predicate of "I"."""
        keys = self.glossary.keys(word.form)
        said = [each for each in self.descriptions_for(word) if self.translates(word, each)]
        if len(said) != 1 or said[0].kind not in (DescriptionKind.PREDICATE, DescriptionKind.OBJECT):
            return False
        is_repeated = any(self._keys_of_words[key] > 1 for key in keys)
        others = word.backward(_FARTHEST_RIVAL) + word.next.onward(_FARTHEST_RIVAL)
        return not is_repeated and all(keys.isdisjoint(self.glossary.keys(other.form)) for other in others)

    @cached_property
    def _keys_of_words(self) -> Counter[str]:
        return Counter(key for word in self.words for key in self.glossary.english_keys(word.form))

    def descriptions_for(self, word: Word) -> list[Description]:
        """Those that a word of the translation may render, by meaning or by place, the likeliest first."""
        position = self.position(word)
        index = bisect(self.descriptions, position, key=lambda each: self.position(each.head))
        distances = [
            (abs(self.position(each.head) - position) - self.translates(word, each), each)
            for each in self.descriptions[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        ]
        near = max(_NEAR, _NEIGHBOURS / len(self.words))
        return [each for distance, each in sorted(distances, key=lambda pair: pair[0]) if distance < near]


class HeardSource(Source):
    """The English with "I" and "you" exchanged, so that whatever a `Source` says of "I", it says of "you"."""

    @cached_property
    def has_subject(self) -> bool:
        return self.has_speaker or has_subject(self.text)

    @cached_property
    def has_speaker(self) -> bool:
        return any(word.form in ENGLISH.first_person for word in self.words)

    @cached_property
    def words(self) -> list[Word]:
        return link(self.text, exchange_persons(read_tokens(self.text)))
