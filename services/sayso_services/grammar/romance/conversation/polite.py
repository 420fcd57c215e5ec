"""Settles which verbs have the listener as their subject: polite ones, and imperatives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from sayso.results.term import Gender
from sayso.text.tokens import words
from sayso_services.grammar.agreement.attachment import Attachment
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Clause, Predication, Relation
from sayso_services.grammar.analysis.person import THIRD, Person
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.matching import is_speaker_subject
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.romance.constructions import intensifier
from sayso_services.grammar.romance.parse import Parse

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar


_OTHER_SELVES = ("himself", "herself", "itself", "oneself")
_NEARBY = 200
"""Characters around a sentence that show whether its listener is addressed politely."""


class PoliteSubjects(Attachment):
    """Making one changes the subjects of the parse's clauses."""

    def __init__(self, grammar: RomanceGrammar, parse: Parse) -> None:
        super().__init__(grammar, parse.clauses)
        self._parse, self._address, self._sentence = parse, grammar.address, parse.sentence
        self._pronouns = self._address.polite_pronouns | self._address.polite_plural_pronouns
        self._matches: dict[Clause, bool | Doubt] = {}
        """For each verb that may be polite, whether its English has "you" as the subject."""
        self._has_informal_verb = any(
            each.subject.is_speaker
            and not each.subject.overt
            and THIRD.isdisjoint(each.form.persons)
            and not (each.form.homonym or each.form.enclitic)
            for each in parse.clauses
        )
        for clause in parse.clauses:
            self._settle(clause)
        for clause in self._matches:
            self._matches[clause] = is_speaker_subject(clause, parse.clauses)
        for clause, match in self._matches.items():
            if match is False and not (self._sentence.source and self._sentence.source.descriptions):
                clause.subject.become(Argument())
        for word in parse.words:
            if word.clause and self._is_prohibition(word.clause):
                word.clause.subject.become(Argument(Person.SPEAKER))
            if word.clause and self._is_reflexive(word.clause):
                word.clause.object = word.clause.subject

    @cached_property
    def _nearby_words(self) -> frozenset[str]:
        start, end = self._sentence.tokens[0].start, self._sentence.tokens[-1].end
        return frozenset(words(self._sentence.text[max(start - _NEARBY, 0) : end + _NEARBY]))

    @cached_property
    def is_informal(self) -> bool:
        """Whether the text says "tú" to its listener, and so does not say "usted"."""
        forms, vocabulary = self._nearby_words, self._parse.vocabulary
        informal = vocabulary.first_person - self._pronouns
        return self._pronouns.isdisjoint(forms) and (
            self._has_informal_verb or not informal.isdisjoint(forms)
        )

    @cached_property
    def is_addressed(self) -> bool:
        """Whether the sentence surely has a "you"."""
        subjects = (clause.subject for clause in self._parse.clauses if clause.subject.is_speaker)
        if any(not each.ambiguous or self._matches.get(each.ambiguous) is True for each in subjects):
            return True
        return not self._parse.vocabulary.first_person.isdisjoint(self._sentence.words)

    def _settle(self, clause: Clause) -> None:
        subject, persons = clause.subject, clause.form.persons
        if (
            subject.is_speaker
            and not subject.ambiguous
            and (self._follows_noun(clause) or self._is_noun(clause))
        ):
            subject.become(Argument())
        elif self._is_imperative(clause):
            clause.form = clause.form._replace(lemma=self._address.imperatives[clause.verb.form])
            subject.become(Argument(Person.SPEAKER))
        elif subject.ambiguous and not persons.isdisjoint(THIRD):  # sia
            self._matches[clause] = False
        elif not subject.is_known and (person := self._polite_person(clause)):
            pronoun = self._pronoun(clause)
            is_written = pronoun and (pronoun.form not in self._address.also_she or pronoun.is_capitalised)
            if is_written or self._shares_polite_subject(clause, person):
                subject.become(Argument(person))
            elif pronoun or self._may_be_polite(clause):
                subject.become(Argument(person, clause))
                self._matches[clause] = False

    def _is_noun(self, clause: Clause) -> bool:
        """Whether a word only looks like a verb of "you", as many plurals do: "usado dos veces"."""
        form, vocabulary = clause.form, self._parse.vocabulary
        has_pronoun = (
            clause.subject.overt
            or form.enclitic
            or not vocabulary.before_verb.isdisjoint(clause.clitic_forms)
        )
        if (
            has_pronoun
            or form.irregular
            or form.lemma in self._parse.verbs.frames
            or not self._parse.parser.drops_subjects
        ):
            return False
        return self._english_lacks_you or (
            form.homonym
            and not clause.verb_group.preceding.ends_clause
            and not self._sentence.has_source
            and clause.verb_group.preceding.upos is not Upos.SCONJ
        )

    @cached_property
    def _english_lacks_you(self) -> bool:
        sources = [each for each in self._sentence.find_sources() if each]
        return bool(sources) and not any(each.has_speaker for each in sources)

    def _follows_noun(self, clause: Clause) -> bool:
        """Whether a verb that looks like "you" is a subjunctive with its own subject: "perché Tom sembri"."""
        before, source = clause.verb_group.previous, self._sentence.source
        is_noun = before.id >= clause.first.id and (
            before.is_capitalised or self._parse.vocabulary.follows_noun(clause.verb_group)
        )
        is_subjunctive = clause.relation is Relation.ADVCL and not clause.form.irregular and before.is_content
        return (
            self._parse.parser.drops_subjects
            and is_noun
            and is_subjunctive
            and not (source and source.has_speaker and not before.is_capitalised)
        )

    def _polite_person(self, clause: Clause) -> Person | None:
        if Person.OTHER in clause.form.persons and self._address.polite_pronouns:
            return Person.SPEAKER
        return (
            Person.YOU_ALL
            if Person.OTHERS in clause.form.persons and self._address.polite_plural_pronouns
            else None
        )

    def _pronoun(self, clause: Clause) -> Word | None:
        after = clause.verb.next
        is_compound = after.clause is not None and after.clause.form.participle  # ha sido usted
        places = (
            clause.verb_group.preceding,
            clause.first.past_adverbials,
            after.next if is_compound else after,
        )
        is_plural = Person.OTHER not in clause.form.persons
        pronouns = self._address.polite_plural_pronouns if is_plural else self._address.polite_pronouns
        return next(
            (each for each in places if each.form in pronouns and each.previous.upos is not Upos.ADP), None
        )

    def _shares_polite_subject(self, clause: Clause, person: Person) -> bool:
        """As in "usted es joven y está sano"."""
        head = clause.head
        is_joined = (
            clause.relation is Relation.CONJ and clause.mark.upos is Upos.CCONJ and not clause.subject.overt
        )
        return bool(
            is_joined
            and head
            and head.subject.person is person
            and not head.subject.ambiguous
            and self._pronoun(head)
            and not self._sentence.source
        )

    def _may_be_polite(self, clause: Clause) -> bool:
        has_experiencer = clause.object is not None and clause.form.lemma in self._parse.verbs.object_control
        if self._english_lacks_you:
            return False
        is_singular = Person.OTHER in clause.form.persons  # Much of America says both "tú" and "ustedes".
        return not (clause.subject.overt or has_experiencer or (is_singular and self.is_informal))

    def _is_imperative(self, clause: Clause) -> bool:
        """One that is spelt like another verb needs an adjective after it: "sé bueno", "reste assis"."""
        parse, source = self._parse, self._sentence.source
        if clause.verb.form not in self._address.imperatives or clause.subject.overt or clause.form.enclitic:
            return False
        if not clause.verb_group.preceding.ends_clause or (clause.clitics and parse.parser.drops_subjects):
            return False
        phrase = parse.reader.phrase(parse.complement(clause), False)
        is_adjective = (
            phrase and phrase.reading.adjective and not parse.is_person(phrase.head) and not phrase.determiner
        )
        return bool(
            phrase
            and is_adjective
            and not self._precedes_subject(phrase.head)
            and not (source and source.mentions(["know"]))
        )

    def _is_prohibition(self, clause: Clause) -> bool:
        """As in "non essere timida". In "non essere visto è un dono", the infinitive is a subject."""
        opens = clause.verb_group.form == self._address.prohibition and not clause.verb_group.preceding.form
        following = clause.verb.next_clause
        return (
            opens
            and clause.form.is_infinitive
            and (following is None or (following.mark.upos is Upos.PUNCT and following.mark.id > 0))
        )

    def _is_reflexive(self, clause: Clause) -> bool:
        """Whether "se" is the object of a verb whose subject is "you": "se siente", "hágase"."""
        if clause.subject.person not in (Person.SPEAKER, Person.YOU_ALL) or not self._address.polite_pronouns:
            return False
        reflexives = self._parse.vocabulary.reflexives
        if clause.form.enclitic:
            return clause.verb.form.endswith(tuple(reflexives))
        climbs = (
            clause.head is not None
            and clause.relation is Relation.XCOMP
            and clause.head.subject is clause.subject
        )
        clitics = [*clause.clitic_forms, *(clause.head.clitic_forms if climbs and clause.head else ())]
        return clause.object is None and not reflexives.isdisjoint(clitics)

    def intensifiers(self) -> Iterator[Predication]:
        """As in "cuídese a sí mismo"."""
        for word in self._parse.words:
            if word.form not in self._parse.parser.people.selves:
                continue
            source, clause = self._sentence.source, word.last_clause
            if source and source.mentions(["yourself"]) and not source.mentions(_OTHER_SELVES):
                yield from filter(None, [intensifier(self._parse, word.next, Argument(Person.SPEAKER))])
            elif clause and clause.subject.is_speaker:
                yield from filter(None, [intensifier(self._parse, word.next, clause.subject)])

    def holds(self, argument: Argument, predicate: Word) -> bool | Doubt:
        if (clause := argument.ambiguous) is None or clause not in self._matches:
            return super().holds(argument, predicate)
        if self._precedes_subject(predicate):
            return False
        reading = self._parse.reader.word(predicate, argument.person.plural)
        pronoun, source = self._pronoun(clause), self._sentence.source
        if (
            pronoun and reading and reading.gender is Gender.MASCULINE
        ):  # "Lei è stato" is not said of a woman.
            return True
        if (
            predicate.form in self._address.welcome_readings and not clause.verb.previous.form
        ):  # Sea bienvenida.
            return True
        is_personal = self._is_personal(predicate, argument)
        if source:
            return self._by_english(clause, predicate, source, is_personal)
        is_polite_text = not self._pronouns.isdisjoint(self._nearby_words) and not self._address.also_she
        is_open = pronoun or (
            is_personal and (self._sentence.is_question or is_polite_text or clause.relation is Relation.ROOT)
        )
        return (
            Doubt.POLITE
            if is_open or (self._sentence.is_question and reading and reading.participle)
            else False
        )

    def _by_english(self, clause: Clause, predicate: Word, source: Source, is_personal: bool) -> bool | Doubt:
        match, described = self._matches[clause], source.descriptions_for(predicate)
        is_same_word = any(source.translates(predicate, each) for each in described)
        reading = self._parse.reader.word(predicate, False)
        if (
            reading
            and reading.lemma in self._parse.vocabulary.ages
            and any(each.is_age for each in described)
        ):
            return True if is_personal and not source.mentions(("he", "she", "i")) else Doubt.POLITE
        if (
            predicate.previous.form in self._parse.vocabulary.degrees
            and reading
            and reading.gender is Gender.MASCULINE
        ):
            return Doubt.POLITE if match else False  # In "está todo listo", it is everything that is ready.
        if match is not True:
            if is_same_word and source.says_only_of_speaker(predicate):
                return True
            return Doubt.POLITE if is_same_word or (match and (is_personal or described)) else False
        has_no_other = all(each.subject.person.referent for each in source.clauses) and not any(
            word.form == "it" and word.next.form == "to" for word in source.words
        )
        is_parallel = bool(described) and len(source.clauses) == len(self._parse.clauses)
        is_same_verb = predicate.clause is not None and (
            source.may_translate(predicate) or predicate.clause.form.lemma in self._address.personal_perfects
        )
        is_reflexive = predicate.previous.form in self._parse.parser.people.selves
        is_sure = (
            is_same_word or is_parallel or is_reflexive or is_personal or (has_no_other and is_same_verb)
        )
        return True if is_sure else Doubt.POLITE

    def _is_personal(self, predicate: Word, argument: Argument) -> bool:
        """Whether a word can hardly describe a thing."""
        parse, vocabulary = self._parse, self._parse.vocabulary
        reading = parse.reader.word(predicate, argument.person.plural)
        if not reading:
            return False
        is_age = reading.lemma in vocabulary.ages and predicate.previous.upos is Upos.ADP
        is_state = reading.lemma in vocabulary.moods and reading.lemma not in vocabulary.moods_of_things
        is_noun = (
            reading.noun
            and parse.is_person(predicate)
            and predicate.form not in parse.parser.people.also_things
        )
        return is_age or is_state or is_noun

    def _precedes_subject(self, predicate: Word) -> bool:
        """As in "¿está listo el informe?", "es bueno saberlo" and "es raro que llueva"."""
        after, vocabulary = predicate.following, self._parse.vocabulary
        reading = self._parse.reader.word(predicate, False)
        if (
            reading
            and reading.participle
            and predicate.clause
            and not self._parse.vocabulary.opens_object(after)
        ):
            return False
        is_infinitive = after.clause is not None and after.clause.form.is_infinitive
        is_clause = after.form in vocabulary.relatives and not (
            reading and (reading.noun or reading.lemma in vocabulary.moods)
        )
        return vocabulary.opens_object(after) or is_infinitive or is_clause
