"""Whom a predicate is about, where that is not simply the clause's subject."""

from __future__ import annotations

from typing import NamedTuple

from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.syntax import Argument
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.slavic.cells import ACC, ANIMATE, DAT, NEUTER, Cells
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase
from sayso_services.grammar.slavic.subjects import number_of


class Predicate(NamedTuple):
    phrase: Phrase
    argument: Argument
    cells: Cells
    doubt: Doubt | None = None


class Control:
    def __init__(self, parse: Parse) -> None:
        self._vocabulary, self._verbs = parse.vocabulary, parse.verbs
        self.last_subject: Argument | None = None

    def said_of(self, argument: Argument | None, phrase: Phrase, cells: Cells) -> Predicate | None:
        """None unless the phrase can describe them in one of those cells."""
        if argument is None:
            return None
        person = Person.OTHERS if argument.mention and argument.mention.plural else argument.person
        genders = ANIMATE if self._vocabulary.zero_copula else ANIMATE | NEUTER
        is_polite = person is Person.YOU_ALL and self._vocabulary.zero_copula  # вы такой добрый
        cells &= phrase.cells & (genders if is_polite else genders & number_of(person))
        return Predicate(phrase, argument, cells) if cells else None

    def subject(self, clause: SlavicClause) -> Argument | None:
        """An infinitive after "and" or "in order to" has the subject of the clause before."""
        is_linked = clause.is_coordinate or any(
            mark.form in self._vocabulary.purposes for mark in clause.marks
        )
        return clause.subject or (self.last_subject if clause.infinitives and is_linked else None)

    def of_infinitive(self, clause: SlavicClause) -> Argument | None:
        """The subject; or the object, in "мне нужно быть" and "он просил меня быть"."""
        if not clause.infinitives:
            return clause.subject
        takes_object = any(verb.analysis.lemma in self._verbs.object_control for verb in clause.verbs)
        is_personal = clause.subject is not None and (
            clause.subject.is_known or clause.subject_phrase is not None
        )
        cases = DAT | ACC if takes_object else 0 if is_personal else DAT
        for phrase in clause.objects:
            if phrase.cells & cases and phrase.head.id < clause.infinitives[-1].word.id:
                return phrase.argument
        return None if takes_object else self.subject(clause)

    def of_object(self, phrase: Phrase, clause: SlavicClause) -> Argument | None:
        is_reflexive = phrase.is_pronoun and self._vocabulary.personal[phrase.head.form][0] is None
        return self.of_infinitive(clause) if is_reflexive else phrase.argument
