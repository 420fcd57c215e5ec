"""What counts or names the members of "we" and of the plural "you": "las dos", "ninguna de nosotras"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.inflection.lexicon import Reading
from sayso_services.grammar.romance.parse import Parse

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar

_GROUPS = (Person.WE, Person.YOU_ALL)
_LONGEST_COUNT = 3
"""Words: "tous les deux"."""


class Groups:
    """Making one gives the subject "we" to each clause with a pronoun like "on"."""

    def __init__(self, grammar: RomanceGrammar, parse: Parse) -> None:
        self._parse, self._address, self._people = parse, grammar.address, grammar.people
        self._counts = set[int]()
        """Words that are singular, and still pick from a group."""
        self._has_own_gender = any(map(self._joins_speaker, parse.words))
        """The group is named by "él y yo" or by a noun like "personas", which decide its gender."""
        self._vague = [clause for clause in parse.clauses if self._has_vague_subject(clause)]
        for clause in self._vague:
            clause.subject.become(Argument(Person.WE))

    def _joins_speaker(self, word: Word) -> bool:
        """Whether a word is the noun or the pronoun in "mi hermano y yo". A name gives no gender."""
        vocabulary = self._parse.vocabulary
        partner = vocabulary.stressed.get(word.next.next.form)
        is_joined = word.next.upos is Upos.CCONJ and partner in (Person.SPEAKER, Person.YOU)
        is_person = self._parse.is_person(word) or vocabulary.clitics.get(word.form) is Person.OTHER
        return is_joined and is_person and not word.is_capitalised

    def _has_vague_subject(self, clause: Clause) -> bool:
        inverted = clause.verb.onward(5) if clause.verb.next.is_hyphen else ()  # est-on, a-t-on
        return any(word.form in self._address.also_we for word in (clause.verb_group.previous, *inverted))

    def counts(self, agreement: Agreement) -> bool:
        return agreement.head in self._counts

    def checked(self, agreement: Agreement) -> Iterator[Agreement]:
        """An agreement, if it is a group's. It is doubted where the group may be anyone."""
        head = self._parse.words[agreement.head]
        if agreement.referent is Referent.SPEAKER or not (agreement.plural or self.counts(agreement)):
            return
        is_vague = any(clause is _finite(head.last_clause) for clause in self._vague)
        if is_vague and (singular := self._parse.reader.word(head, False)):  # on est heureux
            source = self._parse.sentence.source
            is_generic = source and not source.mentions(["we", "we're"])
            if is_generic or singular.lemma not in self._parse.vocabulary.moods:
                return
            agreement = agreement.doubted(None if source else Doubt.GROUP)
        yield agreement._replace(plural=True).doubted(Doubt.GROUP if self._has_own_gender else None)

    def find(self) -> list[Predication]:
        return list(self._find())

    def _find(self) -> Iterator[Predication]:
        for word in self._parse.words:
            if (person := self._parse.vocabulary.stressed.get(word.form)) in _GROUPS:
                yield from self._beside_pronoun(word, Argument(person or Person.WE))
            elif (clause := word.clause) and clause.subject.person in _GROUPS:
                yield from self._before_verb(clause)
                yield from self._after_verb(clause)
            elif reading := self._address.together_readings.get(word.form):
                yield from self._together(Phrase.of(word, reading))

    def _together(self, phrase: Phrase) -> Iterator[Predication]:
        """As in "vamos todas juntas"."""
        word = phrase.head
        clause = word.last_clause or word.next_clause
        if clause and clause.subject.person in _GROUPS and not self._has_plural_object(clause, word):
            yield from self._everyone(word.previous, clause.subject)
            yield Predication(phrase, clause.subject)

    def _everyone(self, word: Word, group: Argument) -> Iterator[Predication]:
        if reading := self._address.group_readings.get(word.form):
            yield Predication(Phrase.of(word, reading), group)

    def _beside_pronoun(self, pronoun: Word, group: Argument) -> Iterator[Predication]:
        """As in "todas nosotras", "ninguna de nosotras" and "nosotras las médicas"."""
        before = pronoun.previous
        yield from self._everyone(before, group)
        link = before.previous if before.previous.upos is Upos.ADP else before  # d'entre nous
        if link.form in self._parse.vocabulary.partitives and link.upos is Upos.ADP:
            yield from self._one_of(link.previous, group)
        if not pronoun.next.clause and pronoun.next.form not in self._parse.vocabulary.before_verb:
            takes_noun = before.upos is not Upos.ADP or self._parse.parser.drops_subjects
            yield from self._members(pronoun.next, group, nouns=takes_noun)

    def _one_of(self, one: Word, group: Argument) -> Iterator[Predication]:
        """In "ella es una de nosotros", the word agrees with the subject instead."""
        reading = self._people.quantifier(one.form, False) or self._people.quantifier(one.form, True)
        clause = one.last_clause
        if reading and not (clause and clause.verb is one.preceding and clause.subject.is_known):
            self._counts.add(one.id)
            yield Predication(Phrase.of(one, reading), group)

    def _before_verb(self, clause: Clause) -> Iterator[Predication]:
        """As in "las dos nacimos aquí". In "a las dos las vimos", they are the object."""
        parse, opening = self._parse, clause.first.past_adverbials
        if not (clause.form.persons and parse.parser.drops_subjects) or opening.id >= clause.verb_group.id:
            return
        if clause.object and clause.object.person is Person.OTHER:
            return
        found = list(self._members(opening, clause.subject, nouns=True))
        yield from found
        noun = opening.next if opening.upos is Upos.DET else opening
        if not found and noun.following.id >= clause.verb_group.id and self._has_fixed_gender(noun):
            self._has_own_gender = True

    def _has_fixed_gender(self, noun: Word) -> bool:
        parse = self._parse
        is_gendered = self._people.gendered_noun(noun.form, parse.parser.lexicon.morphology)
        return bool(is_gendered) or noun.form in parse.vocabulary.persons

    def _after_verb(self, clause: Clause) -> Iterator[Predication]:
        """As in "estamos todas invitadas". In "los vimos todos", it is the object that is counted."""
        verbs, lemma, start = self._parse.verbs, clause.form.lemma, self._parse.complement(clause)
        is_linking = verbs.has_frame(lemma, Frame.COPULA, Frame.STATE, Frame.DEPICTIVE)
        is_auxiliary = lemma in verbs.auxiliaries or clause.object is clause.subject
        has_other_object = clause.object and clause.object.person is not clause.subject.person
        if has_other_object or not (is_linking or is_auxiliary) or not (end := self._after_count(start)):
            return
        yield from self._members(start, clause.subject, nouns=False)
        phrase = self._parse.phrase(end, clause.subject) if is_linking else None
        frame = Frame.COPULA if verbs.is_linking(lemma) else Frame.DEPICTIVE
        if phrase and (frame is Frame.COPULA or (phrase.reading.adjective and not phrase.determiner)):
            yield Predication(phrase, clause.subject, frame, clause)

    def _members(self, start: Word, group: Argument, nouns: bool) -> Iterator[Predication]:
        """A count of the group's members, or with `nouns`, a noun for them."""
        if self._after_count(start):
            if reading := self._address.group_readings.get(start.form) or self._plural_article(start):
                yield Predication(Phrase.of(start, reading), group)
        elif nouns and start.upos is not Upos.ADP and (phrase := self._parse.reader.phrase(start, True)):
            is_closed = phrase.after.past_adverbials.clause or not phrase.after.is_content
            if phrase.reading.noun and is_closed and self._parse.is_person(phrase.head):
                yield Predication(phrase, group)

    def _after_count(self, start: Word) -> Word | None:
        """The word after "todas", "las dos" or "toutes les deux"; None if a noun follows them."""
        is_all = start.form in self._address.group_readings
        for word in start.next.onward(_LONGEST_COUNT - 1):
            after = word.next
            is_number = word.form in self._people.numerals and after.form not in self._parse.vocabulary.times
            if is_number and (is_all or (word is start.next and self._plural_article(start))):
                is_noun = after.is_content and not after.clause and not self._is_adjective(after)
                return None if is_noun else after
        if not is_all or start.upos is Upos.ADV or self._opens_noun_phrase(start.next):
            return None
        return start.next

    def _opens_noun_phrase(self, word: Word) -> bool:
        """As in "todos estos años" and "todos los días"; but not "todas las médicas" or "todos los vimos"."""
        if self._plural_article(word):
            return not word.next.clause and not self._parse.reader.phrase(word, True)
        return word.upos is Upos.DET and word.form not in self._parse.vocabulary.cluster

    def _plural_article(self, word: Word) -> Reading | None:
        return self._parse.parser.inflector.article(word.form, True)

    def _is_adjective(self, word: Word) -> bool:
        reading = self._parse.reader.word(word, True)
        return reading is not None and reading.adjective and not reading.noun

    def _has_plural_object(self, clause: Clause, word: Word) -> bool:
        """In "pusimos los libros juntos", it is the books that are together."""
        if clause.object is not None and not clause.object.is_known:
            pronouns = (*clause.clitic_forms, clause.verb.form if clause.form.enclitic else "")
            if any(each.endswith("s") for each in pronouns):
                return True
        between = clause.verb.next.until(word) if clause.verb.id < word.id else []
        determiners = (
            each for each in between if each.upos is Upos.DET and each.previous.upos is not Upos.ADP
        )
        return any(self._parse.parser.inflector.determiner(each.form, True) for each in determiners)


def _finite(clause: Clause | None) -> Clause | None:
    while clause and not clause.form.persons:
        clause = clause.head
    return clause
