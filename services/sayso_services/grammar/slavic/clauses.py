"""Divides a sentence into clauses, each with its verbs and phrases. A clause may have no verb."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso_services.grammar.analysis.syntax import Argument, Upos, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.slavic.cells import ACC, ANY, GEN, NEUTER, NOM, PLURAL, SINGULAR, Cells
from sayso_services.grammar.slavic.dictionary import Analysis, Entry, Kind, SlavicDictionary
from sayso_services.grammar.slavic.phrases import Phrase
from sayso_services.grammar.slavic.vocabulary import SlavicVerbs, SlavicVocabulary

DASHES = frozenset("-—–")
_PERSONS = {
    (1, False): Person.SPEAKER,
    (2, False): Person.YOU,
    (1, True): Person.WE,
    (2, True): Person.YOU_ALL,
}
_LONGEST = 48
_INSIDE = frozenset('"%$€№/+&')


class Verb(NamedTuple):
    """Or a short adjective, which is a predicate as a verb is."""

    word: Word
    analysis: Analysis
    is_sure: bool = True

    @property
    def person(self) -> Person | None:
        """Where its form says "I", "you" or "we"."""
        return _PERSONS.get((self.analysis.person, not self.analysis.cells & SINGULAR))

    @property
    def shows_gender(self) -> bool:
        return self.analysis.kind in (Kind.PAST, Kind.SHORT)


@dataclass(slots=True, eq=False)
class SlavicClause:
    marks: list[Word]
    """The punctuation and conjunctions before it."""
    words: list[Word] = field(default_factory=list)
    verbs: list[Verb] = field(default_factory=list)
    """The finite ones."""
    infinitives: list[Verb] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    subject: Argument | None = None
    subject_phrase: Phrase | None = None
    cells: Cells = ANY
    """The numbers and genders that its subject is written in."""
    is_relative: bool = False

    @property
    def is_subordinate(self) -> bool:
        return self.is_relative or any(mark.upos is Upos.SCONJ for mark in self.marks)

    @property
    def is_coordinate(self) -> bool:
        return not self.is_subordinate and any(mark.upos is Upos.CCONJ for mark in self.marks)

    @property
    def follows_pause(self) -> bool:
        return any(mark.upos is Upos.PUNCT for mark in self.marks)

    @property
    def has_short_adjective(self) -> bool:
        return any(verb.analysis.kind is Kind.SHORT for verb in self.verbs)

    @property
    def objects(self) -> list[Phrase]:
        """The nouns and pronouns with no preposition, but for the subject."""
        return [
            each
            for each in self.phrases
            if each.noun and not each.preposition and each is not self.subject_phrase
        ]

    def has(self, *lists: Container[str]) -> bool:
        """Whether any of its verbs is in one of the lists."""
        return any(verb.analysis.lemma in each for verb in (*self.verbs, *self.infinitives) for each in lists)


class ClauseFinder:
    def __init__(
        self, vocabulary: SlavicVocabulary, verbs: SlavicVerbs, dictionary: SlavicDictionary
    ) -> None:
        self._vocabulary, self._verbs, self._entry = vocabulary, verbs, dictionary.entry

    def find(self, words: Sequence[Word], phrases: Sequence[Phrase]) -> list[SlavicClause]:
        clauses: list[SlavicClause] = []
        for stretch in self._stretches(words, phrases):
            self._add_unlikely_verb(stretch, clauses[-1] if clauses else None)
            clauses += self._divided(stretch)
        for clause in clauses:
            for verb in clause.verbs:
                clause.cells = clause.cells & verb.analysis.cells or clause.cells
        return clauses

    def _stretches(self, words: Sequence[Word], phrases: Sequence[Phrase]) -> Iterator[SlavicClause]:
        """What stands between punctuation marks and conjunctions."""
        starts = {phrase.words[0]: phrase for phrase in phrases}
        clause, inside_until = SlavicClause([]), -1
        for word in words:
            if phrase := starts.get(word):
                if len(clause.words) > _LONGEST or (clause.verbs and self._is_relative(word)):
                    yield clause  # A comma is missing.
                    clause = SlavicClause([])
                clause.phrases.append(phrase)
                inside_until = phrase.words[-1].id
            if word.id > inside_until and self._divides(word, clause):
                if clause.words:
                    yield clause
                    clause = SlavicClause([])
                clause.marks.append(word)
                continue
            clause.words.append(word)
            if word.is_content and word.id > inside_until:
                entry = self._entry(word.form)
                if entry.verb and entry.is_verb:
                    clause.verbs.append(Verb(word, entry.verb))
                elif entry.infinitive:
                    clause.infinitives.append(Verb(word, entry.infinitive))
        if clause.words:
            yield clause

    def _is_relative(self, word: Word) -> bool:
        adjectives = self._entry(word.form).adjectives if word.is_content else []
        return bool(adjectives) and adjectives[0].lemma == self._vocabulary.relative

    def _divides(self, word: Word, clause: SlavicClause) -> bool:
        if word.upos is not Upos.PUNCT:
            return word.upos is Upos.SCONJ or word.upos is Upos.CCONJ
        if word.form in ".…":  # jestem… zmęczona
            return not (
                clause.verbs
                and clause.verbs[-1].analysis.lemma == self._vocabulary.copula
                and not clause.phrases
            )
        if word.form in DASHES:  # Я — учитель.
            return not word.is_hyphen and not (
                self._vocabulary.zero_copula and clause.phrases and not clause.verbs
            )
        return word.form not in _INSIDE

    def _add_unlikely_verb(self, clause: SlavicClause, previous: SlavicClause | None) -> None:
        """A word that is more often a noun is the verb where there is no other: "я начала"."""
        has_verb = any(verb.analysis.lemma not in self._verbs.linking for verb in clause.verbs)
        if has_verb or clause.has_short_adjective:
            return
        alone = {each.head: each for each in clause.phrases if len(each.words) == 1 and not each.preposition}
        taken = {word for each in clause.phrases for word in each.words} - alone.keys()
        for word in clause.words:
            entry, phrase = self._entry(word.form) if word.is_content else None, alone.get(word)
            if (
                not entry
                or not entry.verb
                or entry.is_verb
                or word in taken
                or not self._may_be_verb(word, entry, phrase)
            ):
                continue
            is_greeting = (
                entry.verb.lemma in self._vocabulary.greetings
                and word is clause.words[0]
                and clause.infinitives
            )
            if (clause.verbs and entry.verb.kind is not Kind.SHORT) or (
                not is_greeting and self._is_needed_as_noun(phrase, clause, previous)
            ):
                continue
            clause.verbs = sorted(
                [*clause.verbs, Verb(word, entry.verb, False)], key=lambda verb: verb.word.id
            )
            clause.phrases = [each for each in clause.phrases if each is not phrase]
            return

    def _may_be_verb(self, word: Word, entry: Entry, phrase: Phrase | None) -> bool:
        """Many nouns are spelt like an imperative, and many adverbs like a neuter adjective."""
        is_adverb = (
            entry.is_other
            and entry.verb is not None
            and entry.verb.kind is Kind.SHORT
            and entry.verb.cells & NEUTER
        )
        is_command = entry.verb is not None and entry.verb.variety == "imperative"
        return not is_adverb and not (word.id and (is_command or (phrase and phrase.is_name)))

    def _is_needed_as_noun(
        self, phrase: Phrase | None, clause: SlavicClause, previous: SlavicClause | None
    ) -> bool:
        if not phrase:
            return False
        if clause.infinitives and not self._vocabulary.zero_copula:  # Wolę zostać.
            return False
        before = next((each for each in clause.phrases if each.words[-1] is phrase.head.previous), None)
        if before and before.noun and not before.is_pronoun:  # житель села
            return bool(phrase.cells & GEN and before.cells & NOM) and not before.is_name
        if any(
            each.cells & NOM and (each.argument.is_known or each.head.form in self._vocabulary.polite)
            for each in clause.phrases
        ):
            return False
        last = previous.phrases[-1] if previous and previous.phrases else None
        is_joined = last is not None and last.cells & phrase.cells and len(clause.words) == 1  # хлеба и мыла
        return not clause.is_coordinate or bool(is_joined) or phrase is not clause.phrases[0]

    def _divided(self, stretch: SlavicClause) -> Iterator[SlavicClause]:
        """Where commas are missing, each further verb starts a clause, or the subject before it does."""
        starts, group = [stretch.words[0].id], stretch.verbs[:1]
        for verb in stretch.verbs[1:]:
            between = [each for each in stretch.phrases if group[-1].word.id < each.head.id < verb.word.id]
            subjects = [each for each in between if each.noun and not each.preposition and each.cells & NOM]
            subjects = [each for each in subjects if not each.cells & ACC or each.is_name] or subjects
            subjects = [each for each in subjects if each.is_pronoun] or subjects
            if self._is_compound(group, verb):
                group.append(verb)
            else:
                markers = [
                    each
                    for each in group[-1].word.until(verb.word)
                    if each.form in self._vocabulary.person_markers
                ]
                starts.append((markers or [each.words[0] for each in subjects] or [verb.word])[-1].id)
                group = [verb]
        if len(starts) == 1:
            yield stretch
            return
        for start, end in zip(starts, [*starts[1:], stretch.words[-1].id + 1], strict=True):
            yield SlavicClause(
                stretch.marks if start == starts[0] else [],
                stretch.words[start - starts[0] : end - starts[0]],
                [verb for verb in stretch.verbs if start <= verb.word.id < end],
                [verb for verb in stretch.infinitives if start <= verb.word.id < end],
                [phrase for phrase in stretch.phrases if start <= phrase.words[0].id < end],
            )

    def _is_compound(self, group: Sequence[Verb], verb: Verb) -> bool:
        """As in "będę robił", "powinienem był", "была рада" and "должен быть уверен"."""
        one, other = group[-1].analysis, verb.analysis
        if not one.cells & other.cells & (SINGULAR | PLURAL):
            return False
        for helper, main in ((one, other), (other, one)):
            if main.kind is Kind.SHORT and (helper.kind is Kind.SHORT or helper.lemma in self._verbs.linking):
                return True
            if helper.is_auxiliary and main.kind is Kind.PAST and main.person == 3:
                return helper.kind is Kind.PRESENT or main.lemma in self._verbs.linking
        return False
