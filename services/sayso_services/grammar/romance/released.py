"""Keeps a language working whose class overrides `agrees(line, verb, phrase, frame)`.

That method takes words by their indexes. New languages override `RomanceGrammar.takes_gender`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame, VerbForm
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.inflection.lexicon import Reading
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary


class IndexedSentence:
    """A sentence, by the indexes of its words."""

    def __init__(self, sentence: Sentence, vocabulary: RomanceVocabulary) -> None:
        self.sentence, self.words, self.vocabulary = sentence, sentence.words, vocabulary
        linked = vocabulary.read(sentence)
        self._linked = linked + [linked[-1].next] * (len(self.words) - len(linked))
        self.past = [max(word.past_adverbials.id, index) for index, word in enumerate(self._linked)]

    def time_phrase(self, start: int) -> int:
        end = self.vocabulary.after_time_phrase(self._linked[start])
        return end.id - start if end else 0

    def is_content(self, index: int) -> bool:
        return self._linked[index].is_content

    def opens_object(self, index: int) -> bool:
        return self.vocabulary.opens_object(self._linked[index])

    def ends_clause(self, index: int) -> bool:
        return self._linked[index].ends_clause

    def follows_noun(self, index: int) -> bool:
        return self.vocabulary.follows_noun(self._linked[index])


class Verb(NamedTuple):
    index: int  # type: ignore[assignment]
    form: VerbForm
    subject: Argument
    object: Argument | None
    clitics: list[str]
    start: int
    first: int
    concerns: Argument


class IndexedPhrase(NamedTuple):
    members: list[tuple[int, Reading]]
    head: int
    reading: Reading
    article: Reading | None
    start: int
    end: int
    gender: Gender | None
    group: IndexedPhrase | None


def call_agrees(grammar: Any, clause: Clause, phrase: Phrase, frame: Frame) -> bool:
    verb = Verb(
        clause.verb.id,
        clause.form,
        clause.subject,
        clause.object,
        clause.clitic_forms,
        clause.first.id,
        clause.verb_group.id,
        clause.concerns,
    )
    return bool(
        grammar.agrees(
            IndexedSentence(clause.verb.sentence, grammar.vocabulary), verb, _indexed(phrase), frame
        )
    )


def _indexed(phrase: Phrase) -> IndexedPhrase:
    members = [(word.id, reading) for word, reading in phrase.members]
    span = phrase.first.id, phrase.after.id
    group = phrase.group and _indexed(phrase.group)
    return IndexedPhrase(
        members, phrase.head.id, phrase.reading, phrase.determiner, *span, phrase.gender, group
    )
