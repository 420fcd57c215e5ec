"""Finds the German nouns for "you" and "we".

The rules are written for "ich". To find the others, they run again on the sentence with "du", "Sie", "wir" or
"ihr" turned into "ich", and with "I" and "you" exchanged in the English.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.address import AddressWords
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.german.plurals import Plurals
from sayso_services.grammar.german.vocatives import Vocatives

if TYPE_CHECKING:
    from sayso_services.grammar.languages.de import German

_OTHER_SUBJECTS = ("ich", "wir", "er", "man", "du")
_POLITE_OBJECTS = {"sie": "mich", "ihnen": "mir"}
_UNCHANGED_IN_PLURAL = ("er", "el")
"""Endings of nouns that leave "Sie sind Lehrer" open between "you" and "they"."""
_REACH = 12
"""How far from a pronoun its verb is looked for."""


class GermanAddressWords(AddressWords):
    """The comments in `languages/de.toml` say what each key is."""

    exchanged: dict[str, str]
    plural_verbs: dict[str, str]
    infinitives: dict[str, str]
    plurals: dict[str, str]


class Conversation:
    def __init__(self, grammar: German, sentence: Sentence) -> None:
        self._grammar, self._sentence, self._address = grammar, sentence, grammar.address
        exchanged = self._address.exchanged
        self._exchanged = exchanged | {own: other for other, own in exchanged.items()}

    def find(self) -> Iterator[Agreement]:
        plurals = Plurals(self._grammar)
        yield from Vocatives(self._grammar, self._sentence, plurals).find()
        yield from self._of_one_listener()
        yield from self._of_group(plurals, "wir", "uns", Referent.WE)
        yield from self._of_group(plurals, "ihr", "euch", Referent.YOU)

    def _of_group(
        self, plurals: Plurals, subject: str, object_: str, referent: Referent
    ) -> Iterator[Agreement]:
        words = self._sentence.words
        if subject not in words and object_ not in words:
            return
        places = [at for at, word in enumerate(words) if word == subject]
        if referent is Referent.YOU:
            places = list(filter(self._has_plural_verb, places))
        heard = self._with_ich([self._without_speaker(word) for word in words], places)
        yield from plurals.find(self._sentence.as_heard(heard), object_, referent)

    def _of_one_listener(self) -> Iterator[Agreement]:
        sentence = self._sentence
        words = [self._exchanged.get(word, word) for word in sentence.words]
        polite = [at for at, word in enumerate(words) if word in _POLITE_OBJECTS and self._may_be_polite(at)]
        subjects = [at for at in polite if words[at] == "sie" and self._is_subject(at)]
        for at in filter(sentence.is_capitalised, polite):
            words[at] = _POLITE_OBJECTS[words[at]]
        words = self._exchange_goals(self._with_ich(words, subjects))
        may_be_they = bool(subjects) and not sentence.source and not any(map(sentence.is_capitalised, polite))
        for each in self._grammar.find(sentence.as_heard(words)):
            if each.referent is Referent.SPEAKER and not self._is_your(each.span.start):
                may_be_plural = len(each.parts) == 1 and words[each.head].endswith(_UNCHANGED_IN_PLURAL)
                doubt = Doubt.POLITE if may_be_they and may_be_plural else None
                yield each._replace(referent=Referent.YOU).doubted(doubt)

    def _is_your(self, index: int) -> bool:
        word = self._sentence.words[index]
        return word.startswith("dein") or (word.startswith("ihr") and self._sentence.is_capitalised(index))

    def _exchange_goals(self, words: list[str]) -> list[str]:
        """The owner of a goal is the one described in "Ihre Ausbildung zur Ärztin"."""
        goals = tuple(self._grammar.vocabulary.goals | self._grammar.vocabulary.promotions)
        for at in range(len(self._sentence)):
            if not self._sentence.words[at + 1].endswith(goals):
                continue
            if self._is_your(at):
                words[at] = "meine"
            elif words[at].startswith("mein"):
                words[at] = "deine"
        return words

    def _may_be_polite(self, index: int) -> bool:
        """At the start of a sentence, and in text without capitals, "Sie" may be "they" or "she"."""
        sentence, source = self._sentence, self._sentence.source
        if sentence.is_capitalised(index):
            return True
        is_uncased = sentence.text.islower() or sentence.text.isupper()
        if sentence.written(index).islower() and not is_uncased:
            return False
        return not source or (source.as_heard.has_speaker and not source.mentions(("they", "they're")))

    def _is_subject(self, index: int) -> bool:
        """Whether "Sie" is nominative: its clause has no other subject, and its verb is a plural."""
        words, clause = self._sentence.words, self._clause_of(index)
        has_other = any(
            words[at] in _OTHER_SUBJECTS or words[at] in self._grammar.verbs.third_copulas | {"hat"}
            for at in clause
        )
        is_plural = any(
            words[at] in self._address.plural_verbs
            or (words[at].endswith("n") and not self._sentence.is_capitalised(at))
            for at in (index - 1, index + 1, clause.stop - 1)
        )
        return is_plural and not has_other

    def _has_plural_verb(self, index: int) -> bool:
        """Whether "ihr" is "you", and not "her"."""
        verbs = (self._sentence.words[at] for at in self._clause_of(index))
        return any(
            verb in self._address.plural_verbs and verb.endswith(("d", "t")) and verb != "sind"
            for verb in verbs
        )

    def _clause_of(self, index: int) -> range:
        words, start, end = self._sentence.words, index, index
        while start > max(index - _REACH, 0) and words[start - 1].isalnum():
            start -= 1
        while end < index + _REACH and words[end].isalnum():
            end += 1
        return range(start, end)

    def _with_ich(self, words: list[str], subjects: list[int]) -> list[str]:
        """With "ich" at each of the `subjects`, and its verb in that person."""
        address = self._address
        for index in subjects:
            words[index] = "ich"
            for at in self._clause_of(index):
                is_finite = abs(at - index) == 1 and words[at + 1].isalnum()
                words[at] = (
                    address.plural_verbs.get(words[at])
                    or (is_finite and address.infinitives.get(words[at]))
                    or words[at]
                )
        return words

    def _without_speaker(self, word: str) -> str:
        return self._exchanged.get(word, word) if word in self._grammar.vocabulary.first_person else word
