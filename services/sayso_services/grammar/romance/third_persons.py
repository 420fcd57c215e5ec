"""Makes mentions the subjects of their verbs, so that the constructions find what agrees with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sayso_services.grammar.agreement import Part
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.person import THIRD, Person
from sayso_services.grammar.romance.coordination import opens_clause
from sayso_services.grammar.romance.parse import Parse, Predication
from sayso_services.grammar.romance.phrases import Phrase, agree
from sayso_services.grammar.romance.subjects import Party, Verb
from sayso_services.grammar.romance.verbs import Frame

_LONGEST_COMPLEMENT = 4


def party_of(mention: Mention) -> Party:
    return Party(Person.OTHERS if mention.plural else Person.OTHER, mention=mention)


class ThirdPersons:
    def __init__(
        self, parse: Parse, mentions: Sequence[Mention], people: PeopleWords, drops_subjects: bool
    ) -> None:
        self._parse, self._words, self._vocabulary = parse, parse.words, parse.vocabulary
        self._people, self._drops_subjects = people, drops_subjects
        self.mentions = dict.fromkeys(mentions)
        """With the subjects that are dropped, once they are found."""
        self._starting = {mention.first: mention for mention in mentions}
        self._ending = {mention.end: mention for mention in mentions}
        self._inside = {
            index for each in mentions if each.personhood for index in range(each.first, each.end)
        }
        self._holders = {index: each for each in mentions for index in range(each.first, each.end)}
        self._assign_subjects()

    def describe(self, mention: Mention, phrase: Phrase, parts: tuple[Part, ...]) -> None:
        """Note a phrase as said of a mention. If it seemed a mention itself, it is one no longer."""
        other = self._holders.get(phrase.head)
        if other is mention or mention not in self.mentions or not agree(mention.gender, phrase.gender):
            return
        if other:
            goes_on = other.is_subject and self._words[other.end] not in self._vocabulary.relatives
            names_a_person = other.personhood >= Personhood.LIKELY and other.first < other.head
            if other.kind is not Kind.NOUN or goes_on or (names_a_person and not mention.personhood):
                return
            self.mentions.pop(other, None)
            if other.personhood >= Personhood.LIKELY or other.first < other.head:
                mention.aliases += other.nouns
        mention.add(parts, phrase.head, phrase.gender)

    def _assign_subjects(self) -> None:
        line, verbs = self._parse.line, self._parse.clauses.verbs
        waiting: Mention | None = None  # It opened a clause, and a relative clause or an aside followed.
        last: Verb | None = None
        for index in range(len(line.sentence)):
            if (mention := self._starting.get(index)) and not waiting and self._opens_stretch(index):
                waiting = mention
            verb = verbs.get(index)
            if not verb or not verb.form.persons or index in self._inside:
                continue
            is_relative = self._words[verb.start - 1] in self._vocabulary.relatives and not (
                last and last.index >= verb.start
            )
            if not THIRD.isdisjoint(verb.form.persons) and (
                verb.subject.ambiguous or not verb.subject.person.referent
            ):
                self._take(verb, self._subject(verb, last, waiting, is_relative))
            last, waiting = verb, waiting if is_relative and waiting and waiting.end <= verb.start else None
        for verb in verbs.values():
            predicate = self._starting.get(self._parse.clauses.after(verb))
            if predicate and not verb.subject.mention and self._parse.verbs.is_linking(verb.form.lemma):
                predicate.is_introduced = True
            is_reflexive = not self._vocabulary.reflexives.isdisjoint(verb.clitics) or (
                self._words[verb.index].endswith(tuple(self._vocabulary.reflexives)) and verb.form.enclitic
            )
            if verb.subject.mention and is_reflexive and (not verb.object or verb.form.enclitic):
                verb.object = verb.subject

    def _opens_stretch(self, index: int) -> bool:
        before = self._words[index - 1]
        return (
            not before[:1].isalnum()
            or before in self._vocabulary.coordinators | self._vocabulary.subordinators
        )

    def _subject(
        self, verb: Verb, last: Verb | None, waiting: Mention | None, is_relative: bool
    ) -> Mention | None:
        line, link = self._parse.line, verb.start - 1
        if last and last.index >= verb.start:  # The verb before it closed a relative clause.
            return self._just_before(verb) or waiting
        written = self._starting.get(verb.start) or self._starting.get(line.past[verb.start])
        if written and written.end <= verb.index:
            return written
        if self._is_noun_like(verb.start, verb.index):
            return self._just_before(verb)
        if is_relative and (antecedent := self._antecedent(link)):
            return antecedent
        if self._words[link] in self._vocabulary.coordinators:
            is_parallel = self._words[link] != "," or not self._drops_subjects
            carried = last.subject.mention if last and is_parallel else None
            if self._has_number(verb, carried := waiting if waiting and waiting.end < link else carried):
                return carried
        if line.sentence.is_hyphen(verb.index + 1):  # est-il, a-t-il
            return self._starting.get(verb.index + 2) or self._starting.get(verb.index + 4)
        if not self._drops_subjects or (
            is_relative and line.follows_noun(link - (self._words[link - 1] == ","))
        ):
            return None
        plural, place = Person.OTHER not in verb.form.persons, verb.first
        dropped = Mention(Kind.PRONOUN, line.sentence, place, place, place, Personhood.LIKELY, plural=plural)
        self.mentions[dropped] = None
        return dropped

    def _is_noun_like(self, start: int, verb: int) -> bool:
        """Whether anything but clitics and adverbials stands between two places."""
        past = self._parse.line.past
        while (start := past[start]) < verb and self._words[start] in self._vocabulary.cluster:
            start += 1
        return start < verb

    def _just_before(self, verb: Verb) -> Mention | None:
        mention = self._ending.get(verb.first)
        if mention is None or self._words[mention.first] in self._vocabulary.prepositions:
            return None
        return None if self._words[mention.first - 1] in self._vocabulary.prepositions else mention

    def _antecedent(self, relative: int) -> Mention | None:
        return self._ending.get(relative - (self._words[relative - 1] == ","))

    def _has_number(self, verb: Verb, mention: Mention | None) -> bool:
        return mention is not None and party_of(mention).person in verb.form.persons

    def _take(self, verb: Verb, mention: Mention | None) -> None:
        if mention and self._has_number(verb, mention):
            mention.is_subject = True
            verb.subject.become(party_of(mention))

    def appositions(self) -> Iterator[Predication | None]:
        """What is said of a mention with no verb between."""
        for mention in list(self.mentions):
            if mention.kind is not Kind.PRONOUN:
                yield self._further_adjective(mention)
                yield self._after_comma(mention)
            if mention.kind is not Kind.NAME and mention.first < mention.end:
                yield self._after_pronoun(mention)
        for index, word in enumerate(self._words):
            if (
                word in self._people.selves
                and (verb := self._parse.clauses.last[index])
                and verb.subject.mention
            ):
                yield self._intensifier(index + 1, verb.subject)

    def _further_adjective(self, mention: Mention) -> Predication | None:
        """One that follows "and", or the noun's complement: "alta y delgada", "de Lima, cansada"."""
        words, party, end = self._words, party_of(mention), mention.end
        if (
            mention.kind is Kind.NOUN
            and end > mention.head + 1
            and words[end] in self._vocabulary.coordinators
        ):
            found = self._parse.phrase(end + 1, party)
            is_adjective = found and not found.article and (found.reading.adjective or not found.reading.noun)
            return (
                Predication(found, party, Frame.DEPICTIVE)
                if found and is_adjective and not opens_clause(self._parse, found)
                else None
            )
        if words[end] not in self._vocabulary.prepositions:
            return None
        for index in range(end + 2, end + _LONGEST_COMPLEMENT + 1):
            if (
                not words[index]
                or index in self._parse.clauses.verbs
                or index in self._inside
                or not words[index].isalnum()
            ):
                return None
            found = self._parse.phrase(index, party) if self._parse.line.is_content(index - 1) else None
            if found and (
                self._parse.is_mood(found) or (found.reading.participle and self._differs(index - 1, found))
            ):
                return Predication(found, party, Frame.DEPICTIVE)
        return None

    def _differs(self, noun: int, participle: Phrase) -> bool:
        """Whether a complement's noun is plainly not what a participle describes."""
        return (
            self._parse.line.sentence.is_capitalised(noun)
            or self._words[noun].endswith("s") != participle.reading.plural
        )

    def _after_comma(self, mention: Mention) -> Predication | None:
        words, party = self._words, party_of(mention)
        phrase = self._parse.phrase(mention.end + 1, party) if words[mention.end] == "," else None
        if not phrase or phrase.reading.is_guess or phrase.reading.lemma in self._vocabulary.never_fronted:
            return None
        if phrase.article and (mention.kind is not Kind.NAME or not phrase.reading.noun):
            return None
        if (
            words[phrase.end] in self._vocabulary.coordinators - {","}
            and phrase.reading.noun
            and not phrase.reading.adjective
        ):
            return None  # A list.
        is_subject = phrase.end in self._parse.clauses.verbs or self._parse.line.opens_object(phrase.end)
        is_listed = phrase.reading.noun and mention.kind is Kind.NOUN and mention.first == mention.head
        return None if is_subject or is_listed else Predication(phrase, party, Frame.DEPICTIVE)

    def _after_pronoun(self, mention: Mention) -> Predication | None:
        """ "ella misma", "quelqu'un de gentil"."""
        party = party_of(mention)
        if self._words[mention.first] in self._people.before_one and self._words[mention.end] in (
            "de",
            "d'",
            "di",
        ):
            phrase = self._parse.phrase(mention.end + 1, party)
            return Predication(phrase, party, Frame.DEPICTIVE) if phrase and not phrase.article else None
        return self._intensifier(mention.end, party) if mention.kind is Kind.PRONOUN else None

    def _intensifier(self, index: int, party: Party) -> Predication | None:
        word = self._parse.reader.word(index, party.person.plural)
        return (
            Predication(Phrase.of(index, word), party)
            if word and word.lemma in self._vocabulary.intensifiers
            else None
        )
