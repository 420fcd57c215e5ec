"""Splits a German sentence into clauses, and finds the person of each one's subject and object."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.vocabulary import Vocabulary
from sayso_services.grammar.person import Person
from sayso_services.grammar.sentence import Sentence


@dataclass(slots=True)
class Clause:
    """The tokens between two commas or conjunctions."""

    start: int
    end: int
    words: list[str]
    subject: Person | None
    """None if it is a noun, or if there is no verb."""
    object: Person | None
    copular: bool
    """Its main verb is "sein", "werden" or "bleiben"."""


class Clauses:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary, reader: PhraseReader) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._vocabulary, self._reader = vocabulary, reader

    def read(self) -> list[Clause]:
        clauses = list(self._split())
        previous = None
        for number, clause in enumerate(clauses):
            if clause.subject is None and clause.copular and "zu" in clause.words:
                following = clauses[number + 1] if number + 1 < len(clauses) else clause
                clause.subject = self._controller(clause, previous) if previous else self._concerns(following)
            elif clause.subject is None and previous and self._shares_subject(clause):
                clause.subject = previous.subject
            previous = clause
        return clauses

    def _split(self) -> Iterator[Clause]:
        start, has_subject = 0, False
        for index in range(len(self._sentence) + 1):
            word = self._words[index]
            if word[:1].isalnum() and word not in self._vocabulary.conjunctions:
                if self._is_subject_pronoun(index):
                    if has_subject:  # A comma is missing: ich dachte er war Arzt.
                        yield self._clause(start, index)
                        start = index
                    has_subject = True
            elif not word or not (self._sentence.is_hyphen(index) or self._is_inside_phrase(index, start)):
                if index > start:
                    yield self._clause(start, index)
                start, has_subject = index + 1, False

    def _is_subject_pronoun(self, index: int) -> bool:
        word, vocabulary = self._words[index], self._vocabulary
        if word in ("sie", "es"):  # These are objects too.
            return self._words[index + 1] in vocabulary.copulas and self._words[index + 2].isalpha()
        return word in vocabulary.subjects and word in vocabulary.pronouns

    def _is_inside_phrase(self, index: int, start: int) -> bool:
        """Whether a comma or "und" joins two adjectives: "eine junge, gute Ärztin"."""
        if self._reader.is_noun(index - 1) and self._sentence.is_capitalised(index - 1):
            return False
        if not self._words[index - 1].endswith(("e", "er", "e*r")) or not self._words[index + 1]:
            return False
        phrases = (
            self._reader.phrase(first, Case.NOMINATIVE) for first in range(max(start, index - 3), index - 1)
        )
        return any(phrase and phrase.determined and phrase.head > index for phrase in phrases)

    def _clause(self, start: int, end: int) -> Clause:
        vocabulary, words = self._vocabulary, self._words[start:end]
        subject = min(
            (vocabulary.subjects[word] for word in words if word in vocabulary.subjects), default=None
        )
        objects = [vocabulary.objects[word] for word in words if word in vocabulary.objects]
        if subject and subject.referent and "sie" in words:
            objects.append(Person.OTHER)
        return Clause(start, end, words, subject, next(iter(objects), None), self._is_copular(words, end))

    def _is_copular(self, words: list[str], end: int) -> bool:
        vocabulary = self._vocabulary
        if not vocabulary.copulas.isdisjoint(words):
            return True
        last = next((word for word in reversed(words) if word not in vocabulary.modals), "")
        if last in vocabulary.nonfinite_copulas or last in vocabulary.becoming:
            return True
        # With another infinitive, "werde" is the future: Ich werde den Arzt fragen.
        is_infinitive = last.endswith(("en", "ern", "eln", "tun")) and last not in vocabulary.adverbs
        is_future = is_infinitive and not self._sentence.is_capitalised(end - 1)
        return not vocabulary.becoming.isdisjoint(words) and not is_future

    def _shares_subject(self, clause: Clause) -> bool:
        """Whether a clause after "und" starts with its verb, or has only a predicate before it."""
        vocabulary, first = self._vocabulary, clause.words[0]
        if self._words[clause.start - 1] not in vocabulary.coordinators:
            return False
        if first in vocabulary.verbs or vocabulary.intransitive.among([first]):
            return True
        return clause.words[-1] in vocabulary.nonfinite_copulas and vocabulary.modals.isdisjoint(clause.words)

    def _concerns(self, clause: Clause) -> Person | None:
        """Whom a clause is about: "I" in "ich will", "es gefällt mir" and "mein Traum ist es"."""
        if clause.subject and clause.subject.referent:
            return clause.subject
        if not self._vocabulary.goals.isdisjoint(clause.words):
            return next(filter(None, map(self._vocabulary.owners.get, clause.words)), clause.object)
        is_impersonal = clause.subject is None or "es" in clause.words or "ist" in clause.words
        return clause.object if is_impersonal else None

    def _controller(self, clause: Clause, main: Clause) -> Person | None:
        """The understood subject of an infinitive clause: "Ich träume davon, Ärztin zu werden"."""
        if clause.words[0] not in ("um", "ohne") and self._vocabulary.object_control.among(main.words):
            return main.object
        return self._concerns(main)
