"""What is known of a sentence before any construction is sought in it."""

from __future__ import annotations

from typing import NamedTuple

from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.clauses import Clauses
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase, PhraseReader
from sayso_services.grammar.romance.subjects import Party, Verb
from sayso_services.grammar.romance.verbs import Frame, Verbs

LONGEST_COMPLEMENT = 8

_ALONE = ("alone", "lonely", "lonesome", "myself", "yourself", "ourselves", "own", "solo", "single")
_ONLY = ("only", "just", "merely", "simply")


class Predication(NamedTuple):
    """A phrase that is said of a party."""

    phrase: Phrase
    party: Party
    frame: Frame | None = None
    """What else may be joined to it with "and"; nothing if None."""
    verb: Verb | None = None
    """The verb that says it, if any."""


class Parse:
    """`polite` is a plural person that is also used for one listener."""

    def __init__(
        self, line: Line, clauses: Clauses, reader: PhraseReader, verbs: Verbs, polite: Person | None
    ) -> None:
        self.line, self.words, self.vocabulary = line, line.words, line.vocabulary
        self.clauses, self.reader, self.verbs = clauses, reader, verbs
        self._polite = polite

    def phrase(self, start: int, party: Party, preposition: str | None = None) -> Phrase | None:
        """The phrase at `start`, past any adverbs, that has the number of `party`."""
        if not party.is_known:
            return None
        start = self.line.past[start]
        if self.is_only(start, expected=True):
            start = self.line.past[start + 1]
        phrase = self.reader.phrase(start, party.person.plural, preposition)
        if party.person is self._polite and not (phrase and phrase.reading.gender):
            return self.reader.phrase(start, False, preposition) or phrase
        return phrase

    def fits(self, phrase: Phrase, frame: Frame) -> bool:
        """Whether a phrase is of the kind that a frame takes."""
        reading = phrase.reading
        if frame is Frame.COPULA:
            return True
        if frame is Frame.STATE:
            return not phrase.article
        if self.words[phrase.start - 1] in self.vocabulary.pronouns:  # algo nuevo
            return False
        if frame is Frame.ROLE:
            return reading.noun
        if frame is Frame.JUDGEMENT:
            return not reading.is_guess or not phrase.article
        if phrase.article and frame is Frame.DEPICTIVE:  # llegué la primera
            return reading.lemma in self.vocabulary.ranks and len(phrase.members) == 2
        if phrase.article or reading.lemma in self.vocabulary.manners:
            return False
        if frame is Frame.PERFECT:
            return reading.participle
        if self.is_only(phrase.head, expected=frame is Frame.RESULT):
            return False
        if frame is Frame.RESULT:
            return not reading.is_guess and not self.line.opens_object(phrase.end)
        return reading.adjective or reading.gender is None

    def is_mood(self, phrase: Phrase) -> bool:
        """Whether a phrase is a bare adjective that only a person can be."""
        return phrase.reading.lemma in self.vocabulary.moods and self.fits(phrase, Frame.DEPICTIVE)

    def has_noun_object(self, verb: Verb, end: int) -> bool:
        """Whether something other than a place or a time is named between a verb and `end`."""
        start = self.clauses.after(verb)
        if start >= end:
            return False
        word, frames = self.words[start], self.verbs.frames.get(verb.form.lemma, ())
        moves = word in self.vocabulary.prepositions and (Frame.DEPICTIVE, []) in frames  # volví a mi cuarto
        circumstance = moves or word in self.vocabulary.places or self.line.time_phrase(start)
        return not circumstance or end - start > LONGEST_COMPLEMENT

    def source_says_alone(self) -> bool:
        source = self.line.sentence.source
        return source is not None and source.mentions(_ALONE)

    def is_only(self, index: int, expected: bool) -> bool:
        """Whether a word is the adverb "only", which Spanish and Italian spell like the masculine "alone".

        `expected` says that an adjective is due here, as it is after a copula.
        """
        line, vocabulary = self.line, self.vocabulary
        if self.words[index] != vocabulary.only or self.words[index - 1] in vocabulary.alone_markers:
            return False
        after = line.past[index + 1]
        if line.ends_clause(index + 1):
            return False
        if (source := line.sentence.source) and not (self.source_says_alone() and source.mentions(_ONLY)):
            return not self.source_says_alone()
        if line.is_content(after) or line.opens_object(after) or self.words[after] in vocabulary.purposes:
            return True
        return not (expected or self.words[after] in vocabulary.places or line.ends_clause(after))
