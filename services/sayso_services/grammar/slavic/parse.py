"""What is known of a Polish or Russian sentence before its subjects are sought."""

from __future__ import annotations

from dataclasses import dataclass

from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Upos, Word, link_words
from sayso_services.grammar.english.vocabulary import ENGLISH
from sayso_services.grammar.slavic.cells import (
    ACC,
    ANIMATE,
    DAT,
    GEN,
    INS,
    LOC,
    NOM,
    PLURAL,
    SINGULAR,
    VOC,
    Cells,
    narrow,
)
from sayso_services.grammar.slavic.clauses import ClauseFinder, SlavicClause
from sayso_services.grammar.slavic.dictionary import SlavicDictionary
from sayso_services.grammar.slavic.nouns import PersonNoun, PersonNouns
from sayso_services.grammar.slavic.phrases import Phrase, PhraseReader
from sayso_services.grammar.slavic.vocabulary import SlavicVerbs, SlavicVocabulary


@dataclass(frozen=True)
class Parser:
    vocabulary: SlavicVocabulary
    verbs: SlavicVerbs
    nouns: PersonNouns
    dictionary: SlavicDictionary


class Parse:
    def __init__(self, parser: Parser, sentence: Sentence) -> None:
        self.sentence, self.vocabulary, self.verbs = sentence, parser.vocabulary, parser.verbs
        self.nouns, self.dictionary = parser.nouns, parser.dictionary
        self.words = link_words(sentence, self.vocabulary.tags)
        for word in reversed(self.words):
            if word.form in self.vocabulary.adverbs.by_first_word and (
                end := word.past(self.vocabulary.adverbs)
            ):
                word.begin_adverbial(end)
            elif word.form == self.vocabulary.too and self._is_bare_adjective(word.next):
                word.begin_adverbial(word.next)
        reader = PhraseReader(self.vocabulary, self.dictionary)
        self.lemma, self.analysis = reader.lemma, reader.analysis
        self.phrases = reader.read(self.words)
        self.clauses = ClauseFinder(self.vocabulary, self.verbs, self.dictionary).find(
            self.words, self.phrases
        )
        self.phrases = [phrase for clause in self.clauses for phrase in clause.phrases]
        self.places = {phrase: place for place, phrase in enumerate(self.phrases)}
        self.relatives: dict[Phrase, Phrase] = {}
        """Each relative pronoun's noun."""

    def _is_bare_adjective(self, word: Word) -> bool:
        cells = self.dictionary.entry(word.form).adjective if word.is_content else 0
        after = self.dictionary.entry(word.next.form) if word.next.is_content else None
        return bool(cells & NOM) and not (after and (after.noun | after.adjective) & cells)

    def person_noun(self, phrase: Phrase) -> PersonNoun | None:
        is_noun = phrase.noun and not phrase.is_name and not phrase.is_pronoun
        analysis = self.analysis(phrase.head, phrase) if is_noun else None
        if analysis and "/" in phrase.head.form:  # студентка/студент
            analysis = self.dictionary.entry(phrase.head.form.partition("/")[0]).nouns[0]
        return self.nouns.read(analysis, self._is_open(analysis.lemma)) if analysis else None

    def _is_open(self, lemma: str) -> bool:
        """Whether "брат" translates "sibling", and no "brother" of the same sentence."""
        neutral, source = self.nouns.chosen_for.get(lemma), self.sentence.likeliest_source
        if not (neutral and source):
            return False
        return source.mentions(neutral.split()) and not source.mentions(ENGLISH.gendered_in_any_number)

    def is_substantive(self, phrase: Phrase) -> bool:
        """Whether an adjective phrase can name a person by itself: chory, учёный."""
        nouns = self.dictionary.entry(phrase.head.form).nouns
        return not phrase.noun and any(
            each.cells & phrase.cells & ANIMATE and each.is_animate and not each.is_name for each in nouns
        )

    def may_describe(self, phrase: Phrase) -> bool:
        """Whether it is of a kind that can be a predicate."""
        if phrase.noun:
            return not phrase.is_pronoun and not phrase.is_name and not phrase.argument.person.referent
        lemma = self.lemma(phrase)
        return lemma != self.vocabulary.relative and lemma not in self.vocabulary.never_predicates

    def following(self, phrase: Phrase) -> Phrase | None:
        place = self.places[phrase] + 1
        return self.phrases[place] if place < len(self.phrases) else None

    def is_object(self, phrase: Phrase) -> bool:
        return not phrase.preposition and bool(phrase.cells & ACC) and not phrase.cells & NOM

    def beside(self, phrase: Phrase, step: int) -> Phrase | None:
        """The phrase just before or just after another, with no word between them."""
        place = self.places[phrase] + step
        other = self.phrases[place] if 0 <= place < len(self.phrases) else None
        first, second = (phrase, other) if step > 0 else (other, phrase)
        return other if first and second and first.words[-1].next is second.words[0] else None

    def likeliest(self, phrase: Phrase, clause: SlavicClause) -> Cells:
        """A phrase's cells in one case and one number, by its place in its clause."""
        before, verbs = self.beside(phrase, -1), self.verbs
        if phrase.preposition:
            cases = self.vocabulary.governed[phrase.preposition]
        elif phrase.words[0].previous.upos is Upos.NUM or (
            before and before.noun and not before.is_pronoun and not clause.has(verbs.dative)
        ):
            cases = [GEN]
        else:
            is_denied = not self.vocabulary.zero_copula and any(
                self.is_negation(word) for word in clause.words
            )
            cases = [DAT] if clause.has(verbs.dative) else []
            cases += [GEN] if is_denied or clause.has(verbs.genitive) else []
            cases += [] if clause.verbs or clause.infinitives else [NOM]
        cells = narrow(phrase.cells, *cases, ACC, DAT, INS, GEN, NOM, LOC, VOC)
        return narrow(narrow(cells, NOM, GEN, DAT, ACC, INS, LOC), SINGULAR, PLURAL)

    def is_negation(self, word: Word) -> bool:
        return word.form == self.vocabulary.negation
