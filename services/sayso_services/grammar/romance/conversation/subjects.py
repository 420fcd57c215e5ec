"""Settles which verbs have the listener as their subject: polite ones, and imperatives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Clause, Predication, Relation
from sayso_services.grammar.analysis.person import THIRD, Person
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.matching import is_speaker_subject
from sayso_services.grammar.romance.constructions import intensifier
from sayso_services.grammar.romance.conversation.register import Register
from sayso_services.grammar.romance.conversation.words import RomanceAddressWords
from sayso_services.grammar.romance.parse import Parse

_OTHER_SELVES = ("himself", "herself", "itself", "oneself")


class ListenerSubjects:
    """Making one changes the subjects of the parse's clauses."""

    def __init__(self, address: RomanceAddressWords, parse: Parse) -> None:
        self._address, self._parse, self._sentence = address, parse, parse.sentence
        self.register = Register(address, parse)
        self.maybe_polite: dict[Clause, bool | Doubt] = {}
        """For each verb that may be polite, whether its English has "you" as the subject."""
        for clause in parse.clauses:
            self._settle(clause)
        self._match_english()
        for clause in filter(None, (word.clause for word in parse.words)):
            if self._is_prohibition(clause):
                clause.subject.become(Argument(Person.SPEAKER))
            if self._is_reflexive(clause):
                clause.object = clause.subject

    @cached_property
    def is_addressed(self) -> bool:
        """Whether the sentence surely has a "you"."""
        subjects = (clause.subject for clause in self._parse.clauses if clause.subject.is_speaker)
        if any(not each.ambiguous or self.maybe_polite.get(each.ambiguous) is True for each in subjects):
            return True
        return not self._parse.vocabulary.first_person.isdisjoint(self._sentence.words)

    def intensifiers(self) -> Iterator[Predication]:
        """As in "cuídese a sí mismo"."""
        for word in self._parse.words:
            if word.form not in self._parse.parser.people.selves:
                continue
            source, clause = self._sentence.source, word.last_clause
            if source and source.mentions(["yourself"]) and not source.mentions(_OTHER_SELVES):
                if found := intensifier(self._parse, word.next, Argument(Person.SPEAKER)):
                    yield found._replace(doubt=Doubt.POLITE) if self._may_be_anyone(word) else found
            elif clause and clause.subject.is_speaker:
                yield from filter(None, [intensifier(self._parse, word.next, clause.subject)])

    def _may_be_anyone(self, reflexive: Word) -> bool:
        """Whether "yourself" may have been translated as "oneself": "uno se cuida a sí mismo"."""
        clause = reflexive.last_clause
        while clause and not clause.form.persons and clause.head:
            clause = clause.head
        if clause is None:
            return False
        if clause.verb_group.previous.form in self._parse.vocabulary.relatives:
            return True
        return not clause.subject.is_speaker and not clause.form.enclitic

    def _settle(self, clause: Clause) -> None:
        subject = clause.subject
        looks_informal = subject.is_speaker and not subject.ambiguous
        if looks_informal and (self._follows_noun(clause) or self._is_noun(clause)):
            subject.become(Argument())
        elif self._is_imperative(clause):
            clause.form = clause.form._replace(lemma=self._address.imperatives[clause.verb.form])
            subject.become(Argument(Person.SPEAKER))
        elif subject.ambiguous and not THIRD.isdisjoint(clause.form.persons):  # sia
            self.maybe_polite[clause] = False
        elif not subject.is_known and (person := self._polite_person(clause)):
            self._settle_polite(clause, person)

    def _settle_polite(self, clause: Clause, person: Person) -> None:
        pronoun = self.register.polite_subject(clause)
        is_written = pronoun and (pronoun.form not in self._address.also_she or pronoun.is_capitalised)
        if is_written or self._shares_polite_subject(clause, person):
            clause.subject.become(Argument(person))
        elif pronoun or self._may_be_polite(clause):
            clause.subject.become(Argument(person, clause))
            self.maybe_polite[clause] = False

    def _match_english(self) -> None:
        """A verb whose English has another subject stays open only if the English describes someone."""
        for clause in self.maybe_polite:
            self.maybe_polite[clause] = is_speaker_subject(clause, self._parse.clauses)
        for clause, match in self.maybe_polite.items():
            if match is False and not (self._sentence.source and self._sentence.source.descriptions):
                clause.subject.become(Argument())

    @cached_property
    def _english_lacks_you(self) -> bool:
        sources = [each for each in self._sentence.find_sources() if each]
        return bool(sources) and not any(each.has_speaker for each in sources)

    def _is_noun(self, clause: Clause) -> bool:
        """Whether a word only looks like a verb of "you", as many plurals do: "usado dos veces"."""
        parse, form, before = self._parse, clause.form, clause.verb_group.preceding
        has_clitic = form.enclitic or not parse.vocabulary.before_verb.isdisjoint(clause.clitic_forms)
        is_known_verb = form.irregular or form.lemma in parse.verbs.frames
        if clause.subject.overt or has_clitic or is_known_verb or not parse.parser.drops_subjects:
            return False
        opens_clause = before.ends_clause or before.upos is Upos.SCONJ
        return self._english_lacks_you or (
            form.homonym and not opens_clause and not self._sentence.has_source
        )

    def _follows_noun(self, clause: Clause) -> bool:
        """Whether a verb that looks like "you" is a subjunctive with its own subject: "perché Tom sembri"."""
        parse, before, source = self._parse, clause.verb_group.previous, self._sentence.source
        may_be_subjunctive = clause.relation is Relation.ADVCL and not clause.form.irregular
        follows_word = before.is_content and before.id >= clause.first.id
        if not (parse.parser.drops_subjects and may_be_subjunctive and follows_word):
            return False
        if before.is_capitalised:
            return True
        return parse.vocabulary.follows_noun(clause.verb_group) and not (source and source.has_speaker)

    def _polite_person(self, clause: Clause) -> Person | None:
        if Person.OTHER in clause.form.persons and self._address.polite_pronouns:
            return Person.SPEAKER
        if Person.OTHERS in clause.form.persons and self._address.polite_plural_pronouns:
            return Person.YOU_ALL
        return None

    def _shares_polite_subject(self, clause: Clause, person: Person) -> bool:
        """As in "usted es joven y está sano"."""
        head, is_joined = clause.head, clause.relation is Relation.CONJ and clause.mark.upos is Upos.CCONJ
        if not head or not is_joined or clause.subject.overt or self._sentence.source:
            return False
        is_same = head.subject.person is person and not head.subject.ambiguous
        return is_same and self.register.polite_subject(head) is not None

    def _may_be_polite(self, clause: Clause) -> bool:
        has_experiencer = clause.object is not None and clause.form.lemma in self._parse.verbs.object_control
        if self._english_lacks_you or clause.subject.overt or has_experiencer:
            return False
        # A plural may be polite even in an informal text: much of America says both "tú" and "ustedes".
        return Person.OTHER not in clause.form.persons or not self.register.is_informal

    def _is_imperative(self, clause: Clause) -> bool:
        """One that is spelt like another verb needs an adjective after it: "sé bueno", "reste assis"."""
        parse, source = self._parse, self._sentence.source
        if clause.verb.form not in self._address.imperatives or clause.subject.overt or clause.form.enclitic:
            return False
        if not clause.verb_group.preceding.ends_clause or (clause.clitics and parse.parser.drops_subjects):
            return False
        phrase = parse.reader.phrase(parse.complement(clause), False)
        if not phrase or not phrase.reading.adjective or phrase.determiner or parse.is_person(phrase.head):
            return False
        return not precedes_subject(parse, phrase.head) and not (source and source.mentions(["know"]))

    def _is_prohibition(self, clause: Clause) -> bool:
        """As in "non essere timida". In "non essere visto è un dono", the infinitive is a subject."""
        opens = clause.verb_group.form == self._address.prohibition and not clause.verb_group.preceding.form
        if not opens or not clause.form.is_infinitive:
            return False
        following = clause.verb.next_clause
        return following is None or (following.mark.upos is Upos.PUNCT and following.mark.id > 0)

    def _is_reflexive(self, clause: Clause) -> bool:
        """Whether "se" is the object of a verb whose subject is "you": "se siente", "hágase"."""
        if clause.subject.person not in (Person.SPEAKER, Person.YOU_ALL) or not self._address.polite_pronouns:
            return False
        reflexives, head = self._parse.vocabulary.reflexives, clause.head
        if clause.form.enclitic:
            return clause.verb.form.endswith(tuple(reflexives))
        clitics = list(clause.clitic_forms)
        if head and clause.relation is Relation.XCOMP and head.subject is clause.subject:  # se puede sentir
            clitics += head.clitic_forms
        return clause.object is None and not reflexives.isdisjoint(clitics)


def precedes_subject(parse: Parse, predicate: Word) -> bool:
    """As in "¿está listo el informe?", "es bueno saberlo" and "es raro que llueva"."""
    after, vocabulary, reading = predicate.following, parse.vocabulary, parse.reader.word(predicate, False)
    if vocabulary.opens_object(after):
        return True
    if reading and reading.participle and predicate.clause:
        return False
    is_infinitive = after.clause is not None and after.clause.form.is_infinitive
    takes_clause = reading and (reading.noun or reading.lemma in vocabulary.moods)  # seguro que, el amigo que
    return is_infinitive or (after.form in vocabulary.relatives and not takes_clause)
