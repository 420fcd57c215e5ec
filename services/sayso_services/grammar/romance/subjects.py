"""Works out the subject of a verb: from a pronoun, from the verb's own form, or from the verb before it."""

from __future__ import annotations

from sayso_services.grammar.analysis.syntax import Argument, Clause, Frame, Relation, Upos, VerbForm, Word
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

REACH = 14
"""How many words may lie between an infinitive and the verb that it takes its subject from."""


class Subjects:
    def __init__(
        self, vocabulary: RomanceVocabulary, verbs: Verbs, lexicon: Lexicon, drops_subjects: bool
    ) -> None:
        self._vocabulary, self._verbs, self._lexicon = vocabulary, verbs, lexicon
        self._drops_subjects = drops_subjects

    def written(self, verb: Word, form: VerbForm, group: Word, opening: Word) -> Person | None:
        """The person of a pronoun before the verb's `group`, at the clause's `opening`, or inverted."""
        subjects = self._vocabulary.subjects
        places = [group.previous]
        if opening.id < group.id and subjects.get(opening.form) in form.persons:  # yo misma estaba
            places.append(opening)
        if verb.next.is_hyphen:
            places.append(verb.next.next)
        elif self._drops_subjects:
            places += [group.preceding, verb.next]
        for place in places:
            person = subjects.get(place.form)
            if person is None or place.previous.upos is Upos.ADP:
                continue
            if person in form.persons or (place.id < verb.id and self._overrules(person, form)):
                return person
        return None

    def _overrules(self, pronoun: Person, form: VerbForm) -> bool:
        """Whether a pronoun counts against the verb's ending. It does in "usted es", not in "mi yo es"."""
        if not self._drops_subjects:
            return True
        is_noun = pronoun is Person.SPEAKER and form.persons <= THIRD
        return not is_noun and any(person.plural == pronoun.plural for person in form.persons)

    def implied(self, clause: Clause, last: Clause | None) -> Argument:
        """The subject of a finite verb that has none in writing, as far as its form and clitics tell."""
        persons, lemma = clause.form.persons, clause.form.lemma
        likeliest = min(persons)
        if likeliest is Person.SPEAKER and clause.form.homonym and not clause.clitics:
            source = clause.verb.sentence.source
            if source and not source.has_speaker:
                return Argument()
        if len(persons) == 1 and (self._drops_subjects or clause.form.irregular or likeliest.plural):
            return Argument(likeliest)
        if (
            clause.mark.form in self._vocabulary.relatives
            and (antecedent := self._antecedent(clause)) in persons
        ):
            return Argument(antecedent or Person.OTHER)  # moi qui étais
        if not self._drops_subjects:  # j'étais jeune et voulais
            shares = last and clause.relation is Relation.CONJ and last.subject.person in persons
            return last.subject if last and shares and clause.mark.ends_clause else Argument()
        if clause.object and clause.object.person.referent and clause.object.person in persons:
            if lemma in self._verbs.reflexives:  # me sentía
                return Argument(clause.object.person)
            if lemma in self._verbs.object_control:  # me gustaba
                return Argument()
        if last and last.relation is Relation.ACL and clause.mark.is_content:  # el hombre que vi ayer era…
            return Argument()
        if likeliest is Person.SPEAKER:
            is_third = not self._vocabulary.reflexives.isdisjoint(clause.clitic_forms)
            return Argument() if is_third else Argument(Person.SPEAKER, persons)
        return Argument() if Person.OTHER in persons else Argument(likeliest)

    def _antecedent(self, clause: Clause) -> Person | None:
        """The person of a pronoun before a relative clause. In "dije yo que" it belongs to another verb."""
        word = clause.mark.previous
        word = word.previous if word.form == "," else word
        own = word.previous.clause
        is_cleft = own is not None and self._verbs.has_frame(own.form.lemma, Frame.COPULA)  # soy yo quien
        is_free = not self._drops_subjects or (
            (own is None or (is_cleft and clause.mark.form != "que")) and word.previous.upos is not Upos.ADP
        )
        return self._vocabulary.stressed.get(word.form) if is_free else None

    def understood(self, governor: Clause, between: list[Word]) -> Argument:
        """The subject of an infinitive or a gerund, which the words `between` join to `governor`."""
        vocabulary, link = self._vocabulary, between[-1] if between else governor.verb
        is_purpose = any(word.form in vocabulary.purposes for word in between[-2:])
        if is_purpose and link.form not in vocabulary.stressed and not link.is_content:
            has_object = bool(governor.object) or vocabulary.opens_object(between[0])
            return (
                Argument() if has_object and governor.form.lemma in self._verbs.creating else governor.subject
            )
        if governor.form.lemma in self._verbs.object_control:
            if governor.object:
                return governor.object
            if any(map(self._opens_noun, between)):  # pedí a Tom ser…
                return Argument()
        has_complement = (
            len(between) > 2 and link.upos is Upos.ADP and not self._verbs.is_linking(governor.form.lemma)
        )
        if has_complement and (own := self._of_complement(link)):
            return own
        if not governor.subject.person.referent or governor.subject.ambiguous:
            return self._owner(governor, link) or governor.subject
        return governor.subject

    def _of_complement(self, link: Word) -> Argument | None:
        """The subject of an infinitive that completes a noun or its adjective: "su miedo a estar…"."""
        vocabulary, head = self._vocabulary, link.previous
        if (owner := vocabulary.possessives.get(head.previous.form)) and head.is_content:
            return None if owner is Person.SPEAKER else Argument(owner)
        reading = self._lexicon.read(head.form, False)
        if not reading or head.form in vocabulary.goals:
            return None
        is_person = reading.noun and self._lexicon.is_listed(reading) and head.previous.upos is Upos.DET
        takes_infinitive = reading.lemma in vocabulary.abilities or reading.lemma in vocabulary.moods
        has_noun = vocabulary.follows_noun(head.preceding.next) and not head.preceding.clause
        return Argument() if is_person or (takes_infinitive and has_noun) else None

    def _owner(self, governor: Clause, link: Word) -> Argument | None:
        """The person in "mi sueño es ser…" and "es difícil para mí estar…"."""
        vocabulary = self._vocabulary
        for word in link.next.backward(min(link.id - governor.first.id + 1, REACH)):
            owner = word.previous.previous if word.previous.form in vocabulary.prenominal else word.previous
            owner = word.previous if word.previous.form in vocabulary.possessives else owner
            if word.form in vocabulary.goals and owner.form in vocabulary.possessives:
                return Argument(vocabulary.possessives[owner.form])
            if word.form in vocabulary.stressed and word.previous.form in vocabulary.purposes:
                return Argument(vocabulary.stressed[word.form])
        return None

    def _opens_noun(self, word: Word) -> bool:
        is_determiner = word.form in self._vocabulary.determiners and not self._vocabulary.after_time_phrase(
            word
        )
        return (
            is_determiner
            or word.is_capitalised
            or word.upos is Upos.PRON
            or word.form in self._vocabulary.possessives
        )
