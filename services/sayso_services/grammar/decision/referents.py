"""Settles whose declaration applies to a word: above all, which of several listeners "you" is."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from sayso.results.term import Gender, Referent
from sayso.text.tokens import words
from sayso_services.grammar.analysis.agreement import Agreement
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.decision.participants import Participants
from sayso_services.grammar.grammar import Grammar

Genders = frozenset[Gender | None]


class Referents:
    """For the sentences of one text."""

    def __init__(self, participants: Participants, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._participants, self._sentences, self._grammar = participants, sentences, grammar

    def declared(self, agreement: Agreement, number: int) -> tuple[Agreement, Gender | None]:
        """An agreement of sentence `number`, with any new doubt, and the gender that it should have."""
        participants, sentence = self._participants, self._sentences[number]
        if agreement.referent is Referent.SPEAKER:
            return agreement, participants.speaker
        if agreement.referent is Referent.WE:
            return self._of_group(agreement, sentence, participants.we), participants.we
        if not participants.has_addressee:
            return agreement, None
        gender, doubt = self._addressee(number, agreement.plural)
        if agreement.plural and self._grammar.takes_in_others(sentence, Referent.YOU):
            doubt = Doubt.SEVERAL
        if sentence.is_own_quotation or agreement.head in self._grammar.speech.own_report(
            sentence.words, len(sentence)
        ):
            agreement = agreement.doubted(Doubt.QUOTED_ADDRESSEE)
        return agreement if agreement.doubtful and gender else agreement.doubted(doubt), gender

    def _of_group(self, agreement: Agreement, sentence: Sentence, gender: Gender | None) -> Agreement:
        """Only the masculine is right for a group of mixed genders."""
        if gender in (None, Gender.MASCULINE):
            return agreement
        is_mixed = not self._companions(sentence) <= {gender} or self._grammar.takes_in_others(
            sentence, Referent.WE
        )
        return agreement.doubted(Doubt.MEMBER if is_mixed else None)

    def _addressee(self, number: int, plural: bool) -> tuple[Gender | None, Doubt | None]:
        """The likeliest gender of whoever a sentence is said to, and why that is unsure, if it is."""
        declared, listeners = self._participants.addressee, self._participants.listeners
        everyone: Genders = frozenset(listeners.values())
        if plural:
            is_sure = declared is not None and everyone <= {declared, None}
            return declared or _sole(everyone), None if is_sure else Doubt.SEVERAL
        if called := self._called[number]:
            return _sole(called), None if _sole(called) else Doubt.LISTENER
        anywhere: Genders = frozenset().union(*self._called)
        if usual := declared or (_sole(everyone) if len(listeners) == 1 else None):
            return (usual, None) if anywhere <= {usual} else (None, Doubt.LISTENER)
        if number and _sole(anywhere) and self._called[number - 1]:  # Welcome, Maya. Are you ready?
            return _sole(anywhere), None
        return _sole(everyone), Doubt.LISTENER

    @cached_property
    def _names(self) -> dict[str, set[Gender | None]]:
        """By each word of a name, the genders of those who have it."""
        names: dict[str, set[Gender | None]] = {}
        declared = [(name, gender) for name, gender in self._participants.people.items() if gender]
        for name, gender in (*declared, *self._participants.listeners.items()):
            for word in (each for each in words(name) if each[0].isalpha()):
                names.setdefault(word, set()).add(gender)
        return names

    @cached_property
    def _called(self) -> list[Genders]:
        """For each sentence, the genders of those whom it calls by name."""
        greetings, names = self._grammar.address.before_name, self._names
        return [
            frozenset(gender for word in _called_names(sentence, names, greetings) for gender in names[word])
            for sentence in self._sentences
        ]

    def _companions(self, sentence: Sentence) -> Genders:
        """The genders of those who are named as in "Tom y yo" and "io e Tom"."""
        forms, is_speaker = sentence.words, self._grammar.is_first_person
        return frozenset(
            gender
            for at, form in enumerate(forms)
            for gender in self._names.get(form, ())
            if any(forms[at + step][:1].isalpha() and is_speaker(forms[at + 2 * step]) for step in (1, -1))
        )


def _sole(genders: Genders) -> Gender | None:
    return next(iter(genders)) if len(genders) == 1 else None


def _called_names(sentence: Sentence, names: Container[str], greetings: Container[str]) -> Iterator[str]:
    """The names that are set off as a form of address: "Tom, ¿estás listo?", "Hola Tom"."""
    forms, has_capitals = sentence.words, not sentence.text.islower()
    for index, form in enumerate(forms):
        if form not in names or (has_capitals and sentence.written(index).islower()):
            continue
        start, end = index, index + 1
        while forms[start - 1] in names:
            start -= 1
        while forms[end] in names:
            end += 1
        is_greeted = forms[start - 1] in greetings
        is_set_off = (is_greeted or not forms[start - 1][:1].isalnum()) and not forms[end][:1].isalnum()
        is_in_list = forms[end] == "," and (forms[end + 1] in names or sentence.is_capitalised(end + 1))
        if is_set_off and not (is_in_list and not is_greeted and forms[end + 2] == ","):
            yield form
