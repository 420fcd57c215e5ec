"""The base of each Romance grammar: runs the constructions, and settles whom each phrase describes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from itertools import chain

from sayso.term import Gender
from sayso_services.grammar.agreement import Agreement, Part
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance import constructions
from sayso_services.grammar.romance.appositions import Appositions
from sayso_services.grammar.romance.clauses import Clauses
from sayso_services.grammar.romance.coordination import conjuncts
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.mentions import MentionReader
from sayso_services.grammar.romance.parse import Parse, Predication
from sayso_services.grammar.romance.phrases import Phrase, PhraseReader
from sayso_services.grammar.romance.subjects import Party, Verb
from sayso_services.grammar.romance.third_persons import ThirdPersons
from sayso_services.grammar.romance.verbs import Frame, Verbs
from sayso_services.grammar.romance.vocabulary import Vocabulary
from sayso_services.grammar.sentence import Sentence
from sayso_services.grammar.wordlists import Table


class RomanceGrammar(Grammar):
    """The data file says nearly everything. A subclass overrides what data can't say."""

    drops_subjects = True
    """A verb's form can stand for its subject."""
    polite: Person | None = None
    """A plural person that is also used for one listener."""

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.vocabulary = Vocabulary(data["words"])
        self.verbs = Verbs(data["verbs"], self.frequencies)
        self.inflector = PhraseInflector(data["phrases"], self.lexicon, self.vocabulary.indefinites)
        forms = next(self.lexicon.morphology.analyse(self.vocabulary.alone)).forms
        self._alone = frozenset({*forms, *map(self.lexicon.morphology.plural, forms)})

    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        """Whether a phrase in a verb's frame does take its gender from the subject or object."""
        return True

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        reading = self.inflector.article(masculine, False) or self.inflector.shortened(masculine, False)
        if reading and reading.forms.feminine == feminine:
            return reading.forms.neutral
        return super().neutral_of(feminine, masculine)

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        parse = self._parse(sentence)
        for phrase, parts, party in self._described(parse, self._predications(parse)):
            if agreement := self._agreement(parse.line, phrase, parts, party):
                yield agreement

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        parse = self._parse(sentence)
        reader = MentionReader(parse, self.lexicon, self.inflector, self.people)
        third = ThirdPersons(parse, list(reader.read(names)), self.drops_subjects)
        beside = Appositions(parse, self.people, third.inside).of(list(third.mentions))
        for phrase, parts, party in self._described(parse, chain(self._predications(parse), beside)):
            if party.mention:
                third.describe(party.mention, phrase, parts)
        return sorted(third.mentions, key=lambda each: each.first)

    def _parse(self, sentence: Sentence) -> Parse:
        line = Line(sentence, self.vocabulary)
        clauses = Clauses(line, self.verbs, self.lexicon, self.drops_subjects)
        reader = PhraseReader(line, self.lexicon, self.inflector, clauses.verbs)
        return Parse(line, clauses, reader, self.verbs, self.polite)

    def _described(
        self, parse: Parse, predications: Iterable[Predication | None]
    ) -> Iterator[tuple[Phrase, tuple[Part, ...], Party]]:
        """Each phrase that agrees with a party, with its forms. No two overlap."""
        taken: set[int] = set()
        for predication in filter(None, predications):
            _, party, frame, verb = predication
            for phrase in conjuncts(parse, predication):
                parts = self._inflect(parse.line, phrase)
                span = range(parts[0].first, parts[-1].last + 1)
                if not taken.isdisjoint(span):
                    break
                taken.update(span)
                if verb and frame and not self.agrees(parse.line, verb, phrase, frame):
                    continue
                self._pass_to_relative(parse, phrase, party)
                yield phrase, parts, party

    def _predications(self, parse: Parse) -> Iterator[Predication | None]:
        vocabulary, clauses = self.vocabulary, parse.clauses
        opening = parse.line.past[0]
        for index, word in enumerate(parse.words):
            if index == opening and parse.line.is_content(index):
                yield constructions.greeting(parse, index) or constructions.fronted(parse, index)
            if index in clauses.verbs:
                yield constructions.predicate(parse, clauses.verbs[index])
            elif word in vocabulary.stressed:
                if pronoun := self.inflector.pronoun(word):
                    yield Predication(Phrase.of(index, pronoun), Party(vocabulary.stressed[word]))
                yield constructions.apposition(parse, index)
            elif word in vocabulary.coordinators:
                if word == ",":
                    yield constructions.afterthought(parse, index)
                if word == "," or clauses.last[index] is None:
                    opening = parse.line.past[index + 1]
            elif word in vocabulary.as_markers.by_first_word or word in vocabulary.age_markers:
                yield constructions.role(parse, index)
            elif word in vocabulary.exclamatives:
                yield constructions.exclamation(parse, index)
            elif word in self._alone:
                yield constructions.alone(parse, index)

    def _inflect(self, line: Line, phrase: Phrase) -> tuple[Part, ...]:
        parts = self.inflector.inflect(line.words, phrase.members, phrase.head)
        return parts + self._inflect(line, phrase.group) if phrase.group else parts

    def _pass_to_relative(self, parse: Parse, phrase: Phrase, party: Party) -> None:
        """A relative clause on a predicate has the same subject: "celle qui est partie"."""
        if not phrase.article or parse.words[phrase.end] not in self.vocabulary.relatives:
            return
        verb = parse.clauses.next[phrase.end]
        if verb and Person.OTHER in verb.form.persons and parse.line.past[phrase.end + 1] >= verb.first:
            verb.subject.become(party)

    def _agreement(
        self, line: Line, phrase: Phrase, parts: tuple[Part, ...], party: Party
    ) -> Agreement | None:
        referent = party.person.referent
        if not referent or not any(part.forms.varies for part in parts):
            return None
        is_another = (
            self.vocabulary.possessives.get(line.words[phrase.head - 1]) is party.person
        )  # mi hermano
        if is_another or self.is_speakers_choice(phrase.reading, line.sentence):
            return None
        holds = self._is_speaker(line, phrase, party.ambiguous) if party.ambiguous else True
        if holds is False:
            return None
        if holds:
            party.ambiguous = None
        return Agreement(parts, phrase.head, referent, doubtful=holds is None)

    def _is_speaker(self, line: Line, phrase: Phrase, verb: Verb) -> bool | None:
        """Whether the speaker is the subject of a verb whose form allows others. None if unsettled."""
        source = line.sentence.source
        if source and not source.has_speaker:
            return False
        if verb.form.persons == {Person.SPEAKER, Person.OTHERS} and not self._may_be_plural(line, phrase):
            return True
        if source is None:
            return None
        relative = line.words[verb.start - 1] in self.vocabulary.relatives and line.follows_noun(
            verb.start - 1
        )
        linking = verb.form.lemma in self.verbs.auxiliaries or self.verbs.is_linking(verb.form.lemma)
        return source.is_speaker_subject(line.sentence.position(verb.first), linking, relative)

    def _may_be_plural(self, line: Line, phrase: Phrase) -> bool:
        """Number settles "sono stanca", but "sono cameriere" is also "they are waitresses"."""
        for index, singular in phrase.members:
            plural = self.lexicon.read(line.words[index], True)
            if not plural or plural.lemma != singular.lemma or plural.gender is Gender.NEUTRAL:
                return False
        return True
