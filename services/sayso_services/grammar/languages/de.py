"""German: only nouns for people, with their articles, adjectives and relative pronouns, mark a gender."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence

from sayso_services.grammar.analysis.agreement import Agreement, Run
from sayso_services.grammar.analysis.attachment import attach
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Mention, Upos
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.german.clauses import ClauseFinder, GermanClause
from sayso_services.grammar.german.constructions import Constructions
from sayso_services.grammar.german.declension import Case, Declension
from sayso_services.grammar.german.lexicon import GermanLexicon
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.plurals import Plurals
from sayso_services.grammar.german.tagged import TaggedWords
from sayso_services.grammar.german.third_persons import ThirdPersons
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs
from sayso_services.grammar.lexicon_grammar import LexiconGrammar

_OTHER_SIGNS = re.compile(r"(?<=\w)[:_/·](?=\w)")


class German(LexiconGrammar):
    lexicon_type = GermanLexicon

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.declension = Declension(data["declension"], self.lexicon)
        self.plurals = Plurals(self.declension)
        self.verbs = Verbs(data["verbs"], self.dictionary)
        self.vocabulary = GermanVocabulary(data["words"], self.verbs)

    def kind_of(self, word: str) -> WordKind:
        declension = self.declension
        if word in self.lexicon.fixed.listed or word in self.people.genders:
            return WordKind.FIXED
        nouns = (declension.noun(word, case, endings) for case, endings in declension.bare_endings.items())
        if any(noun and noun.known for noun in nouns) or self.plurals.forms(word):
            return WordKind.PAIRED
        declines = any(declension.adjective(word, endings) for endings in declension.bare_endings.values())
        return WordKind.AGREEING if declines else WordKind.OTHER

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        if not self.may_mark_gender(sentence.words):
            return
        reader, clauses = self._parse(sentence)
        taken = set[int]()
        for predication in Constructions(self.vocabulary, self.verbs, reader).find(clauses):
            phrase = predication.phrase
            span = range(phrase.first.id, phrase.after.id)
            if not taken.isdisjoint(span) or not phrase.reading.known:
                continue
            taken.update(span)
            if not (agreement := attach(predication, phrase.parts, self.lexicon)):
                continue
            yield agreement
            if (relative := reader.relative(phrase)) and relative.head.id not in taken:
                taken.add(relative.head.id)
                yield agreement._replace(parts=relative.parts, head=relative.head.id)

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterator[Agreement]:
        reader, words = self._reader(sentence), self.vocabulary.read(sentence)
        for referent, indexes in runs:
            yield from TaggedWords(self.lexicon, self.plurals, reader, sentence, referent).agreements(
                [words[at] for at in indexes]
            )

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        return not self.vocabulary.personal.isdisjoint(words)

    def may_vary(self, word: str) -> bool:
        declension, plurals = self.declension, self.plurals
        return (
            word != self.from_style(word)
            or "*" in word
            or any(
                declension.determiner(word, case)
                or declension.adjective(word, endings)
                or declension.noun(word, case, endings)
                or plurals.forms(word, case is Case.DATIVE)
                for case, endings in declension.bare_endings.items()
            )
        )

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        reader, clauses = self._parse(sentence)
        third = ThirdPersons(
            self.vocabulary, self.verbs, self.people, self.lexicon, reader, self.plurals, names
        )
        return [mention for clause in clauses for mention in third.read(clause)]

    def _parse(self, sentence: Sentence) -> tuple[PhraseReader, list[GermanClause]]:
        reader = self._reader(sentence)
        return reader, ClauseFinder(self.vocabulary, self.verbs, reader).find(self.vocabulary.read(sentence))

    def _reader(self, sentence: Sentence) -> PhraseReader:
        return PhraseReader(sentence, self.declension, self.vocabulary, self.verbs, self.people)

    def is_first_person(self, word: str) -> bool:
        return word in self.vocabulary.first_person

    def expects_more(self, word: str) -> bool:
        return (
            self.vocabulary.tags.get(word) in (Upos.ADP, Upos.AUX, Upos.DET, Upos.CCONJ, Upos.SCONJ)
            or word == "ich"
        )

    def lemmas(self, word: str) -> list[str]:
        noun = self.declension.noun(word, Case.ACCUSATIVE, self.declension.bare_endings[Case.ACCUSATIVE])
        lemmas = (*super().lemmas(word), noun and noun.lemma, self.dictionary.lemma(word.capitalize()))
        return [lemma.lower() for lemma in lemmas if lemma]

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        determiner = self.declension.determiner(feminine, Case.NOMINATIVE)
        endings = self.declension.bare_endings[Case.NOMINATIVE]
        for forms in (determiner and determiner.forms, self.declension.adjective(feminine, endings, True)):
            if forms and forms.masculine == masculine:
                return forms.neutral
        return super().neutral_of(feminine, masculine)

    def to_style(self, neutral: str, style: str) -> str:
        return neutral.replace("*", style[0])

    def from_style(self, word: str) -> str:
        return word if word.isalpha() else _OTHER_SIGNS.sub("*", word)


GRAMMAR = German
