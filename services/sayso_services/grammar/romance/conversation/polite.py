"""Decides whether the predicate of a third-person verb describes a listener who is addressed politely."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sayso.results.term import Gender
from sayso_services.grammar.agreement.attachment import Attachment
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Clause, Relation
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.romance.conversation.subjects import ListenerSubjects, precedes_subject
from sayso_services.grammar.romance.parse import Parse

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar


class PoliteAttachment(Attachment):
    def __init__(self, grammar: RomanceGrammar, parse: Parse, subjects: ListenerSubjects) -> None:
        super().__init__(grammar, parse.clauses)
        self._parse, self._address, self._subjects = parse, grammar.address, subjects

    def holds(self, argument: Argument, predicate: Word) -> bool | Doubt:
        if (clause := argument.ambiguous) is None or clause not in self._subjects.maybe_polite:
            return super().holds(argument, predicate)
        if precedes_subject(self._parse, predicate):
            return False
        sentence, register = self._parse.sentence, self._subjects.register
        reading = self._parse.reader.word(predicate, argument.person.plural)
        pronoun = register.polite_subject(clause)
        if pronoun and reading and reading.gender is Gender.MASCULINE:
            return True  # "Lei è stato" can't mean "she has been".
        if predicate.form in self._address.welcome_readings and not clause.verb.previous.form:
            return True  # Sea bienvenida.
        is_personal = self._is_personal(predicate, argument)
        if sentence.source:
            return self._by_english(clause, predicate, sentence.source, is_personal)
        is_likely = sentence.is_question or register.is_polite or clause.relation is Relation.ROOT
        asks_of_state = sentence.is_question and reading and reading.participle
        return Doubt.POLITE if pronoun or (is_personal and is_likely) or asks_of_state else False

    def _by_english(self, clause: Clause, predicate: Word, source: Source, is_personal: bool) -> bool | Doubt:
        match, described = self._subjects.maybe_polite[clause], source.descriptions_for(predicate)
        reading, vocabulary = self._parse.reader.word(predicate, False), self._parse.vocabulary
        if reading and reading.lemma in vocabulary.ages and any(each.is_age for each in described):
            return True if is_personal and not source.mentions(("he", "she", "i")) else Doubt.POLITE
        if reading and reading.gender is Gender.MASCULINE and predicate.previous.form in vocabulary.degrees:
            return Doubt.POLITE if match else False  # In "está todo listo", it is everything that is ready.
        is_same_word = any(source.translates(predicate, each) for each in described)
        if match is not True:
            if is_same_word and source.says_only_of_speaker(predicate):
                return True
            return Doubt.POLITE if is_same_word or (match and (is_personal or described)) else False
        is_parallel = bool(described) and len(source.clauses) == len(self._parse.clauses)
        is_reflexive = predicate.previous.form in self._parse.parser.people.selves
        is_sure = is_same_word or is_parallel or is_reflexive or is_personal
        return True if is_sure or self._is_listeners_verb(predicate, source) else Doubt.POLITE

    def _is_listeners_verb(self, participle: Word, source: Source) -> bool:
        """Whether a participle translates a verb, in English that has no subject but "I", "you" and "we"."""
        if not participle.clause or not all(each.subject.person.referent for each in source.clauses):
            return False
        if any(word.form == "it" and word.next.form == "to" for word in source.words):
            return False
        is_personal = participle.clause.form.lemma in self._address.personal_perfects
        return is_personal or source.may_translate(participle)

    def _is_personal(self, predicate: Word, argument: Argument) -> bool:
        """Whether a word can hardly describe a thing."""
        parse, vocabulary = self._parse, self._parse.vocabulary
        if not (reading := parse.reader.word(predicate, argument.person.plural)):
            return False
        is_age = reading.lemma in vocabulary.ages and predicate.previous.upos is Upos.ADP
        is_mood = reading.lemma in vocabulary.moods and reading.lemma not in vocabulary.moods_of_things
        is_person = parse.is_person(predicate) and predicate.form not in parse.parser.people.also_things
        return is_age or is_mood or (reading.noun and is_person)
