"""Finds each clause's subject: written, marked on the verb, or left to a clause nearby."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.syntax import Argument, Upos
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.slavic.cells import (
    ACC,
    ANY,
    DAT,
    NEUTER,
    NOM,
    PLURAL,
    SINGULAR,
    Cells,
    in_any_case,
    narrow,
)
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.dictionary import Kind
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase

_REACH = 8
"""In clauses."""
_FARTHEST_ANTECEDENT = 4


def number_of(person: Person) -> Cells:
    return PLURAL if person.plural else SINGULAR


class Subjects:
    """`dropped` is who a subject that nothing gives is taken for, until the tagger is asked."""

    def __init__(self, parse: Parse, dropped: Person) -> None:
        self._parse, self._vocabulary, self._dropped = parse, parse.vocabulary, dropped
        self._clauses = parse.clauses
        self._last_subject: SlavicClause | None = None
        self._waiting: list[SlavicClause] = []
        """Those that have a subject and nothing said of it yet: "Я, как всегда, опоздал"."""

    def settle(self, at: int) -> None:
        """Call this for each clause in turn, since a relative pronoun stands for what came before."""
        clause = self._clauses[at]
        self._link_relative(clause, at)
        before = self._clauses[max(at - _REACH, 0) : at][::-1]
        self._last_subject = next((each for each in before if each.subject), None)
        if not self._take_own(clause):
            self._inherit(clause, before, self._clauses[at + 1 : at + _REACH])
        elif not clause.verbs and self._is_waiting(clause):
            self._waiting.append(clause)
        if clause.verbs and self._follows_own_pronoun(clause, before):
            clause.subject, clause.subject_phrase = Argument(), None

    def _follows_own_pronoun(self, clause: SlavicClause, before: Sequence[SlavicClause]) -> bool:
        """A subject would say "себя". So in "у меня была…" the verb has another, however the text runs on."""
        subject, verb = clause.subject, clause.verbs[0]
        if not subject or not subject.person.referent or verb.person or not self._vocabulary.zero_copula:
            return False
        return any(
            phrase.head is verb.word.previous
            and phrase.preposition
            and phrase.argument.person is subject.person
            for each in (clause, *before[:1])
            for phrase in each.phrases[-2:]
        )

    def _link_relative(self, clause: SlavicClause, at: int) -> None:
        parse = self._parse
        for pronoun in clause.phrases[:2]:
            is_who = pronoun.head.form in self._vocabulary.who and pronoun is clause.phrases[0]
            if at and (is_who or (not pronoun.noun and parse.lemma(pronoun) == self._vocabulary.relative)):
                clause.is_relative = True
                if not is_who and (noun := self._antecedent(pronoun)):
                    pronoun.argument = noun.argument
                    pronoun.cells = narrow(pronoun.cells, in_any_case(noun.cells))
                    parse.relatives[pronoun] = noun
                return

    def _antecedent(self, pronoun: Phrase) -> Phrase | None:
        index = self._parse.places[pronoun]
        earlier = self._parse.phrases[max(index - _FARTHEST_ANTECEDENT, 0) : index][::-1]
        earlier = [
            each
            for each in earlier
            if each.cells & NOM or not each.argument.person.referent or not each.is_pronoun
        ]
        earlier = [
            each
            for each in earlier
            if self._parse.lemma(each) not in self._vocabulary.polite or not each.argument.is_known
        ]
        agreeing = (each for each in earlier if in_any_case(each.cells) & pronoun.cells)
        titles = (
            each
            for each in earlier[:1]
            if self._parse.person_noun(each) and each.cells & SINGULAR and pronoun.cells & SINGULAR
        )
        return next(agreeing, None) or next(titles, None)  # врач, которая

    def _take_own(self, clause: SlavicClause) -> bool:
        marked = self._marked_person(clause)
        phrase = self._written_subject(clause, marked)
        if phrase:
            clause.subject, clause.subject_phrase = phrase.argument, phrase
            agreeing = phrase.cells & NOM & clause.cells  # A title need not agree: врач пришла.
            phrase.cells, phrase.argument.overt = agreeing or phrase.cells & NOM, True
            clause.cells = in_any_case(agreeing) or clause.cells
        elif marked:
            clause.subject = Argument(marked)
        return clause.subject is not None

    def _marked_person(self, clause: SlavicClause) -> Person | None:
        """By the verb's ending, which in Polish may stand on another word: żebym zrobił."""
        markers = map(
            self._vocabulary.person_markers.get, (word.form for word in (*clause.marks, *clause.words))
        )
        return next(filter(None, (*(verb.person for verb in clause.verbs), *markers)), None)

    def _written_subject(self, clause: SlavicClause, marked: Person | None) -> Phrase | None:
        nominatives = [each for each in clause.phrases if each.cells & NOM and not each.preposition]
        is_third = any(verb.analysis.person == 3 for verb in clause.verbs) and not marked
        for phrase in nominatives:
            person = phrase.argument.person
            fits = (person is marked or not (marked or is_third)) and clause.cells & number_of(person)
            if phrase.is_pronoun and person.referent and fits:
                return phrase
        if marked:
            return None
        agreeing = [
            each for each in nominatives if each.cells & NOM & clause.cells or self._is_title(each, clause)
        ]
        agreeing = [each for each in agreeing if not (each.is_pronoun and each.argument.person.referent)]
        ranked = sorted(
            agreeing,
            key=lambda each: (
                not (each.argument.is_known and each.noun),
                bool(each.cells & ACC),
                not each.noun,
            ),
        )
        return next((each for each in ranked if self._can_be_subject(each, clause)), None)

    def _is_title(self, phrase: Phrase, clause: SlavicClause) -> bool:
        """A name or a title takes a verb of its bearer's gender: врач пришла."""
        is_person = phrase.is_name or self._parse.person_noun(phrase) is not None
        return is_person and bool(phrase.cells & NOM & SINGULAR and clause.cells & SINGULAR & ~NEUTER)

    def _can_be_subject(self, phrase: Phrase, clause: SlavicClause) -> bool:
        """A nominative that is also an accusative may be the object of a subject that is left out."""
        parse, lemma = self._parse, self._parse.lemma(phrase)
        if not phrase.noun and lemma != self._vocabulary.relative:
            return bool(clause.verbs) and self._stands_for_noun(phrase, clause)
        if phrase.words[0].previous.upos is Upos.NUM and not clause.cells & (PLURAL | NEUTER):  # 20 лет
            return False
        if not clause.verbs:
            return not clause.infinitives or not phrase.cells & ACC
        if self._is_object_of_mention(phrase, clause):
            return False
        if not phrase.cells & ACC or not self._vocabulary.zero_copula:
            return True
        if not clause.cells & SINGULAR & ~NEUTER or not any(verb.shows_gender for verb in clause.verbs):
            return True
        verb = clause.verbs[-1]
        is_linking = verb.analysis.lemma in parse.verbs.linking or verb.analysis.kind is Kind.SHORT
        if phrase.is_pronoun:  # Это is neuter, but opens "это был сон".
            return is_linking and not clause.infinitives
        if is_linking:
            takes_object = any(each.analysis.is_transitive for each in clause.infinitives)
            is_after = takes_object and phrase.head.id > clause.infinitives[0].word.id
            return not is_after and (lemma not in self._vocabulary.times or len(clause.phrases) == 1)
        if lemma in self._vocabulary.times and len(phrase.words) > 1:
            return False
        if parse.sentence.has_source and not any(
            each and each.has_speaker for each in parse.sentence.find_sources()
        ):
            return True
        has_object = any(each is not phrase and parse.is_object(each) for each in clause.phrases)
        is_first = phrase.head.id < verb.word.id and not (self._waiting and clause.is_coordinate)
        takes_object = any(each.analysis.is_transitive for each in (verb, *clause.infinitives))
        return has_object or is_first or not takes_object

    def _is_object_of_mention(self, phrase: Phrase, clause: SlavicClause) -> bool:
        """Whether the verb before it goes on with a third person: "врач ушёл и забыл зонт"."""
        verb, last = clause.verbs[-1], self._last_subject
        takes_object = verb.analysis.is_transitive or (
            verb.analysis.is_transitive is None and clause.is_coordinate
        )
        is_object = takes_object and phrase.cells & ACC and phrase.head.id > verb.word.id
        return bool(
            is_object and last and last.subject and last.subject.mention and last.cells & clause.cells
        )

    def _stands_for_noun(self, phrase: Phrase, clause: SlavicClause) -> bool:
        """As the adjectives do in "больной уснул" and "твой английский улучшился"."""
        parse, vocabulary = self._parse, self._vocabulary
        if parse.lemma(phrase) in vocabulary.never_predicates or parse.is_substantive(phrase):
            return not phrase.cells & ACC or phrase.head.id < clause.verbs[0].word.id
        opening = parse.analysis(phrase.words[0], phrase)
        is_owned = opening is not None and opening.lemma in vocabulary.possessives
        return (is_owned or phrase.argument.mention is not None) and phrase.head.id < clause.verbs[0].word.id

    def _is_waiting(self, clause: SlavicClause) -> bool:
        subject = clause.subject_phrase
        if not subject or not self._vocabulary.comparisons.isdisjoint(mark.form for mark in clause.marks):
            return False
        is_denied = subject.words[0].previous.form == self._vocabulary.negation
        has_predicate = any(
            each is not subject and each.cells & NOM and not each.cells & ACC for each in clause.phrases
        )
        return not is_denied and not (has_predicate and subject.is_pronoun)

    def _inherit(
        self, clause: SlavicClause, before: Sequence[SlavicClause], after: Sequence[SlavicClause]
    ) -> None:
        if not clause.verbs:
            return
        if earlier := self._take_waiting(clause, before):
            self._share(clause, earlier)
            return
        candidates = [each for each in self._reachable(clause, before) if self._fits(each, clause)]
        if not candidates and not before and clause.is_subordinate:  # Когда пришёл домой, я поел.
            candidates = [each for each in after[:1] if self._take_own(each) and self._fits(each, clause)]
        people = {
            each.subject.person if each.subject and each.subject.person.referent else None
            for each in candidates
        }
        is_joined = clause.is_coordinate and not clause.follows_pause
        if (
            clause.is_subordinate
            and before
            and not self._vocabulary.thanks.isdisjoint(word.form for word in before[0].words)
        ):
            clause.subject = Argument(Person.YOU)  # Спасибо, что помогла.
        elif candidates and (
            is_joined or (len(people) == 1 and (self._vocabulary.zero_copula or people == {None}))
        ):
            self._share(clause, candidates[0])
        elif self._may_be_dropped(clause, candidates) and not self._is_of_object(clause, before):
            clause.subject = self._guess(clause, candidates)
        else:
            clause.subject = Argument()

    def _take_waiting(self, clause: SlavicClause, before: Sequence[SlavicClause]) -> SlavicClause | None:
        """One comma never parts a subject from its verb. So a name before one is a form of address."""
        if not self._waiting or clause.is_subordinate or self._waiting[-1] not in before:
            return None
        waiting = self._waiting[-1]
        is_address = waiting is before[0] and [mark.form for mark in clause.marks] == [","]
        if is_address and not (waiting.subject_phrase and waiting.subject_phrase.is_pronoun):
            return None
        is_title = waiting.subject_phrase and self._is_title(waiting.subject_phrase, clause)
        return self._waiting.pop() if is_title or self._fits(waiting, clause) else None

    def _reachable(self, clause: SlavicClause, before: Sequence[SlavicClause]) -> list[SlavicClause]:
        """The last clause with a subject, and after a comma those that it is subordinate to."""
        found = []
        for each in before:
            is_aside = not each.verbs and (
                each.is_subordinate or not (each.subject and each.subject.is_known)
            )
            if each.subject and not is_aside:
                found.append(each)
                is_remark = len(each.words) == 1 and each is not before[-1]  # Я пришёл, знаешь, и лёг.
                if not (each.is_subordinate or is_remark) and self._fits(each, clause):
                    break
        # A comma before "and" closes a subordinate clause.
        is_closing = found and found[0].is_subordinate and clause.follows_pause and clause.is_coordinate
        if is_closing and (found[0].is_relative or clause.marks[-1].form == self._vocabulary.conjunction):
            return [each for each in found[1:] if self._fits(each, clause)] or found[:1]
        return found

    def _fits(self, earlier: SlavicClause, clause: SlavicClause) -> bool:
        if not earlier.subject or not earlier.cells & clause.cells:
            return False
        person = earlier.subject.person
        if not person.referent:
            return True
        if not clause.cells & number_of(person) or not clause.cells & ~NEUTER:
            return False
        if all(verb.analysis.person != 3 for verb in clause.verbs):
            is_command = all(verb.analysis.variety == "imperative" for verb in earlier.verbs) and bool(
                earlier.verbs
            )
            return not is_command
        # In Polish, the form of the third person goes on from "pan", "będę" or "żebym".
        is_open = any(verb.analysis.person == 3 for verb in earlier.verbs) and not clause.is_subordinate
        return is_open and (
            earlier.subject_phrase is not None or all(verb.shows_gender for verb in clause.verbs)
        )

    def _share(self, clause: SlavicClause, earlier: SlavicClause) -> None:
        clause.subject, clause.subject_phrase = earlier.subject, earlier.subject_phrase

    def _may_be_dropped(self, clause: SlavicClause, candidates: Sequence[SlavicClause]) -> bool:
        if any(each.subject and each.subject.person.referent for each in candidates):
            return True
        if not clause.marks and clause is not self._clauses[0]:  # Only a second verb set it apart.
            return False
        is_gendered = all(
            verb.shows_gender
            and (verb.is_sure or verb.analysis.lemma in self._vocabulary.greetings)
            and not verb.analysis.person
            for verb in clause.verbs
        )
        return (
            is_gendered and not candidates and bool(clause.cells & SINGULAR & ~NEUTER) and clause.cells != ANY
        )

    def _is_of_object(self, clause: SlavicClause, before: Sequence[SlavicClause]) -> bool:
        """As in "скажи ей, чтобы ехала"."""
        phrases = before[0].phrases if before and clause.is_subordinate else ()
        others = (
            each for each in phrases if each.is_name or each.head.form in self._vocabulary.gendered_pronouns
        )
        return any(in_any_case(each.cells & DAT) & clause.cells for each in others)

    def _guess(self, clause: SlavicClause, candidates: Sequence[SlavicClause]) -> Argument:
        persons = [
            each.subject.person for each in candidates if each.subject and each.subject.person.referent
        ]
        sentence, verb = clause.words[0].sentence, clause.verbs[0]
        is_greeting = verb.analysis.lemma in self._vocabulary.greetings and verb.analysis.kind is Kind.SHORT
        if (
            is_greeting
            and not persons
            and not sentence.is_question
            and (clause.infinitives or not sentence.source)
        ):
            return Argument(Person.SPEAKER)
        person = self._dropped if self._dropped in persons or not persons else persons[0]
        return Argument(person, frozenset({person, Person.OTHER}))
