"""Accounts for the gendered words that no construction took.

Most are plainly someone or something else's: they have their own noun, subject or article. For the rest, the
English is a second opinion: where it describes "I" and nothing was found for that, a word in the same place
is doubtful.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import (
    OBJECT_FRAMES,
    Argument,
    Clause,
    Frame,
    Predication,
    Relation,
)
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.second_opinion import Opinion, SecondOpinion
from sayso_services.grammar.romance.antecedents import LONGEST_NOUN_PHRASE
from sayso_services.grammar.romance.coordination import is_next_clause
from sayso_services.grammar.romance.detached import Detached, of_speaker
from sayso_services.grammar.romance.parse import LONGEST_COMPLEMENT, Parse

_MOST_PARTICIPLES = 6


class Unattached:
    """`taken` has the words that are accounted for, and `found` the heads of what describes the speaker."""

    def __init__(self, parse: Parse, taken: Container[int], found: Sequence[Word]) -> None:
        self._parse, self._vocabulary, self._verbs, self._taken = parse, parse.vocabulary, parse.verbs, taken
        self._english = SecondOpinion(parse.sentence, found)
        self._detached = Detached(parse, taken, self._english)

    def find(self) -> Iterator[Predication | None]:
        lexicon = self._parse.parser.lexicon
        if self._parse.clauses and not self._has_speaker:
            return
        for word in self._parse.words:
            if not word.is_content or word.id in self._taken:
                continue
            reading = lexicon.read(word.form, False) or lexicon.guess(word.form)
            if not reading or not (reading.forms.varies or reading.noun):
                continue
            if word.is_quoted or self._is_perfect(word):
                continue
            start = self._determiner(word) or word
            phrase = (
                self._parse.phrase(start, Argument(Person.SPEAKER)) if start.upos is not Upos.NUM else None
            )
            if not phrase or not phrase.varies or self._is_verb(phrase):
                continue
            if not self._has_speaker:
                yield self._detached.in_fragment(phrase) if start is word else None
            else:
                found = self._bare(phrase) if start is word else self._noun_phrase(phrase)
                yield found or self._by_english_alone(phrase)

    @cached_property
    def _has_speaker(self) -> bool:
        return any(clause.subject.is_speaker for clause in self._parse.clauses) or any(
            word.form in self._vocabulary.first_person
            or (word.clause and word.clause.form.enclitic is Person.SPEAKER)
            for word in self._parse.words
        )

    def _is_perfect(self, word: Word) -> bool:
        """Whether a word is a participle of "have", or is joined to one: "j'ai ouvert et regardé"."""
        clause = word.clause
        if clause and clause.head and word.preceding.form == "," and clause.head.form.participle:
            return False
        for _ in range(_MOST_PARTICIPLES):
            if not clause or not clause.form.participle or not (clause := clause.head):
                break
            if (lemma := clause.form.lemma) in self._verbs.auxiliaries:
                return not self._verbs.is_linking(lemma) and not self._verbs.has_frame(lemma, Frame.DEPICTIVE)
        return False

    def _is_verb(self, phrase: Phrase) -> bool:
        """A word like "vivo" is taken for a verb, unless it is a person's state and stands alone."""
        clause = phrase.head.clause
        if not clause or not clause.form.persons or phrase.determiner:
            return False
        return not (self._parse.is_mood(phrase) and clause.form.homonym) or is_next_clause(
            self._parse, phrase
        )

    def _determiner(self, noun: Word) -> Word | None:
        """The determiner or numeral that a word stands under."""
        vocabulary = self._vocabulary
        for word in noun.backward(LONGEST_NOUN_PHRASE):
            if (word.form in vocabulary.determiners and word.upos is not Upos.ADV) or word.upos is Upos.NUM:
                return word
            if word.form not in vocabulary.prenominal and word.form not in vocabulary.superlatives:
                reading = self._parse.parser.lexicon.read(word.form, False)
                if not reading or reading.lemma not in vocabulary.prenominal:
                    break
        return None

    def _bare(self, phrase: Phrase) -> Predication | None:
        before = phrase.first.preceding
        if before.upos is Upos.ADP:
            return self._after_preposition(phrase)
        if before.clause:
            return self._after_verb(phrase, before.clause)
        if before.is_hyphen or phrase.after.is_hyphen:
            return None
        if before.ends_clause or before.upos is Upos.SCONJ:
            return self._detached.after_pause(phrase)
        return self._detached.after_noun(phrase)

    def _by_english_alone(self, phrase: Phrase) -> Predication | None:
        """The English says this very word of "I". In "soy una persona tímida", it has its own noun."""
        if (
            not self._english.says_of_speaker(phrase.head)
            or phrase.first.form in self._vocabulary.possessives
        ):
            return None
        has_noun = any(
            word.form in self._vocabulary.persons for word in phrase.first.backward(LONGEST_COMPLEMENT)
        )
        if has_noun or self._parse.is_person(phrase.first.preceding):
            return None
        return of_speaker(phrase, Doubt.SOURCE_DISAGREES)

    def _noun_phrase(self, phrase: Phrase) -> Predication | None:
        """A person with an article is someone else, unless set off by commas or left behind by a copula."""
        before, clause = phrase.first.preceding, phrase.first.last_clause
        if before.upos is Upos.ADP or is_next_clause(self._parse, phrase):
            return None
        is_set_off = before.ends_clause and bool(before.form)
        if not is_set_off and (not clause or (clause.object and not clause.object.is_speaker)):
            return None
        follows_copula = clause is not None and self._verbs.is_linking(clause.form.lemma)
        is_title = clause is not None and before is clause.verb and clause.object is not None
        if not (is_set_off or is_title or (follows_copula and clause and not clause.subject.overt)):
            return None
        opinion = self._english.on(phrase.head, noun=True)
        is_own = clause and clause.concerns.is_speaker
        is_predicate = follows_copula or (is_title and clause and clause.form.lemma in self._verbs.naming)
        if opinion is Opinion.SAME_WORD and is_own and is_predicate:
            return of_speaker(phrase, None, Frame.COPULA)
        is_person = phrase.reading.noun and (is_set_off or is_title or (clause and before is clause.verb))
        is_open = opinion is Opinion.SAME_WORD or (opinion and is_person)
        return of_speaker(phrase, Doubt.SOURCE_DISAGREES) if is_open else None

    def _after_preposition(self, phrase: Phrase) -> Predication | None:
        """A noun that tells the speaker's trade or age: "mes yeux d'enfant", "ma prestation d'actrice"."""
        parse, preposition = self._parse, phrase.first.preceding
        owners = (self._vocabulary.possessives.get(word.form) for word in preposition.backward(3))
        is_person = parse.is_person(phrase.head) and phrase.head.form not in parse.parser.people.also_things
        if preposition.form in self._vocabulary.partitives and is_person and Person.SPEAKER in owners:
            return of_speaker(phrase, Doubt.ROLE)
        opinion = self._english.on(phrase.head, phrase.reading.noun) if preposition.preceding.clause else None
        is_open = opinion is Opinion.SAME_WORD or (opinion and is_person)
        return of_speaker(phrase, Doubt.SOURCE_DISAGREES) if is_open else None

    def _after_verb(self, phrase: Phrase, clause: Clause) -> Predication | None:
        parse, vocabulary, reading = self._parse, self._vocabulary, phrase.reading
        is_linking = self._verbs.is_linking(clause.form.lemma)
        # algo raro
        has_noun = any(word.form in vocabulary.pronouns for word in clause.verb.until(phrase.first))
        if not is_linking and (has_noun or clause.form.lemma in self._verbs.auxiliaries):
            return None
        is_adverb = reading.lemma in vocabulary.manners or parse.is_only(phrase.head, expected=False)
        if is_adverb or vocabulary.opens_object(phrase.after):
            return None
        if (
            is_linking
            and not clause.subject.is_known
            and (found := self._after_others_copula(phrase, clause))
        ):
            return found
        if clause.subject.overt and not clause.concerns.is_speaker:
            return None
        opinion = self._english.on(phrase.head, reading.noun and not reading.adjective)
        if clause.subject.is_speaker and not (clause.object and not clause.object.is_speaker):
            return self._after_speakers_verb(phrase, clause, opinion)
        is_near = clause.relation is Relation.XCOMP or clause.concerns.is_speaker
        is_open = opinion is Opinion.SAME_WORD or (opinion and is_near and parse.is_mood(phrase))
        return of_speaker(phrase, Doubt.SOURCE_DISAGREES) if is_open else None

    def _after_speakers_verb(self, phrase: Phrase, clause: Clause, opinion: Opinion) -> Predication | None:
        """The verb is not known to take a predicate, so the word may be its object."""
        reading, lexicon = phrase.reading, self._parse.parser.lexicon
        takes_object = any(
            frame in OBJECT_FRAMES for frame, _ in self._verbs.frames.get(clause.form.lemma, ())
        )
        if takes_object and not clause.object and opinion is not Opinion.SAME_WORD:  # je trouve génial que…
            return None
        is_state = reading.participle and not takes_object and phrase.head.form not in lexicon.things
        is_same = opinion is Opinion.SAME_WORD and reading.adjective and not takes_object
        if is_same or (opinion and is_state):
            return Predication(phrase, clause.subject, Frame.DEPICTIVE)
        if opinion and (reading.adjective or not reading.known or self._parse.is_person(phrase.head)):
            return Predication(phrase, clause.subject, doubt=Doubt.SOURCE_DISAGREES)
        is_open = is_state and phrase.head.form not in lexicon.dictionary.nouns
        return Predication(phrase, clause.subject, doubt=Doubt.DETACHED) if is_open else None

    def _after_others_copula(self, phrase: Phrase, clause: Clause) -> Predication | None:
        """The copula's subject seemed to be someone else, or nobody."""
        reading, head = phrase.reading, clause.head
        if clause.form.persons == {Person.SPEAKER, Person.OTHERS} and reading.participle:  # ieri sono stato
            return (
                None if self._parse.parser.lexicon.read(phrase.head.form, True) else of_speaker(phrase, None)
            )
        if (
            clause.relation is not Relation.XCOMP
            or clause.form.participle
            or (head and head.object is clause.subject)
        ):
            return None
        link = clause.verb_group.preceding
        if reading.lemma in self._vocabulary.stances and link.upos is Upos.ADP and link.preceding.ends_clause:
            return of_speaker(phrase, None)  # para ser sincera
        has_subject = head and head.subject.overt and head.subject is clause.subject and not head.object
        if head and has_subject and not self._verbs.is_linking(head.form.lemma):
            return None
        opinion = self._english.on(phrase.head, reading.noun and not reading.adjective)
        # puede ser raro
        follows_others_verb = link.clause is not None and not link.clause.concerns.is_speaker
        follows_object = head is not None and head.subject.is_speaker
        is_certain = opinion is Opinion.SAME_WORD and not follows_others_verb and not follows_object
        return of_speaker(phrase, None if is_certain else Doubt.INFINITIVE) if opinion else None
