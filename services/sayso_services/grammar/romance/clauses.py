"""Finds the verbs of a sentence, with the person of each one's subject and object, in one pass."""

from __future__ import annotations

from dataclasses import dataclass

from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.verbs import VerbForm, Verbs

_LONGEST_CLUSTER = 6
_REACH = 12
"""How many tokens may lie between an infinitive and the verb that it takes its subject from."""


@dataclass(slots=True)
class Party:
    """A subject or an object. Verbs with the same subject share one, so that it can be settled late."""

    person: Person
    rivals: frozenset[Person] = frozenset()
    """Other persons that the verb's form allows: "estaba" is the speaker's or another's."""
    verb: Verb | None = None
    """The finite verb whose form left those rivals."""

    def become(self, other: Party) -> None:
        self.person, self.rivals, self.verb = other.person, other.rivals, other.verb


@dataclass(slots=True)
class Verb:
    index: int
    form: VerbForm
    subject: Party
    object: Party | None
    clitics: list[str]
    """The unstressed pronouns and particles before it, or before its auxiliary."""
    start: int
    """Where its clause, or its stretch between commas, begins."""
    governor: Verb | None = None

    @property
    def concerns(self) -> Party:
        """Whom the clause is about: "I" in both "quiero" and "me gusta"."""
        return self.object if self.object and not self.subject.person.referent else self.subject


