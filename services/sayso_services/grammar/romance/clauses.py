"""Finds the verbs of a sentence, with the person of each one's subject and object, in one pass."""

from __future__ import annotations

from sayso_services.grammar.lexicon import Lexicon
from sayso_services.grammar.person import THIRD, Person
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.subjects import REACH, Party, Subjects, Verb
from sayso_services.grammar.romance.verbs import VerbForm, Verbs

_LONGEST_CLUSTER = 6
_LONGEST_ASIDE = 7
_LONGEST_ROLE = 5


class Clauses:
    def __init__(self, line: Line, verbs: Verbs, lexicon: Lexicon, drops_subjects: bool) -> None:
        self._line, self._words, self._vocabulary = line, line.words, line.vocabulary
        self._verbs, self._lexicon, self._drops_subjects = verbs, lexicon, drops_subjects
        self._subjects = Subjects(line, verbs, drops_subjects)
        self.verbs: dict[int, Verb] = {}
        """By index."""
        self.last: list[Verb | None] = [None] * len(line.words)
        """For each token, the last verb before it in its clause."""
        self.next: list[Verb | None] = [None] * len(line.words)
        """For each token, the first finite verb after it."""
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
        is_aside = words[start] in vocabulary.prepositions or vocabulary.as_markers.length_at(words, start)
        aside = words[start : start + (_LONGEST_ASIDE if is_aside else 1)]
        return past[start + aside.index(",") + 1] if "," in aside else comma

    def _scan(self) -> None:
        words, vocabulary, past = self._words, self._vocabulary, self._line.past
        last: Verb | None = None
        waiting: list[Verb] = []  # Infinitives that come before any finite verb of their clause.
        start = resume = settled = 0
        fronted = False  # Whether this clause leads to a main one that has not begun.
        for index in range(len(self._line.sentence)):
            self.last[index] = last
            if index < resume or (resume := past[index]) > index:
                continue
            if (word := words[index]) in vocabulary.function_words and words[index + 1] != "-":
                if word in vocabulary.coordinators:
                    start, fronted = index + 1, fronted and word.isalpha()
                elif word in vocabulary.subordinators and not self._links_verbs(index, last):
                    fronted |= not self.verbs or (past[start] == index and word not in vocabulary.relatives)
                    start, last = index + 1, None
                continue
            if not (form := self._form(index, start, last)):
                continue
            if (fronted or not self.verbs) and self._begins_main_clause(index, form, last):
                start, fronted = index, False
            if form.persons and (verb := self._finite(index, form, start, last)):
                self.next[settled:index] = [verb] * (index - settled)
                while waiting:
                    waiting.pop().subject.become(verb.concerns)
                settled, last = index, self.verbs.setdefault(index, verb)
            elif not form.persons and (verb := self._nonfinite(index, form, start, last)):
                if last is None:
                    waiting.append(verb)
                    fronted |= not self.verbs
                last = self.verbs[index] = verb
        for verb in waiting if settled in self.verbs else ():  # None followed: callo antes que ser grosera.
            if not any(map(self._line.is_content, range(verb.start, verb.index))):
                verb.subject.become(self.verbs[settled].concerns)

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

    def _begins_main_clause(self, index: int, form: VerbForm, last: Verb | None) -> bool:
        """Whether the speaker's verb follows a predicate with no comma: "si soy médico gano bien"."""
        line, words = self._line, self._words
        if not self._drops_subjects or Person.SPEAKER not in form.persons or not line.is_content(index - 1):
            return False
        if last is None:  # como maestro trabajo mucho
            before = range(max(index - _LONGEST_ROLE, 0), index - 1)
            is_role = any(self._vocabulary.as_markers.length_at(words, each) for each in before)
            if not is_role or not THIRD.isdisjoint(form.persons):
                return False
        elif self.after(last) >= index and (
            not last.form.participle or last.form.lemma in self._verbs.frames
        ):
            return False  # The predicate is still to come.
        reading = self._lexicon.read(words[index], False)
        if reading is None or reading.is_guess:
            return True
        if self._lexicon.is_listed(reading) and form.lemma not in self._verbs.frames:
            return False
        return "," not in words[index : index + REACH]  # si soy un ciudadano activo, voto

    def _links_verbs(self, index: int, last: Verb | None) -> bool:
        """Whether a conjunction only leads to an infinitive: "tengo que ser"."""
        if last is None or last.form.lemma not in self._verbs.linkers or self.after(last) != index:
            return False
        form = self._verbs.read(self._words[self._line.past[index + 1]])
        return form is not None and not form.persons

    def _cluster(self, index: int, start: int) -> list[str]:
        """The clitics and particles just before a verb."""
        first, limit = index, max(start, index - _LONGEST_CLUSTER)
        while first > limit and self._words[first - 1] in self._vocabulary.cluster:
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
        words, vocabulary = self._words, self._vocabulary
        clitics = self._cluster(index, start)
        first, opening = index - len(clitics), self._line.past[start]
        opens_clause = last is None or last.index < start
        pronoun = self._subjects.written(index, form, first, opening if opens_clause else first)
        if pronoun is None and clitics and vocabulary.subjects.get(clitics[0]) in form.persons:
            pronoun = vocabulary.subjects[clitics.pop(0)]  # nous, vous
        verb = Verb(index, form, Party(pronoun or Person.OTHER), self._object(form, clitics), clitics, start)
        if pronoun is not None:
            return verb
        # What seemed a verb at the start of the clause was a noun, if another verb follows: "Marco estaba".
        mistaken = last is not None and last.index == start and not last.form.irregular
        after_noun = (opens_clause or mistaken) and self._is_noun_subject(opening, first)
        if not self._is_verb(verb, opens_clause and not (after_noun and THIRD.isdisjoint(form.persons))):
            return None
        if self._line.sentence.is_hyphen(index + 1) and words[index + 2] in vocabulary.stressed:  # laisse-moi
            verb.object = Party(vocabulary.stressed[words[index + 2]])
        if not after_noun or THIRD.isdisjoint(form.persons):
            verb.subject = self._subjects.implied(verb, last)
        return verb

    def _is_noun_subject(self, opening: int, verb: int) -> bool:
        """Whether the words from `opening` to a verb are its subject, and no place or time."""
        is_place = self._words[opening] in self._vocabulary.prepositions
        return opening < verb and not is_place and not self._line.time_phrase(opening)

    def _is_verb(self, verb: Verb, expected: bool) -> bool:
        """Whether a word like "trabajo" is a verb here. One is `expected` if the clause has none yet."""
        before, vocabulary = self._words[verb.index - 1], self._vocabulary
        if not vocabulary.determiners.issuperset(verb.clitics):
            return True
        if before in vocabulary.prepositions:
            return False
        if verb.form.irregular:
            return True
        is_noun = not verb.clitics and (before in vocabulary.determiners or before in vocabulary.possessives)
        return expected and not is_noun and not self._line.sentence.is_capitalised(verb.index)

    def _nonfinite(self, index: int, form: VerbForm, start: int, last: Verb | None) -> Verb | None:
        clitics = self._cluster(index, start)
        if self._line.opens_object(index - 1) and not clitics:  # un ser humano
            return None
        own, opens = self._object(form, clitics), self._line.past[start] == index
        if last is None or index - last.index > REACH:
            return Verb(index, form, Party(), own, clitics, start) if opens or not form.participle else None
        between = range(self.after(last), index - len(clitics))
        pronoun = own or (None if between else last.object)
        if pronoun and pronoun.person is last.subject.person and form.lemma in self._verbs.reflexives:
            last.subject.ambiguous = None  # me había quedado
        if form.participle:
            is_compound = last.form.lemma in self._verbs.auxiliaries and not between
            if is_compound or (last.form.participle and opens):
                return Verb(index, form, last.subject, own or last.object, last.clitics, last.start)
            return None
        is_linked = len(between) == 1 and self._words[between.start] not in self._vocabulary.purposes
        climbs = self._drops_subjects and (is_linked or not between)  # me vas a volver loca
        is_third = not self._vocabulary.reflexives.isdisjoint(clitics)
        subject = Party() if is_third else self._subjects.understood(last, between)
        return Verb(index, form, subject, own or (last.object if climbs else None), clitics, start)
