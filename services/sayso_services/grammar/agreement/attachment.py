"""Turns what a language's rules found into agreements, and settles what the English can settle."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.clause import Argument, Clause, Predication
from sayso_services.grammar.analysis.word import Word
from sayso_services.grammar.english.matching import is_speaker_subject
from sayso_services.grammar.grammar import Grammar


class Attachment:
    """For one sentence, whose finite clauses are `clauses`."""

    def __init__(self, grammar: Grammar, clauses: Sequence[Clause]) -> None:
        self._grammar, self._clauses = grammar, clauses
        self._answers: dict[Clause, bool | Doubt] = {}

    def agreement(self, predication: Predication, parts: tuple[Part, ...]) -> Agreement | None:
        """None if the phrase is about someone else, or has only one form."""
        phrase, argument = predication.phrase, predication.argument
        referent = argument.person.referent
        if not referent or not any(part.forms.varies for part in parts):
            return None
        if self._grammar.is_speakers_choice(phrase.reading, phrase.head.sentence):
            return None
        if not (holds := self.holds(argument, phrase.head)):
            return None
        is_known = all(reading.known for _, reading in phrase.members)
        doubt = holds if isinstance(holds, Doubt) else predication.doubt if is_known else Doubt.UNKNOWN_WORD
        return Agreement(parts, phrase.head.id, referent, plural=phrase.reading.plural).doubted(doubt)

    def holds(self, argument: Argument, predicate: Word) -> bool | Doubt:
        """Whether an argument is the person that it was taken for, where its verb's form allows others."""
        if not (clause := argument.ambiguous):
            return True
        if clause not in self._answers:
            self._answers[clause] = is_speaker_subject(clause, self._clauses)
        answer, source = self._answers[clause], predicate.sentence.source
        is_open = answer is False or answer is Doubt.UNMATCHED
        return True if is_open and source and source.says_only_of_speaker(predicate) else answer
