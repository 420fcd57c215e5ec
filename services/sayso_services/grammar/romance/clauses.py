"""Finds the verbs of a sentence, with the person of each one's subject and object, in one pass."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.verbs import VerbForm, Verbs

_LONGEST_CLUSTER = 6
_LONGEST_ASIDE = 7
_REACH = 12
"""How many tokens may lie between an infinitive and the verb that it takes its subject from."""
_THIRD = frozenset({Person.OTHER, Person.OTHERS})


@dataclass(slots=True)
class Party:
    """A subject or an object. Verbs with the same subject share one, so that it can be settled late."""

    person: Person = Person.OTHER
    ambiguous: Verb | None = None
    """The verb whose form allows this person among others: "estaba" is the speaker's or another's."""

    def become(self, other: Party) -> None:
        self.person, self.ambiguous = other.person, other.ambiguous


@dataclass(slots=True)
class Verb:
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
    def concerns(self) -> Party:
        """Whom the clause is about: "I" in both "quiero" and "me gusta"."""
        return self.object if self.object and not self.subject.person.referent else self.subject


class Clauses:
    """`verbs` by index; and for each token the `last` verb of its clause so far, and the `next` finite one."""

    def __init__(self, line: Line, verbs: Verbs, drops_subjects: bool) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._verbs, self._drops_subjects = verbs, drops_subjects
        self.verbs: dict[int, Verb] = {}
        self.last: list[Verb | None] = [None] * len(line.words)
        self.next: list[Verb | None] = [None] * len(line.words)
        self._scan()

    def after(self, verb: Verb) -> int:
        """Where a verb's complement starts: past adverbials, an aside and an inverted subject ("a-t-il")."""
        words, past = self._words, self._line.past
        index = verb.index + 1
        while self._line.sentence.is_hyphen(index) and index < verb.index + _LONGEST_CLUSTER:
            index += 2
        index = past[index]
        if words[index] == "," and not verb.object:
            index = self._past_aside(index)
        if self._drops_subjects and self._vocabulary.subjects.get(words[index]) is verb.subject.person:
            index = past[index + 1]
        return past[index + 1] if words[index] in self._vocabulary.correlatives else index

    def _past_aside(self, comma: int) -> int:
        """Skip ", sin duda," or ", como saben,"."""
        words, past, vocabulary = self._words, self._line.past, self._vocabulary
        start = past[comma + 1]
        is_aside = (
            words[start] in vocabulary.prepositions or words[start] in vocabulary.as_markers.by_first_word
        )
        aside = words[start : start + (_LONGEST_ASIDE if is_aside else 1)]
        return past[start + aside.index(",") + 1] if "," in aside else comma

    def _scan(self) -> None:
        words, vocabulary, past = self._words, self._vocabulary, self._line.past
        last: Verb | None = None
        waiting: list[Party] = []  # Subjects of infinitives that come before any finite verb.
        start = resume = settled = 0
        for index in range(len(self._line.sentence)):
            self.last[index] = last
            if index < resume or (resume := past[index]) > index:
                continue
            if (word := words[index]) in vocabulary.function_words and words[index + 1] != "-":
                if word in vocabulary.coordinators:
                    start = index + 1
                elif word in vocabulary.subordinators and not self._links_verbs(index, last):
                    start, last = index + 1, None
            elif not (form := self._form(index, start, last)):
                continue
            elif form.persons and (verb := self._finite(index, form, start, last)):
                self.next[settled:index] = [verb] * (index - settled)
                while waiting:
                    waiting.pop().become(verb.concerns)
                settled, last = index, self.verbs.setdefault(index, verb)
            elif not form.persons and (verb := self._nonfinite(index, form, start, last)):
                if last is None:
                    waiting.append(verb.subject)
                last = self.verbs[index] = verb

    def _form(self, index: int, start: int, last: Verb | None) -> VerbForm | None:
        """A word's verb form. Where subjects are never dropped, its place says more than its ending."""
        word = self._words[index]
        form = self._verbs.read(word)
        if self._drops_subjects:
            return form
        if form and form.persons:
            is_perfect = last and last.form.lemma in self._verbs.auxiliaries and self.after(last) == index
            return VerbForm(form.lemma, frozenset(), participle=True) if is_perfect else form  # a dit
        first = index - len(self._cluster(index, start))
        person = self._vocabulary.subjects.get(self._words[first - 1])
        if person and person.referent and self._words[first - 2] != "-" and self._line.is_content(index):
            return VerbForm(word, frozenset({person}))  # Whatever follows "je" is a verb.
        return form

    def _links_verbs(self, index: int, last: Verb | None) -> bool:
        """Whether a conjunction only leads to an infinitive: "tengo que ser"."""
        if last is None or last.form.lemma not in self._verbs.linkers or self.after(last) != index:
            return False
        form = self._verbs.read(self._words[self._line.past[index + 1]])
        return form is not None and not form.persons

    def _cluster(self, index: int, start: int) -> list[str]:
        """The clitics and particles just before a verb."""
        first = index
        while (
            self._words[first - 1] in self._vocabulary.cluster
            and max(start, index - _LONGEST_CLUSTER) < first
        ):
            first -= 1
        return self._words[first:index]

    def _object(self, form: VerbForm, clitics: list[str]) -> Party | None:
        persons = [self._vocabulary.clitics[word] for word in clitics if word in self._vocabulary.clitics]
        if form.enclitic:
            return Party(form.enclitic)
        if len(persons) > 1:  # In "me lo", "lo" is the object.
            return Party()
        return Party(persons[0]) if persons else None

    def _finite(self, index: int, form: VerbForm, start: int, last: Verb | None) -> Verb | None:
        words, vocabulary, line = self._words, self._vocabulary, self._line
        clitics = self._cluster(index, start)
        first = index - len(clitics)
        opens_clause = last is None or last.index < start
        pronoun = self._subject_pronoun(index, first, start if opens_clause else first, form)
        if pronoun is None and clitics and vocabulary.subjects.get(clitics[0]) in form.persons:
            pronoun = vocabulary.subjects[clitics.pop(0)]  # nous, vous
        noun_subject = (
            opens_clause or (last is not None and last.index == start and not last.form.irregular)
        ) and (self._is_noun_subject(line.past[start], first))
        if pronoun is None and vocabulary.determiners.issuperset(
            clitics
        ):  # Nothing says that this is a verb.
            if words[index - 1] in vocabulary.prepositions:
                return None
            noun = not clitics and (
                words[index - 1] in vocabulary.determiners or words[index - 1] in vocabulary.possessives
            )
            unlikely = noun or not opens_clause or (noun_subject and _THIRD.isdisjoint(form.persons))
            if (unlikely or line.sentence.is_capitalised(index)) and not form.irregular:
                return None
        verb = Verb(index, form, Party(pronoun or Person.OTHER), self._object(form, clitics), clitics, start)
        if pronoun is None:
            if line.sentence.is_hyphen(index + 1) and words[index + 2] in vocabulary.stressed:  # laisse-moi
                verb.object = Party(vocabulary.stressed[words[index + 2]])
            if not noun_subject or _THIRD.isdisjoint(form.persons):
                verb.subject = self._implied_subject(verb, last)
        return verb

    def _is_noun_subject(self, opening: int, verb: int) -> bool:
        """Whether the words from `opening` to a verb are its subject, and no place or time."""
        is_place = self._words[opening] in self._vocabulary.prepositions
        return opening < verb and not is_place and not self._line.time_phrase(opening)

    def _subject_pronoun(self, index: int, first: int, start: int, form: VerbForm) -> Person | None:
        """The person of a verb's subject pronoun, before or after it. Its clitics start at `first`."""
        words, past = self._words, self._line.past
        places = [first - 1]
        if past[start] < first and self._vocabulary.subjects.get(words[past[start]]) in form.persons:
            places.append(past[start])  # yo misma estaba
        if self._line.sentence.is_hyphen(index + 1):
            places.append(index + 2)
        elif self._drops_subjects:
            places.append(index + 1)
        for place in places:
            person = self._vocabulary.subjects.get(words[place])
            if person is None or words[place - 1] in self._vocabulary.prepositions:
                continue
            # A pronoun before the verb overrules its ending ("usted está"), unless it is a noun ("il mio io è").
            is_noun = person is Person.SPEAKER and self._drops_subjects and form.persons <= _THIRD
            if person in form.persons or (place < index and not is_noun and self._may_agree(person, form)):
                return person
        return None

    def _may_agree(self, person: Person, form: VerbForm) -> bool:
        return not self._drops_subjects or any(other.plural == person.plural for other in form.persons)

    def _implied_subject(self, verb: Verb, last: Verb | None) -> Party:
        """The subject of a verb that has none in writing, as far as its form and its clitics tell."""
        persons, lemma, vocabulary = verb.form.persons, verb.form.lemma, self._vocabulary
        likeliest = min(persons)
        if len(persons) == 1 and (self._drops_subjects or verb.form.irregular or likeliest.plural):
            return Party(likeliest)
        if not self._drops_subjects:
            if self._words[verb.start - 1] in vocabulary.relatives:  # moi qui étais
                return Party(vocabulary.stressed.get(self._words[verb.start - 2], Person.OTHER))
            shared = (
                last and last.index < verb.start and last.subject.person in persons
            )  # j'étais… et voulais
            return last.subject if last and shared else Party()
        if verb.object and verb.object.person.referent and verb.object.person in persons:
            if lemma in self._verbs.reflexives:
                return Party(verb.object.person)
            if lemma in self._verbs.object_control:
                return Party()
        if likeliest is Person.SPEAKER and vocabulary.reflexives.isdisjoint(verb.clitics):
            return Party(Person.SPEAKER, verb)
        return Party(Person.OTHER if likeliest is Person.SPEAKER or Person.OTHER in persons else likeliest)

    def _nonfinite(self, index: int, form: VerbForm, start: int, last: Verb | None) -> Verb | None:
        clitics = self._cluster(index, start)
        if self._line.opens_object(index - 1) and not clitics:  # un ser humano
            return None
        own, opens = self._object(form, clitics), self._line.past[start] == index
        if last is None or index - last.index > _REACH:
            return Verb(index, form, Party(), own, clitics, start) if opens or not form.participle else None
        gap, first = self.after(last), index - len(clitics)
        pronoun = own or (last.object if gap >= first else None)
        if pronoun and pronoun.person is last.subject.person and form.lemma in self._verbs.reflexives:
            last.subject.ambiguous = None  # me había quedado
        if form.participle:
            if (last.form.lemma in self._verbs.auxiliaries and gap >= index) or (
                last.form.participle and opens
            ):
                return Verb(index, form, last.subject, own or last.object, last.clitics, last.start)
            return None
        adjacent = gap >= first or (gap == first - 1 and self._words[gap] not in self._vocabulary.purposes)
        climbed = last.object if adjacent and self._drops_subjects else None  # me vas a volver loca
        reflexive = not self._vocabulary.reflexives.isdisjoint(clitics)
        subject = Party() if reflexive else self._controller(last, gap, first)
        return Verb(index, form, subject, own or climbed, clitics, start)

    def _controller(self, governor: Verb, gap: int, first: int) -> Party:
        """The understood subject of an infinitive or gerund. The words from `gap` to `first` lead to it."""
        words, vocabulary = self._words, self._vocabulary
        is_purpose = not vocabulary.purposes.isdisjoint(words[max(gap, first - 2) : first])
        if is_purpose and words[first - 1] not in vocabulary.stressed:
            return governor.subject
        if governor.form.lemma in self._verbs.object_control:
            if governor.object:
                return governor.object
            between = range(gap, first)
            if any(
                words[i] in vocabulary.determiners or self._line.sentence.is_capitalised(i) for i in between
            ):
                return Party()  # pedí a Tom ser…
        if not governor.subject.person.referent or governor.subject.ambiguous:
            for word, following in pairwise(words[max(governor.start, first - _REACH) : first]):
                if word in vocabulary.possessives and following in vocabulary.goals:  # mi sueño es ser…
                    return Party(vocabulary.possessives[word])
                if word in vocabulary.purposes and following in vocabulary.stressed:  # es duro para mí estar…
                    return Party(vocabulary.stressed[following])
        return governor.subject
