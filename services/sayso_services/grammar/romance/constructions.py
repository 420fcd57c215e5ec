"""The constructions in which a word agrees with "I", "we" or "you"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sayso.term import Gender
from sayso_services.grammar.agreement import Agreement
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.clauses import Clauses, Party, Verb
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase, PhraseReader, agree
from sayso_services.grammar.romance.verbs import OBJECT_FRAMES, Frame

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar

_ALONE = ("alone", "lonely", "lonesome", "myself", "yourself", "ourselves", "own", "solo", "single")
_ONLY = ("only", "just", "merely", "simply")
_LONGEST_COMPLEMENT = 8
_LONGEST_OPENING = 16


class Finder:
    """Finds the agreements of one sentence."""

    def __init__(self, grammar: RomanceGrammar, line: Line) -> None:
        self._grammar, self._line = grammar, line
        self._words, self._vocabulary, self._past = line.words, line.vocabulary, line.past
        self._clauses = Clauses(line, grammar.verbs, grammar.drops_subjects)
        self._reader = PhraseReader(line, grammar.lexicon, grammar.inflector, self._clauses.verbs)
        self._taken: set[int] = set()
        self._found: list[Agreement] = []

    def find(self) -> list[Agreement]:
        words, vocabulary = self._words, self._vocabulary
        self._opening(0)
        for index in range(len(self._line.sentence)):
            word = words[index]
            if verb := self._clauses.verbs.get(index):
                self._predicate(verb)
            elif word in vocabulary.stressed:
                self._apposition(index)
            elif word in vocabulary.as_markers.by_first_word or word in vocabulary.age_markers:
                self._role(index)
            elif word in self._grammar.alone:
                self._alone(index)
            elif word in vocabulary.coordinators and self._clauses.last[index] is None:
                self._opening(index + 1)
        return self._found

    def _predicate(self, verb: Verb) -> None:
        """What a verb says of its subject or object: "estoy cansada", "me dejó sola"."""
        if not (verb.subject.person.referent or (verb.object and verb.object.person.referent)):
            return
        start = self._clauses.after(verb)
        frames = self._grammar.verbs.frames.get(verb.form.lemma, ())
        for frame, particles in frames:
            party = verb.object if frame in OBJECT_FRAMES else verb.subject
            if party is None or self._words[start : start + len(particles)] != particles:
                continue
            phrase = self._phrase(start + len(particles), party)
            if phrase and self._fits(phrase, frame):
                self._coordinated(phrase, party, verb, frame)
                return
        takes_object = (
            any(frame in OBJECT_FRAMES for frame, _ in frames)
            or verb.form.lemma in self._grammar.verbs.auxiliaries
        )
        phrase = None if takes_object else self._phrase(start, verb.subject)
        if phrase and self._is_mood(phrase):
            self._coordinated(phrase, verb.subject, verb, Frame.DEPICTIVE)

    def _phrase(self, start: int, party: Party) -> Phrase | None:
        """The phrase at `start` that agrees with `party` in number."""
        if not party.person.referent:
            return None
        start = self._past[start]
        if self._is_only(start, linked=True):
            start = self._past[start + 1]
        phrase = self._reader.phrase(start, party.person.plural)
        if party.person is self._grammar.polite and not (phrase and phrase.reading.gender):
            return self._reader.phrase(start, False) or phrase
        return phrase

    def _fits(self, phrase: Phrase, frame: Frame) -> bool:
        reading = phrase.reading
        if frame is Frame.COPULA:
            return True
        if frame is Frame.ROLE:
            return reading.noun
        if frame is Frame.JUDGEMENT:
            return not reading.is_guess or reading.gender is None
        if phrase.determined:
            return False
        if frame is Frame.PERFECT:
            return reading.participle
        if frame is Frame.STATE:
            return True
        if reading.lemma == self._vocabulary.alone and self._is_only(
            phrase.head, linked=frame is Frame.RESULT
        ):
            return False
        if frame is Frame.RESULT:
            return not reading.is_guess and not self._line.opens_noun_phrase(phrase.end)
        return reading.adjective

    def _is_mood(self, phrase: Phrase) -> bool:
        """Whether a phrase is a bare adjective that only a person can be."""
        return not phrase.determined and phrase.reading.lemma in self._vocabulary.moods

    def _coordinated(self, first: Phrase, party: Party, verb: Verb | None, frame: Frame) -> None:
        """Record a predicate and all that are joined to it: "alta, joven y muy simpática"."""
        phrase: Phrase | None = first
        gender = None
        while phrase and phrase.head not in self._taken:
            if verb is None or self._grammar.agrees(self._line, verb, phrase, frame):
                self._record(phrase, party)
                gender = phrase.gender or gender
            self._taken.add(phrase.head)
            phrase = self._conjunct(phrase, party, frame, gender)

    def _conjunct(self, previous: Phrase, party: Party, frame: Frame, gender: Gender | None) -> Phrase | None:
        words, coordinators = self._words, self._vocabulary.coordinators
        start = index = self._past[previous.end]
        if words[index] not in coordinators:
            stacked = self._phrase(index, party)  # sentada sola
            if (
                stacked
                and self._is_mood(stacked)
                and agree(stacked.gender, gender)
                and frame is not Frame.PERFECT
            ):
                return stacked
            while words[index] not in coordinators:  # Past a complement: cansada de todo y aburrida.
                if index - start == _LONGEST_COMPLEMENT or not words[index] or self._starts_clause(index):
                    return None
                index += 1
        distant, comma = index > start, words[index] == ","
        while words[index] in coordinators and index - start <= _LONGEST_COMPLEMENT + 2:
            comma &= words[index] == ","
            index = self._past[index + 1]
        phrase = self._phrase(index, party)
        if not phrase or not self._fits(phrase, frame) or not agree(phrase.gender, gender):
            return None
        reading = phrase.reading
        if self._is_subject(phrase) or (
            reading.gender and not reading.participle and self._may_be_verb(phrase)
        ):
            return None
        if comma and not self._continues_list(phrase, previous):
            return None
        if distant and not (
            self._is_mood(phrase)
            or (previous.reading.participle and reading.participle and not phrase.determined)
        ):
            if not (previous.reading.noun and reading.noun and self._is_parallel(phrase, previous, start)):
                return None
        if phrase.determined and not previous.determined and not previous.reading.noun:
            return phrase if words[phrase.members[0][0]] not in self._vocabulary.possessives else None
        return phrase

    def _is_parallel(self, phrase: Phrase, previous: Phrase, complement: int) -> bool:
        """Whether two nouns have the same shape: "profesora de inglés y traductora", "no un X de Y, sino un Z"."""
        after = self._words[phrase.end]
        if phrase.determined:
            return (
                previous.determined
                and phrase.members[0][1].lemma == previous.members[0][1].lemma
                and not any(
                    word in self._vocabulary.determiners and word not in self._vocabulary.prepositions
                    for word in self._words[complement : phrase.members[0][0]]
                )
            )
        return not previous.determined and (not phrase.reading.adjective or after == self._words[complement])

    def _starts_clause(self, index: int) -> bool:
        verb = self._clauses.verbs.get(index)
        return self._words[index] in self._vocabulary.subordinators or bool(
            verb and (verb.form.persons or verb.form.lemma in self._grammar.verbs.frames)
        )

    def _is_subject(self, phrase: Phrase) -> bool:
        """Whether a phrase opens the next clause: "soy médica y mi amiga es…"."""
        verb = self._clauses.next[phrase.end - 1]
        return (
            verb is not None
            and (phrase.determined or self._words[phrase.head] in self._grammar.alone)
            and verb.start <= phrase.head < verb.index
            and not verb.subject.person.referent
        )

    def _may_be_verb(self, phrase: Phrase) -> bool:
        """Whether a word after "and" is rather a verb: "estoy casado y vivo en Lima"."""
        verb = self._clauses.verbs.get(phrase.head)
        if verb is None or not verb.form.persons:
            return False
        if phrase.reading.is_guess or verb.clitics and verb.object:
            return True
        return verb.form.lemma in self._grammar.verbs.frames and not self._line.ends_clause(phrase.end)

    def _continues_list(self, phrase: Phrase, previous: Phrase) -> bool:
        """Whether what follows a comma is one more predicate, and not a form of address or an aside."""
        reading, first = phrase.reading, self._words[phrase.members[0][0]]
        if reading.lemma in self._vocabulary.never_fronted or first in self._vocabulary.possessives:
            return False
        if reading.adjective or reading.gender is None:
            return not self._line.opens_noun_phrase(phrase.end)
        return reading.noun and (
            previous.reading.noun or self._words[phrase.end] in self._vocabulary.coordinators
        )

    def _opening(self, start: int) -> None:
        """An adjective before its clause ("Cansada de esperar, me fui") or without one ("Encantada")."""
        vocabulary, index = self._vocabulary, self._past[start]
        if not self._line.is_content(index) or not (phrase := self._reader.phrase(index, False)):
            return
        reading, after = phrase.reading, self._past[phrase.end]
        if reading.lemma in vocabulary.greetings:
            if self._line.ends_clause(after) or not self._line.is_content(after):
                if self._grammar.is_greeting(self._line, phrase):
                    self._coordinated(phrase, Party(Person.SPEAKER), None, Frame.DEPICTIVE)
                    return
        verb = self._clauses.next[index]
        if verb is None or verb.index - index > _LONGEST_OPENING or reading.lemma in vocabulary.never_fronted:
            return
        if (
            self._words[verb.start - 1] != ","
            or verb.start <= index
            or self._words[after] in vocabulary.relatives
        ):
            return
        if self._line.opens_noun_phrase(after) and self._words[after] not in vocabulary.prepositions:
            return  # Terminada la cena, …
        if (
            reading.participle
            or reading.lemma in vocabulary.moods
            or reading.lemma in vocabulary.ages
            and not reading.noun
            or reading.lemma == vocabulary.alone
        ):
            if verb.subject.person is Person.SPEAKER:
                self._coordinated(phrase, verb.subject, None, Frame.DEPICTIVE)

    def _role(self, index: int) -> None:
        """What someone is acting as, or was at the time: "como profesora", "da bambina"."""
        words, vocabulary = self._words, self._vocabulary
        length = vocabulary.as_markers.length_at(words, index)
        if not length and words[index] not in vocabulary.age_markers:
            return
        last, following = self._clauses.last[index], self._clauses.next[index]
        fronted = last is None or words[index - 1] in vocabulary.coordinators and words[index - 1] != ","
        if length and words[index - 2] in vocabulary.possessives:  # mi trabajo como profesora
            party = Party(vocabulary.possessives[words[index - 2]])
            if words[index - 1] not in vocabulary.goals:
                return
        elif fronted and following:
            if self._line.is_content(index - 1):
                return
            party = following.concerns
            if not party.person.referent and words[following.start] in vocabulary.possessives:
                party = (
                    Party(vocabulary.possessives[words[following.start]])
                    if words[following.start + 1] in vocabulary.goals
                    else party
                )
        elif last and (words[index - 1] == "," or not self._has_noun_object(last, index)):
            party = last.object or last.subject
            if not length and self._clauses.after(last) != index:
                return
        else:
            return
        phrase = self._phrase(index + (length or 1), party)
        if not phrase or phrase.determined:
            return
        if phrase.reading.lemma in vocabulary.ages or (length and phrase.reading.noun):
            self._coordinated(phrase, party, None, Frame.ROLE if phrase.reading.noun else Frame.DEPICTIVE)

    def _has_noun_object(self, verb: Verb, end: int) -> bool:
        """Whether someone or something else is named between a verb and `end`, outside a place or a time."""
        start = self._clauses.after(verb)
        if start >= end:
            return False
        return end - start > _LONGEST_COMPLEMENT or not (
            self._words[start] in self._vocabulary.places or self._line.time_phrase(start)
        )

    def _apposition(self, index: int) -> None:
        """What stands beside a pronoun: "yo misma", "moi, la patronne,"."""
        words, vocabulary = self._words, self._vocabulary
        party = Party(vocabulary.stressed[words[index]])
        if forms := self._grammar.inflector.pronoun(words[index]):
            self._record(Phrase([(index, forms)], index, forms, False), party)
        reading = self._grammar.lexicon.read(words[index + 1], party.person.plural)
        if reading and reading.lemma in vocabulary.intensifiers:
            if reading.lemma != vocabulary.alone or not self._is_only(index + 1, linked=False):
                self._record(Phrase([(index + 1, reading)], index + 1, reading, False), party)
            return
        if words[index - 1] in vocabulary.coordinators and words[index + 1] != ",":
            return
        comma = words[index + 1] == ","
        phrase = self._phrase(index + 1 + comma, party)
        if not phrase or phrase.reading.is_guess or words[phrase.members[0][0]] in vocabulary.possessives:
            return
        last = self._clauses.last[index]
        if comma:
            fits = (last is None or not phrase.determined and self._is_mood(phrase)) and words[
                phrase.end
            ] in (",", *vocabulary.partitives)
            fits = (
                fits
                and (phrase.determined or phrase.reading.adjective)
                and phrase.reading.lemma not in vocabulary.never_fronted
            )
        else:  # c'est moi la patronne
            fits = (
                phrase.determined
                and last is not None
                and last.index == index - 1
                and last.form.lemma in self._grammar.verbs.auxiliaries
            )
        if fits:
            self._coordinated(phrase, party, None, Frame.COPULA)

    def _alone(self, index: int) -> None:
        """The word for "alone", which can stand anywhere after its verb: "hice el viaje sola"."""
        words, line, verb = self._words, self._line, self._clauses.last[index]
        if (
            verb is None
            or index in self._taken
            or words[index - 1] in self._vocabulary.determiners - self._vocabulary.degrees
        ):
            return
        marked = words[index - 1] in self._vocabulary.alone_markers
        if not marked and (
            self._is_only(index, linked=False) or words[index - 1] in self._vocabulary.coordinators
        ):
            return
        source = line.sentence.source
        if not marked and self._has_noun_object(verb, index) and not (source and source.mentions(_ALONE)):
            return
        frames = self._grammar.verbs.frames.get(verb.form.lemma, ())
        leaves = verb.form.lemma in self._grammar.verbs.leaving
        party = verb.object if leaves else verb.subject
        start = index - (words[index - 1] in self._vocabulary.degrees)
        if party and party.person.referent:
            phrase = self._reader.phrase(start, party.person.plural)
            if not phrase and party.person is self._grammar.polite:
                phrase = self._reader.phrase(start, False)
            if phrase and phrase.head == index:
                self._record(phrase, party)

    def _is_only(self, index: int, linked: bool) -> bool:
        """Whether a word is the adverb "only", which Spanish and Italian spell like the masculine "alone"."""
        line, vocabulary = self._line, self._vocabulary
        if self._words[index] != vocabulary.only or self._words[index - 1] in vocabulary.alone_markers:
            return False
        after = index + 1
        if line.ends_clause(after):
            return False
        if source := line.sentence.source:
            alone, only = source.mentions(_ALONE), source.mentions(_ONLY)
            if alone != only or not alone:
                return not alone
        if (
            line.is_content(self._past[after])
            or line.opens_noun_phrase(after)
            or self._words[after] in vocabulary.purposes
        ):
            return True
        return not (linked or self._words[after] in vocabulary.places or line.ends_clause(self._past[after]))

    def _record(self, phrase: Phrase, party: Party) -> None:
        sentence, referent = self._line.sentence, party.person.referent
        if not referent or self._grammar.is_speakers_choice(phrase.reading, sentence):
            return
        doubtful = False
        if party.verb and any(self._could_describe(phrase, rival) for rival in party.rivals):
            speaker = self._ask_source(party.verb)
            if speaker is False:
                return
            doubtful = speaker is None
        parts = self._grammar.inflect(self._line, phrase)
        indexes = {index for part in parts for index in (part.first, part.last)}
        if self._taken.isdisjoint(indexes) and any(part.forms.varies for part in parts):
            self._found.append(Agreement(parts, phrase.head, referent, doubtful))
        self._taken.update(indexes)
        self._pass_to_relative(phrase, party)

    def _could_describe(self, phrase: Phrase, rival: Person) -> bool:
        """Whether a phrase has the number of another possible subject: "sono cameriere"."""
        return not rival.plural or all(
            self._grammar.lexicon.read(self._words[index], True) for index, _ in phrase.members
        )

    def _ask_source(self, verb: Verb) -> bool | None:
        sentence = self._line.sentence
        if sentence.source is None:
            return None
        verbs, linking = self._grammar.verbs, False
        linking = verb.form.lemma in verbs.auxiliaries or any(
            frame in (Frame.COPULA, Frame.STATE) for frame, _ in verbs.frames.get(verb.form.lemma, ())
        )
        relative = self._words[verb.start - 1] in self._vocabulary.relatives
        return sentence.source.is_speaker_subject(
            sentence.position(verb.index - len(verb.clitics)), linking, relative
        )

    def _pass_to_relative(self, phrase: Phrase, party: Party) -> None:
        """A relative clause on a predicate has the same subject: "celle qui est partie"."""
        verb = self._clauses.next[phrase.end]
        if not phrase.determined or verb is None or self._words[phrase.end] != self._vocabulary.who:
            return
        if self._past[phrase.end + 1] >= verb.index - len(verb.clitics) and Person.OTHER in verb.form.persons:
            verb.subject.become(party)
