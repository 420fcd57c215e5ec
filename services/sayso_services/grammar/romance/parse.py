"""What is known of a sentence before any construction is sought in it."""

from __future__ import annotations

from dataclasses import dataclass

from sayso_services.grammar.analysis.people_words import PeopleWords
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Argument, Clause, Frame, Upos, Word
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.romance.address import RomanceAddressWords
from sayso_services.grammar.romance.clauses import ClauseFinder
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.phrases import PhraseReader
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

LONGEST_COMPLEMENT = 8

_NEVER_IN_A_PHRASE = (Upos.PUNCT, Upos.CCONJ)
_ALONE = ("alone", "lonely", "lonesome", "myself", "yourself", "ourselves", "own", "solo", "single")
_ONLY = ("only", "just", "merely", "simply")


@dataclass(frozen=True)
class Parser:
    """`polite` is a plural person that is also used for one listener."""

    vocabulary: RomanceVocabulary
    verbs: Verbs
    lexicon: Lexicon
    people: PeopleWords
    address: RomanceAddressWords
    inflector: PhraseInflector
    clause_finder: ClauseFinder
    reader: PhraseReader
    guessing_reader: PhraseReader
    polite: Person | None
    drops_subjects: bool


class Parse:
    def __init__(self, parser: Parser, sentence: Sentence) -> None:
        self.sentence, self.parser = sentence, parser
        self.vocabulary, self.verbs, self.reader = parser.vocabulary, parser.verbs, parser.reader
        self.complement = parser.clause_finder.complement
        self.words = parser.vocabulary.read(sentence)
        for word in self.words if parser.vocabulary.if_or_oneself else ():
            if word.form in parser.vocabulary.if_or_oneself and self._is_reflexive(word):
                word.upos = Upos.PRON
        self.clauses = parser.clause_finder.find(self.words)
        """The finite ones."""

    def _is_reflexive(self, word: Word) -> bool:
        """Portuguese "se" is "if", except before a verb that has a subject or a preposition before it."""
        form, before = self.verbs.read(word.next.form) if word.next.is_content else None, word.previous
        follows_verb = before.is_content and (own := self.verbs.read(before.form)) and not own.homonym
        is_third = form is not None and (not form.persons or not THIRD.isdisjoint(form.persons))
        return is_third and before.upos is not Upos.PUNCT and not follows_verb

    def phrase(self, start: Word, argument: Argument, preposition: str | None = None) -> Phrase | None:
        """The phrase at `start`, past any adverbs, that has the number of `argument`."""
        if not argument.is_known:
            return None
        start = start.past_adverbials
        if start.upos in _NEVER_IN_A_PHRASE:
            return None
        if self.is_only(start, expected=True):
            start = start.following
        reader = self.parser.guessing_reader if argument.is_speaker else self.reader
        phrase = reader.phrase(start, argument.person.plural, preposition)
        if argument.person is not self.parser.polite:
            return phrase
        singular, source = reader.phrase(start, False, preposition), self.sentence.source
        if phrase and phrase.reading.gender and not (singular and singular.reading.gender):
            return phrase
        is_several = start.form in self.parser.address.group_readings or (source and source.addresses_several)
        return phrase if phrase and is_several else singular or phrase  # heureux

    def fits(self, phrase: Phrase, frame: Frame) -> bool:
        """Whether a phrase is of the kind that a frame takes."""
        reading, vocabulary = phrase.reading, self.vocabulary
        if frame is Frame.COPULA:
            return True
        if frame is Frame.STATE:
            return not phrase.determiner
        if phrase.first.previous.form in vocabulary.pronouns:  # algo nuevo
            return False
        if frame is Frame.ROLE:
            return reading.noun
        if frame is Frame.JUDGEMENT:
            return not reading.is_guess or not phrase.determiner
        if phrase.determiner or reading.lemma in vocabulary.manners:
            return False
        if frame is Frame.PERFECT:
            return reading.participle
        if self.is_only(phrase.head, expected=frame is Frame.RESULT) or phrase.head.is_quoted:
            return False
        if frame is Frame.RESULT:
            return not reading.is_guess and not vocabulary.opens_object(phrase.after)
        if vocabulary.opens_object(phrase.after) and reading.lemma not in vocabulary.moods:
            return reading.participle
        return reading.adjective or reading.gender is None

    def is_mood(self, phrase: Phrase) -> bool:
        """Whether a phrase is a bare adjective for a person's state."""
        return phrase.reading.lemma in self.vocabulary.moods and self.fits(phrase, Frame.DEPICTIVE)

    def is_personal(self, phrase: Phrase) -> bool:
        """Whether it is one that no thing can be."""
        return self.is_mood(phrase) and phrase.reading.lemma not in self.vocabulary.moods_of_things

    def is_person(self, word: Word) -> bool:
        """Whether a word is a noun for someone, a name that is no place's, or a pronoun like "él"."""
        people, lexicon = self.parser.people, self.parser.lexicon
        if not word.is_content:
            return bool(people.pronoun(word.form, False)) or word.form in people.indefinites
        if word.is_capitalised:
            return word.previous.form not in self.vocabulary.places | self.vocabulary.partitives
        readings = (lexicon.read(word.form, plural) for plural in (False, True))
        is_noun = any(each and each.noun and lexicon.is_listed(each) for each in readings)
        return is_noun or people.gendered_noun(word.form, lexicon.morphology) is not None

    def is_new_group(self, word: Word) -> bool:
        """Whether a word is a noun like "world", with "a"."""
        is_indefinite = self.parser.inflector.is_indefinite
        return word.form in self.vocabulary.collectives and any(
            is_indefinite(w.form) for w in word.backward(2)
        )

    def has_noun_object(self, clause: Clause, end: Word) -> bool:
        """Whether something other than a place or a time is named between a verb and `end`."""
        start, vocabulary = self.complement(clause), self.vocabulary
        if start.id >= end.id:
            return False
        # volví a…
        moves = start.upos is Upos.ADP and self.verbs.has_frame(clause.form.lemma, Frame.DEPICTIVE)
        circumstance = moves or start.form in vocabulary.places or vocabulary.after_time_phrase(start)
        return not circumstance or end.id - start.id > LONGEST_COMPLEMENT

    def source_says_alone(self) -> bool:
        source = self.sentence.source
        return source is not None and source.mentions(_ALONE)

    def is_only(self, word: Word, expected: bool) -> bool:
        """Whether a word is the adverb "only", which Spanish and Italian spell like the masculine "alone".

        `expected` says that an adjective is due here, as it is after a copula.
        """
        vocabulary, after = self.vocabulary, word.following
        if not word.form or word.form != vocabulary.only or word.previous.form in vocabulary.alone_markers:
            return False
        if word.next.ends_clause:
            return False
        if (source := self.sentence.source) and not (self.source_says_alone() and source.mentions(_ONLY)):
            return not self.source_says_alone()
        if after.is_content or vocabulary.opens_object(after) or after.form in vocabulary.purposes:
            return True
        return not (expected or after.form in vocabulary.places or after.ends_clause)