class Clauses:
    """`verbs` in order; and for each token the `last` verb of its clause so far, and the `next` finite one."""

    def __init__(self, line: Line, verbs: Verbs, drops_subjects: bool) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._lexicon, self._drops_subjects = verbs, drops_subjects
        self.verbs: dict[int, Verb] = {}
        self.last: list[Verb | None] = [None] * len(line.words)
        self.next: list[Verb | None] = [None] * len(line.words)
        self._scan()

    def _scan(self) -> None:
        words, vocabulary, past = self._words, self._vocabulary, self._line.past
        last: Verb | None = None
        waiting: list[Party] = []  # Subjects of infinitives that come before any finite verb.
        start = resume = settled = 0
        for index in range(len(self._line.sentence)):
            word = words[index]
            self.last[index] = last
            if index < resume or (resume := past[index]) > index:
                continue
            if word in vocabulary.coordinators:
                start = index + 1
            elif word in vocabulary.subordinators and not self._joins_infinitive(index, last):
                start, last = index + 1, None
            elif word not in vocabulary.function_words and (form := self._form(index, start)):
                read = self._finite if form.persons else self._nonfinite
                if not (verb := read(index, form, start, last)):
                    continue
                if form.persons:
                    self.next[settled:index] = [verb] * (index - settled)
                    settled = index
                    while waiting:
                        waiting.pop().become(verb.concerns)
                elif last is None and not verb.subject.person.referent:
                    waiting.append(verb.subject)
                last = self.verbs[index] = verb

    def _form(self, index: int, start: int) -> VerbForm | None:
        """Where subjects are never dropped, whatever follows one is a finite verb, however irregular."""
        form = self._lexicon.read(self._words[index])
        if self._drops_subjects or (form and form.persons) or not self._words[index].isalpha():
            return form
        first = index - len(self._cluster(index, start))
        person = self._vocabulary.subjects.get(self._words[first - 1])
        if (
            person is None
            or self._words[first - 1] in self._vocabulary.determiners
            or self._words[first - 2] == "-"
        ):
            return form
        return VerbForm(self._words[index], frozenset({person}))

    def _joins_infinitive(self, index: int, last: Verb | None) -> bool:
        """Whether a conjunction only links two verbs: "tengo que ser", "no sé cómo estar"."""
        form = self._lexicon.read(self._words[index + 1])
        return bool(last and form and not form.persons and not form.participle) and (
            last is not None
            and (self._line.past[last.index + 1] == index and last.form.lemma in self._lexicon.linkers)
        )

    def _cluster(self, index: int, start: int) -> list[str]:
        """The clitics and particles just before a verb."""
        words, vocabulary = self._words, self._vocabulary
        first = index
        while first > max(start, index - _LONGEST_CLUSTER) and (
            words[first - 1] in vocabulary.clitics or words[first - 1] in vocabulary.particles
        ):
            first -= 1
        return words[first:index]

    def _object(self, index: int, form: VerbForm, clitics: list[str]) -> Party | None:
        vocabulary = self._vocabulary
        persons = [vocabulary.clitics[word] for word in clitics if word in vocabulary.clitics]
        if form.enclitic:
            persons = [form.enclitic]
        elif self._line.sentence.is_hyphen(index + 1) and self._words[index + 2] in vocabulary.stressed:
            persons = persons or [vocabulary.stressed[self._words[index + 2]]]
        if not persons:
            return None
        return Party(persons[0] if len(persons) == 1 else Person.OTHER)  # In "me lo", "lo" is the object.

    def _finite(self, index: int, form: VerbForm, start: int, last: Verb | None) -> Verb | None:
        words, vocabulary, line = self._words, self._vocabulary, self._line
        clitics = self._cluster(index, start)
        first = index - len(clitics)
        pronoun = self._pronoun(index, first, start, form)
        if pronoun is None and clitics and vocabulary.subjects.get(clitics[0]) in form.persons:
            pronoun = vocabulary.subjects[clitics.pop(0)]  # nous, vous
        cued = pronoun is not None or not vocabulary.determiners.issuperset(clitics)
        fresh = last is None or last.index < start
        opening = (
            line.past[start] if fresh or (last and not last.form.irregular and last.index == start) else first
        )
        noun = (
            opening < first
            and words[opening] not in vocabulary.prepositions
            and not line.time_phrase(opening)
        )
        before = words[index - 1]
        if not cued:
            if before in vocabulary.prepositions or (
                before in vocabulary.determiners and not clitics and not form.irregular
            ):
                return None
            weak = (
                not fresh
                or (noun and form.persons == {Person.SPEAKER})
                or line.sentence.is_capitalised(index)
            )
            if weak and not form.irregular:
                return None
        verb = Verb(index, form, Party(Person.OTHER), self._object(index, form, clitics), clitics, start)
        if pronoun is not None:
            verb.subject.person = pronoun
        elif not noun or form.persons.isdisjoint((Person.OTHER, Person.OTHERS)):
            self._infer_subject(verb, last)
        return verb

    def _pronoun(self, index: int, first: int, start: int, form: VerbForm) -> Person | None:
        """The person of the verb's subject pronoun, before or after it."""
        words, subjects, line = self._words, self._vocabulary.subjects, self._line
        places = [first - 1]
        if words[line.past[start]] in subjects and line.past[line.past[start] + 1] >= first:
            places.append(line.past[start])
        if line.sentence.is_hyphen(index + 1):
            places.append(index + 2)
        elif self._drops_subjects:
            places.append(index + 1)
        for place in places:
            person = subjects.get(words[place])
            if person is None or words[place - 1] in self._vocabulary.prepositions:
                continue
            third = Person.OTHERS if person.plural else Person.OTHER
            if person in form.persons or (
                place < index and (third in form.persons or not self._drops_subjects)
            ):
                return person
        return None

    def _infer_subject(self, verb: Verb, last: Verb | None) -> None:
        """Settle the subject from the verb's own form, as far as that goes."""
        persons, subject = verb.form.persons, verb.subject
        if len(persons) == 1:
            [person] = persons
            if self._drops_subjects or verb.form.irregular or person.plural:
                subject.person = person
                return
        if not self._drops_subjects:
            if (
                self._words[verb.start - 2 : verb.start]
                and self._words[verb.start - 1] in self._vocabulary.relatives
            ):
                subject.person = self._vocabulary.stressed.get(self._words[verb.start - 2], Person.OTHER)
            elif last and last.index < verb.start and last.subject.person in persons:
                verb.subject = last.subject  # j'étais jeune et voulais…
            return
        if Person.SPEAKER not in persons:
            subject.person = Person.OTHER if Person.OTHER in persons else min(persons)
            return
        mine = verb.object is not None and verb.object.person is Person.SPEAKER
        if mine and verb.form.lemma in self._lexicon.reflexives:
            subject.person = Person.SPEAKER
        elif (
            not (mine and verb.form.lemma in self._lexicon.object_control)
            and self._vocabulary.reflexive not in verb.clitics
        ):
            subject.person, subject.rivals, subject.verb = Person.SPEAKER, persons - {Person.SPEAKER}, verb

    def _nonfinite(self, index: int, form: VerbForm, start: int, last: Verb | None) -> Verb | None:
        words, vocabulary, line = self._words, self._vocabulary, self._line
        clitics = self._cluster(index, start)
        first = index - len(clitics)
        before = words[index - 1]
        if before in vocabulary.determiners and before not in vocabulary.prepositions and not clitics:
            return None
        own = self._object(index, form, clitics)
        if last is None or index - last.index > _REACH:
            if form.participle and line.past[start] != index:
                return None
            return Verb(index, form, Party(Person.OTHER), own, clitics, start)
        gap = self.after(last)
        if form.participle:
            if last.form.lemma in self._lexicon.auxiliaries and gap >= index:
                return Verb(index, form, last.subject, own or last.object, last.clitics, last.start, last)
            if last.form.participle and line.past[start] == index:
                return Verb(index, form, last.subject, last.object, last.clitics, last.start, last.governor)
            return None
        subject = self._controller(last, gap, first)
        chained = gap >= first or (gap == first - 1 and words[gap] not in vocabulary.purposes)
        if self._vocabulary.reflexive in clitics:
            subject = Party(Person.OTHER)
        return Verb(index, form, subject, own or (last.object if chained else None), clitics, start, last)

    def after(self, verb: Verb) -> int:
        """Where a verb's complement starts: past adverbials, an aside and an inverted subject ("a-t-il")."""
        words, past = self._words, self._line.past
        index = verb.index + 1
        while self._line.sentence.is_hyphen(index) and index < verb.index + _LONGEST_CLUSTER:
            index += 2
        index = past[index]
        if words[index] == "," and words[past[index + 1]] == ",":
            index = past[past[index + 1] + 1]
        if self._drops_subjects and self._vocabulary.subjects.get(words[index]) is verb.subject.person:
            index = past[index + 1]
        return index

    def _controller(self, governor: Verb, gap: int, first: int) -> Party:
        """The understood subject of an infinitive or gerund whose clitics start at `first`."""
        words, vocabulary, line = self._words, self._vocabulary, self._line
        between = words[gap:first]
        if not vocabulary.purposes.isdisjoint(between[-2:]):
            return governor.subject
        if governor.form.lemma in self._lexicon.object_control:
            if governor.object:
                return governor.object
            if any(line.opens_noun_phrase(i) or line.sentence.is_capitalised(i) for i in range(gap, first)):
                return Party(Person.OTHER)
        if not governor.subject.person.referent or governor.subject.rivals:
            clause = words[max(governor.start, first - _REACH) : first]
            for word, following in zip(clause, clause[1:], strict=False):
                if word in vocabulary.possessives and following in vocabulary.goals:  # mi sueño es ser…
                    return Party(vocabulary.possessives[word])
                if word in vocabulary.purposes and following in vocabulary.stressed:  # es duro para mí estar…
                    return Party(vocabulary.stressed[following])
        return governor.subject
