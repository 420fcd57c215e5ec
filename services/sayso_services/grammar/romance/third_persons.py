"""Makes mentions the subjects of their verbs, so that the constructions find what agrees with them."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.agreement import Part
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.person import THIRD, Person
from sayso_services.grammar.romance.parse import Parse
from sayso_services.grammar.romance.phrases import Phrase, agree
from sayso_services.grammar.romance.subjects import Party, Verb


class ThirdPersons:
    def __init__(self, parse: Parse, mentions: Sequence[Mention], drops_subjects: bool) -> None:
        self._parse, self._line, self._words, self._vocabulary = (
            parse,
            parse.line,
            parse.words,
            parse.vocabulary,
        )
        self._drops_subjects = drops_subjects
        self._starting = {mention.first: mention for mention in mentions}
        self._ending = {mention.end: mention for mention in mentions}
        self._holders = {index: each for each in mentions for index in range(each.first, each.end)}
        self.inside = {index for index, each in self._holders.items() if each.personhood}
        """The tokens of whatever may be a person. None is a verb."""
        self.mentions = dict.fromkeys(mentions)
        """An ordered set, which gains the dropped subjects and loses the predicates."""
        self._assign_subjects()
        for verb in parse.clauses.verbs.values():
            self._note_complement(verb)

    def describe(self, mention: Mention, phrase: Phrase, parts: tuple[Part, ...]) -> None:
        """Note a phrase as said of a mention. If it seemed a mention itself, it is one no longer."""
        other = self._holders.get(phrase.head)
        if other is mention or mention not in self.mentions or not agree(mention.gender, phrase.gender):
            return
        if other:
            goes_on = other.is_subject and self._words[other.end] not in self._vocabulary.relatives
            is_likely, is_determined = other.personhood >= Personhood.LIKELY, other.first < other.head
            if (
                other.kind is not Kind.NOUN
                or goes_on
                or (is_likely and is_determined and not mention.personhood)
            ):
                return
            self.mentions.pop(other, None)
            if is_likely or is_determined:
                mention.aliases += other.nouns
        mention.add(parts, phrase.head, phrase.gender)

    def _assign_subjects(self) -> None:
        waiting: Mention | None = None  # It opened a clause, and a relative clause or an aside may follow.
        last: Verb | None = None
        for index in range(len(self._line.sentence)):
            if not waiting and self._opens_stretch(index):
                waiting = self._starting.get(index)
            verb = self._parse.clauses.verbs.get(index)
            if not verb or not verb.form.persons or index in self.inside:
                continue
            is_open = verb.subject.ambiguous or not verb.subject.person.referent
            subject = self._subject(verb, last, waiting) if is_open and verb.form.persons & THIRD else None
            if subject and _has_number(verb, subject):
                subject.is_subject = True
                verb.subject.become(Party.of(subject))
            if not (waiting and waiting.end <= verb.start and self._is_relative(verb, last)):
                waiting = None
            last = verb

    def _opens_stretch(self, index: int) -> bool:
        return self._line.ends_clause(index - 1) or self._words[index - 1] in self._vocabulary.subordinators

    def _is_relative(self, verb: Verb, last: Verb | None) -> bool:
        is_first = last is None or last.index < verb.start
        return is_first and self._words[verb.start - 1] in self._vocabulary.relatives

    def _subject(self, verb: Verb, last: Verb | None, waiting: Mention | None) -> Mention | None:
        if last and last.index >= verb.start:  # The verb before it closed a relative clause.
            return self._just_before(verb) or waiting
        written = self._starting.get(verb.start) or self._starting.get(self._line.past[verb.start])
        if written and written.end <= verb.index:
            return written
        if self._has_words_before(verb):
            return self._just_before(verb)
        link = verb.start - 1
        if self._is_relative(verb, last):
            noun_end = link - (self._words[link - 1] == ",")
            if noun_end in self._ending or self._line.follows_noun(noun_end):
                return self._ending.get(noun_end)
        if self._words[link] in self._vocabulary.coordinators:
            is_parallel = self._words[link] != "," or not self._drops_subjects
            carried = last.subject.mention if last and is_parallel else None
            carried = waiting if waiting and waiting.end < link else carried
            if carried and _has_number(verb, carried):
                return carried
        if self._line.sentence.is_hyphen(verb.index + 1):  # est-il, a-t-il
            return self._starting.get(verb.index + 2) or self._starting.get(verb.index + 4)
        return self._dropped(verb) if self._drops_subjects else None

    def _has_words_before(self, verb: Verb) -> bool:
        """Whether more than clitics and adverbials stand before a verb in its stretch."""
        index = verb.start
        while (index := self._line.past[index]) < verb.index and self._words[
            index
        ] in self._vocabulary.cluster:
            index += 1
        return index < verb.index

    def _just_before(self, verb: Verb) -> Mention | None:
        """Unless a preposition governs it."""
        if not (mention := self._ending.get(verb.first)):
            return None
        opening = self._words[mention.first - 1], self._words[mention.first]
        return mention if self._vocabulary.prepositions.isdisjoint(opening) else None

    def _dropped(self, verb: Verb) -> Mention:
        mention = Mention(
            Kind.PRONOUN, self._line.sentence, verb.first, verb.first, verb.first, Personhood.LIKELY
        )
        mention.plural = Person.OTHER not in verb.form.persons
        self.mentions[mention] = None
        return mention

    def _note_complement(self, verb: Verb) -> None:
        """A reflexive's object is its subject, and a copula with no subject introduces its predicate."""
        reflexives = self._vocabulary.reflexives
        if not verb.subject.mention:
            predicate = self._starting.get(self._parse.clauses.after(verb))
            if predicate and self._parse.verbs.is_linking(verb.form.lemma):
                predicate.is_introduced = True
        elif verb.form.enclitic and self._words[verb.index].endswith(tuple(reflexives)):
            verb.object = verb.subject
        elif not reflexives.isdisjoint(verb.clitics):
            verb.object = verb.object or verb.subject


def _has_number(verb: Verb, mention: Mention) -> bool:
    return Party.of(mention).person in verb.form.persons
