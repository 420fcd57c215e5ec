"""The closed word classes of a Romance language, and the short phrases that are made of them."""

from __future__ import annotations

from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Upos, Word, link_words
from sayso_services.grammar.analysis.vocabulary import BaseVocabulary
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.schema import ByPerson, Words
from sayso_services.grammar.data.wordlists import Expressions, Table

CLAUSE_MARKS = frozenset(';:()—–¿¡"-')

_LONGEST_TIME_PHRASE = 6
_SHORTEST_DERIVED_ADVERB = 8
_HESITATIONS = ("…", ".")


class RomanceVocabulary(BaseVocabulary):
    """The `[words]` table of a data file. The comments in `languages/es.toml` say what each class is."""

    required = ("subjects", "clitics", "stressed", "possessives", "alone")
    addresses: Words
    clitics: ByPerson
    stressed: ByPerson
    particles: Words
    reflexives: Words
    if_or_oneself: Words
    prenominal: Words
    indefinites: Words
    demonstratives: Words
    purposes: Words
    places: Words
    partitives: Words
    correlatives: Expressions
    relatives: Words
    also_nouns: Words
    adverb_endings: Words
    adverbs_before_adjectives: Words
    degrees: Words
    manners: Words
    superlatives: Words
    times: Words
    time_closers: Words
    time_openers: Words
    ago: Expressions
    as_markers: Expressions
    age_markers: Words
    ages: Words
    intensifiers: Words
    alone: str
    only: str
    alone_markers: Words
    moods: Words
    moods_of_things: Words
    collectives: Words
    abilities: Words
    prepositional: Words
    thanks: Words
    greetings: Words
    never_fronted: Words
    fronted_nouns: Words
    capitalised_nationalities: bool

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.determiners |= self.possessives.keys() - self.prenominal
        self.subordinators |= self.relatives
        self.moods |= self.moods_of_things
        self.cluster = self.particles | self.reflexives | self.clitics.keys()
        """What can stand between a subject and its verb."""
        self.tag(Upos.PRON, *(self.cluster | self.stressed.keys()) - self.tags.keys())
        self.tag(Upos.DET, *self.determiners - self.prepositions)
        self.tag(Upos.SCONJ, *self.relatives)
        self.before_noun = (
            self.determiners.intersection(self.possessives.keys() | self.indefinites) - self.cluster
        )
        """Determiners that no verb follows."""
        self.before_verb = self.reflexives.union(
            word for word, person in self.clitics.items() if person.referent and word not in self.stressed
        )
        """Pronouns that only a verb can follow."""
        tables = self.subjects, self.clitics, self.stressed, self.possessives
        self.first_person = frozenset(
            word for table in tables for word in table if table[word] is Person.SPEAKER
        )
        self._in_time_phrase = self.determiners | self.time_openers | self.prenominal
        self._adverb_endings = tuple(self.adverb_endings)
        self._adverbial_openers = self.time_openers.union(
            self.adverbs.by_first_word, self.adverbs_before_adjectives, self.ago.by_first_word
        )

    def read(self, sentence: Sentence) -> list[Word]:
        """The words of a sentence, with its adverbials marked, since most rules must look past them."""
        words = link_words(sentence, self.tags)
        for word in reversed(words):
            form = word.form
            if (
                word.upos is Upos.DET and form in self.time_openers and word.is_respelt
            ):  # "Nuevx" is not nine.
                word.upos, word.is_content = Upos.X, True
            elif form in self._adverbial_openers or word.upos is Upos.NUM:
                if end := self._after_adverbial(word):
                    word.begin_adverbial(end)
            elif len(form) >= _SHORTEST_DERIVED_ADVERB and form.endswith(self._adverb_endings):
                if word.previous.form not in self.determiners or word.next.is_content:  # Not "un mouvement".
                    word.begin_adverbial(word.next)
            elif form in self.also_nouns and word.previous.form in self.determiners:
                word.upos, word.is_content = Upos.X, True
            elif form in _HESITATIONS:
                word.past_adverbials = word.following
        return words

    def _after_adverbial(self, word: Word) -> Word | None:
        if end := word.past(self.adverbs):
            return end
        if start := word.past(self.ago):
            end = self.after_time_phrase(start)
            return end if end and end.upos is not Upos.SCONJ else None  # Not "il y a des jours où".
        if word.form in self.adverbs_before_adjectives:
            return word.next if word.next.is_content else None
        return (
            self.after_time_phrase(word) if word.form in self.time_openers or word.upos is Upos.NUM else None
        )

    def after_time_phrase(self, start: Word) -> Word | None:
        """The word after a phrase like "toute la nuit" or "la semana"; None if none starts here."""
        for word in start.onward(_LONGEST_TIME_PHRASE):
            if word.form in self.times:
                return word.next.next if word.next.form in self.time_closers else word.next
            is_amount = start.upos is Upos.ADP and (  # durante más de quince años
                word.upos is Upos.ADV or word.form in self.partitives or word.next.form in self.times
            )
            if not (word.form.isdigit() or word.form in self._in_time_phrase or is_amount):
                break
        return None

    def opens_object(self, word: Word) -> bool:
        """Whether a noun phrase starts here that has no preposition, and tells no time."""
        if word.upos is not Upos.DET and word.upos is not Upos.NUM:
            return False
        is_adverb = word.next.form in self.superlatives and not word.following.is_content  # le plus
        return not is_adverb and not self.after_time_phrase(word)

    def is_fixed(self, word: Word) -> bool:
        """Whether what looks like an adjective opens an idiom, or is a preposition: "bajo la lluvia"."""
        if word.previous.upos is Upos.CCONJ and word.form in self.moods:  # sano y salvo
            return False
        return bool(word.past(self.idioms)) or (
            word.form in self.prepositional and self.opens_object(word.next)
        )

    def follows_noun(self, word: Word) -> bool:
        """Whether a determiner and its noun stand just before a word, as before a relative clause."""
        return word.previous.is_content and any(
            each.form in self.determiners for each in word.previous.backward(2)
        )

    def joins(self, word: Word) -> bool:
        """Whether a word is a comma or a coordinating conjunction."""
        return word.upos is Upos.CCONJ or word.form == ","

    def opens_clause(self, word: Word) -> bool:
        """Whether a word is a subordinating conjunction, or punctuation that is stronger than a comma."""
        return word.upos is Upos.SCONJ or (word.form in CLAUSE_MARKS and not word.is_hyphen)
