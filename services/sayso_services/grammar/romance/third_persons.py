"""Makes mentions the subjects of their verbs, so that the constructions find what agrees with them."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase, agree
from sayso_services.grammar.analysis.syntax import Argument, Clause, Mention, MentionKind, Personhood, Word
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.romance.parse import Parse


class ThirdPersons:
    def __init__(self, parse: Parse, mentions: Sequence[Mention], drops_subjects: bool) -> None:
        self._parse, self._vocabulary, self._drops_subjects = parse, parse.vocabulary, drops_subjects
        self._starting = {mention.first: mention for mention in mentions}
        self._ending = {mention.after: mention for mention in mentions}
        self._holders = {word: each for each in mentions for word in each.first.until(each.after)}
        self.inside = {word for word, each in self._holders.items() if each.personhood}
        """The words of whatever may be a person. None is a verb."""
        self.mentions = dict.fromkeys(mentions)
        """An ordered set, which gains the dropped subjects and loses the predicates."""
        self._assign_subjects()
        for word in parse.words:
            if word.clause:
                self._note_complement(word.clause)

    def describe(
        self, mention: Mention, phrase: Phrase, parts: tuple[Part, ...], doubt: Doubt | None
    ) -> None:
        """Note a phrase as said of a mention. If it seemed a mention itself, it is one no longer."""
        other = self._holders.get(phrase.head)
        if other is mention or mention not in self.mentions or not agree(mention.gender, phrase.gender):
            return
        if other and not doubt:
            goes_on = other.is_subject and other.after.form not in self._vocabulary.relatives
            is_likely, is_determined = other.personhood >= Personhood.LIKELY, other.first is not other.head
            has_own_gender = not mention.personhood or (
                mention.fixed and mention.personhood < Personhood.SURE
            )
            if (
                other.kind is not MentionKind.NOUN
                or goes_on
                or (is_likely and is_determined and has_own_gender)
            ):
                return
            self.mentions.pop(other, None)
            if is_likely or is_determined:
                mention.aliases += other.nouns
        mention.add(parts, phrase.head, phrase.gender, doubt)

    def _assign_subjects(self) -> None:
        waiting: Mention | None = None  # It opened a clause, and a relative clause or an aside may follow.
        last: Clause | None = None
        for word in self._parse.words:
            if not waiting and (word.previous.ends_clause or self._vocabulary.opens_clause(word.previous)):
                waiting = self._starting.get(word)
            clause = word.clause
            if not clause or not clause.form.persons or word in self.inside:
                continue
            is_open = clause.subject.ambiguous or not clause.subject.person.referent
            subject = (
                self._subject(clause, last, waiting) if is_open and clause.form.persons & THIRD else None
            )
            if subject and _has_number(clause, subject):
                subject.is_subject = True
                clause.subject.become(Argument.of(subject))
            if not (waiting and waiting.after.id <= clause.first.id and self._is_relative(clause)):
                waiting = None
            last = clause

    def _is_relative(self, clause: Clause) -> bool:
        return clause.mark.form in self._vocabulary.relatives

    def _subject(self, clause: Clause, last: Clause | None, waiting: Mention | None) -> Mention | None:
        mark, verb = clause.mark, clause.verb
        # A relative clause has just closed.
        if not mark.ends_clause and not self._vocabulary.opens_clause(mark):
            written = self._starting.get(clause.first) if clause.first is not clause.verb_group else None
            is_own = waiting and not (waiting.is_subject and last and not self._is_relative(last))
            return written or self._just_before(clause) or (waiting if is_own else None)
        written = self._starting.get(clause.first) or self._starting.get(clause.first.past_adverbials)
        if written and written.after.id <= verb.id:
            return written
        if self._has_words_before(clause):
            return self._just_before(clause)
        if self._is_relative(clause):
            noun_end = mark.previous if mark.previous.form == "," else mark
            if noun_end in self._ending or self._vocabulary.follows_noun(noun_end):
                return self._ending.get(noun_end)
        if self._vocabulary.joins(mark):
            is_parallel = mark.form != "," or not self._drops_subjects
            carried = last.subject.mention if last and is_parallel else None
            carried = waiting if waiting and waiting.after.id < mark.id else carried
            if carried and _has_number(clause, carried):
                return carried
        if verb.next.is_hyphen:  # est-il, a-t-il
            return next(filter(None, map(self._starting.get, verb.next.onward(4))), None)
        return self._dropped(clause) if self._drops_subjects else None

    def _has_words_before(self, clause: Clause) -> bool:
        """Whether more than clitics and adverbials stand before a verb in its stretch."""
        word = clause.first.past_adverbials
        while word.id < clause.verb.id and word.form in self._vocabulary.cluster:
            word = word.following
        return word.id < clause.verb.id

    def _just_before(self, clause: Clause) -> Mention | None:
        """Unless a preposition governs it."""
        if not (mention := self._ending.get(clause.verb_group)):
            return None
        opening = mention.first.previous.form, mention.first.form
        return mention if self._vocabulary.prepositions.isdisjoint(opening) else None

    def _dropped(self, clause: Clause) -> Mention:
        place: Word = clause.verb_group
        mention = Mention(MentionKind.PRONOUN, place, place, place, Personhood.LIKELY)
        mention.plural = Person.OTHER not in clause.form.persons
        self.mentions[mention] = None
        return mention

    def _note_complement(self, clause: Clause) -> None:
        """A reflexive's object is its subject, and a copula with no subject introduces its predicate."""
        reflexives = self._vocabulary.reflexives
        if not clause.subject.mention:
            predicate = self._starting.get(self._parse.complement(clause))
            if predicate and self._parse.verbs.is_linking(clause.form.lemma):
                predicate.is_introduced = True
        elif clause.form.enclitic and clause.verb.form.endswith(tuple(reflexives)):
            clause.object = clause.subject
        elif not reflexives.isdisjoint(clause.clitic_forms):
            clause.object = clause.object or clause.subject


def _has_number(clause: Clause, mention: Mention) -> bool:
    return Argument.of(mention).person in clause.form.persons
