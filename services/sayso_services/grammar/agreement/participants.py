"""What was declared of the people in a conversation, and which of them a sentence is said to."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sayso.results.term import Gender, Referent, Term
from sayso.text.tokens import words
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence

_UNSETTLED = (Doubt.LISTENER.value, Doubt.SEVERAL.value)

Genders = frozenset[Gender | None]


@dataclass(frozen=True, slots=True)
class Participants:
    speaker: Gender | None = None
    addressee: Gender | None = None
    we: Gender | None = None
    listeners: Mapping[str, Gender | None] = field(default_factory=dict)
    people: Mapping[str, Gender | None] = field(default_factory=dict)
    """Third persons. They are spoken to only where they are called by name."""

    @property
    def has_addressee(self) -> bool:
        return self.addressee is not None or any(self.listeners.values())

    @property
    def is_conversation(self) -> bool:
        """Whether anything was declared of "you" or "we"."""
        return self.we is not None or self.has_addressee

    def must_review(self, term: Term) -> bool:
        """Whether a term is doubtful, and may be wrong under the declarations."""
        if not term.doubtful:
            return False
        if term.referent is Referent.THIRD_PERSON:
            return self.speaker is None
        is_speakers = term.referent is Referent.SPEAKER
        if declared := self.speaker if is_speakers else term.declared:
            return term.form(declared) != term.text
        return is_speakers or term.reason in _UNSETTLED


class Addressees:
    """For the sentences of one text. `greetings` may stand before the name of someone who is called."""

    def __init__(
        self, participants: Participants, sentences: Sequence[Sentence], greetings: Container[str]
    ) -> None:
        self._participants = participants
        names: dict[str, set[Gender | None]] = {}
        declared_people = {name: gender for name, gender in participants.people.items() if gender}
        for name, gender in (*declared_people.items(), *participants.listeners.items()):
            for word in filter(str.isalpha, words(name)):
                names.setdefault(word, set()).add(gender)
        self._called: list[Genders] = [
            frozenset(gender for word in _called_names(sentence, names, greetings) for gender in names[word])
            for sentence in sentences
        ]
        self._anywhere: Genders = frozenset().union(*self._called)

    def of(self, number: int, plural: bool) -> tuple[Gender | None, Doubt | None]:
        """The gender of whoever a sentence is said to, and why that is unsure. It may be a guess if it is."""
        declared, listeners = self._participants.addressee, self._participants.listeners
        everyone: Genders = frozenset(listeners.values())
        if plural:
            is_sure = declared is not None and everyone <= {declared, None}
            return declared or _sole(everyone), None if is_sure else Doubt.SEVERAL
        if called := self._called[number]:
            return _sole(called), None if _sole(called) else Doubt.LISTENER
        if usual := declared or (_sole(everyone) if len(listeners) == 1 else None):
            return (usual, None) if self._anywhere <= {usual} else (None, Doubt.LISTENER)
        if number and _sole(self._anywhere) and self._called[number - 1]:  # Welcome, Maya. Are you ready?
            return _sole(self._anywhere), None
        return _sole(everyone), Doubt.LISTENER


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
        is_set_off = (is_greeted or not forms[start - 1].isalnum()) and not forms[end].isalnum()
        is_in_list = forms[end] == "," and (forms[end + 1] in names or sentence.is_capitalised(end + 1))
        if is_set_off and not (is_in_list and not is_greeted and forms[end + 2] == ","):
            yield form
