"""Works out the subject of a verb: from a pronoun, from the verb's own form, or from the verb before it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.person import THIRD, Person
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.verbs import VerbForm, Verbs

REACH = 12
"""How many tokens may lie between an infinitive and the verb that it takes its subject from."""


@dataclass(slots=True)
class Party:
    """A subject or an object. Verbs with the same subject share one, so that it can be settled late."""

    person: Person = Person.OTHER
    ambiguous: Verb | None = None
    """The verb whose form allows this person among others: "estaba" is the speaker's or another's."""
    mention: Mention | None = None
    """Who a third person is, where third persons are sought."""

    @classmethod
    def of(cls, mention: Mention) -> Party:
        return cls(Person.OTHERS if mention.plural else Person.OTHER, mention=mention)

    @property
    def is_known(self) -> bool:
        return bool(self.person.referent or self.mention)

    @property
    def is_topic(self) -> bool:
        """Whether an adjective outside the clause can be about them, and is no form of address."""
        return self.person is Person.SPEAKER or self.mention is not None

    def become(self, other: Party) -> None:
        self.person, self.ambiguous, self.mention = other.person, other.ambiguous, other.mention


@dataclass(slots=True)
class Verb:
    """A verb in a sentence."""

    index: int
    form: VerbForm
    subject: Party
    object: Party | None
    """The object, if it is an unstressed pronoun."""
    clitics: list[str]
    """The unstressed pronouns and particles before it, or before its auxiliary."""
    start: int
    """Where its clause, or its stretch between commas, begins."""

    @property
    def first(self) -> int:
        """Where a finite verb's clitics begin."""
        return self.index - len(self.clitics)

    @property
    def concerns(self) -> Party:
        """Whom the clause is about: "I" in both "quiero" and "me gusta"."""
        return self.object if self.object and not self.subject.is_known else self.subject


class Subjects:
    def __init__(self, line: Line, verbs: Verbs, drops_subjects: bool) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._verbs, self._drops_subjects = verbs, drops_subjects

    def written(self, index: int, form: VerbForm, first: int, opening: int) -> Person | None:
        """The person of a subject pronoun: before the clitics at `first`, at `opening`, or after the verb."""
        words, subjects = self._words, self._vocabulary.subjects
        places = [first - 1]
        if opening < first and subjects.get(words[opening]) in form.persons:  # yo misma estaba
            places.append(opening)
        if self._line.sentence.is_hyphen(index + 1):
            places.append(index + 2)
        elif self._drops_subjects:
            places.append(index + 1)
        for place in places:
            person = subjects.get(words[place])
            if person is None or words[place - 1] in self._vocabulary.prepositions:
                continue
            if person in form.persons or (place < index and self._overrules(person, form)):
                return person
        return None

    def _overrules(self, pronoun: Person, form: VerbForm) -> bool:
        """Whether a pronoun counts against the verb's ending. It does in "usted es", not in "mi yo es"."""
        if not self._drops_subjects:
            return True
        is_noun = pronoun is Person.SPEAKER and form.persons <= THIRD
        return not is_noun and any(person.plural == pronoun.plural for person in form.persons)

    def implied(self, verb: Verb, last: Verb | None) -> Party:
        """The subject of a finite verb that has none in writing, as far as its form and clitics tell."""
        persons = verb.form.persons
        likeliest = min(persons)
        if len(persons) == 1 and (self._drops_subjects or verb.form.irregular or likeliest.plural):
            return Party(likeliest)
        if not self._drops_subjects:
            return self._carried_over(verb, last)
        if verb.object and verb.object.person.referent and verb.object.person in persons:
            if verb.form.lemma in self._verbs.reflexives:  # me sentía
                return Party(verb.object.person)
            if verb.form.lemma in self._verbs.object_control:  # me gustaba
                return Party()
        if likeliest is Person.SPEAKER:
            is_third = not self._vocabulary.reflexives.isdisjoint(verb.clitics)
            return Party() if is_third else Party(Person.SPEAKER, verb)
        return Party() if Person.OTHER in persons else Party(likeliest)

    def _carried_over(self, verb: Verb, last: Verb | None) -> Party:
        """The subject in "moi qui étais" and in "j'étais jeune et voulais"."""
        antecedent, link = self._words[verb.start - 2], self._words[verb.start - 1]
        if link in self._vocabulary.relatives:
            return Party(self._vocabulary.stressed.get(antecedent, Person.OTHER))
        if last and last.index < verb.start and last.subject.person in verb.form.persons:
            return last.subject
        return Party()

    def understood(self, governor: Verb, between: range) -> Party:
        """The subject of an infinitive or a gerund, which the words `between` join to `governor`."""
        words, vocabulary = self._words, self._vocabulary
        is_purpose = any(words[index] in vocabulary.purposes for index in between[-2:])
        if words[between.stop - 1] in vocabulary.causes and not governor.subject.person.referent:
            person = vocabulary.stressed.get(words[between.stop - 2])  # se ríen de mí por ser…
            return Party(person) if person else governor.concerns
        if is_purpose and words[between.stop - 1] not in vocabulary.stressed:
            return governor.subject
        if governor.form.lemma in self._verbs.object_control:
            if governor.object:
                return governor.object
            if any(map(self._opens_noun, between)):  # pedí a Tom ser…
                return Party()
        if not governor.subject.person.referent or governor.subject.ambiguous:
            for word, following in pairwise(words[max(governor.start, between.stop - REACH) : between.stop]):
                if word in vocabulary.possessives and following in vocabulary.goals:  # mi sueño es ser…
                    return Party(vocabulary.possessives[word])
                if word in vocabulary.purposes and following in vocabulary.stressed:  # para mí estar…
                    return Party(vocabulary.stressed[following])
        return governor.subject

    def _opens_noun(self, index: int) -> bool:
        is_determiner = self._words[index] in self._vocabulary.determiners
        return (is_determiner and not self._line.time_phrase(index)) or self._line.sentence.is_capitalised(
            index
        )
