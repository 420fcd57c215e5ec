"""Gives forms to words that the tagger found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sayso.results.term import Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.syntax import Word
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.slavic.cells import (
    ACC,
    ANIMATE,
    CASES,
    INS,
    NOM,
    PLURAL,
    SINGULAR,
    VOC,
    Cells,
    narrow,
)
from sayso_services.grammar.slavic.clauses import SlavicClause, Verb
from sayso_services.grammar.slavic.dictionary import Kind
from sayso_services.grammar.slavic.inflection import Inflector
from sayso_services.grammar.slavic.nouns import Use
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase


class TaggedWords:
    def __init__(self, parse: Parse, inflector: Inflector, referent: Referent) -> None:
        self._parse, self._inflector, self._referent = parse, inflector, referent

    def agreements(self, words: Iterable[tuple[Word, SlavicClause]]) -> Iterator[Agreement]:
        done = 0
        for word, clause in words:
            if word.id >= done and (found := self._agreement(word, clause)):
                done = found.span.stop
                yield found

    def _agreement(self, word: Word, clause: SlavicClause) -> Agreement | None:
        vocabulary, entry = self._parse.vocabulary, self._parse.dictionary.entry(word.form)
        for row in (row.split() for row in vocabulary.both if word.form in row.split()):
            return Agreement((Part.at(word.id, Forms(*row)),), word.id, self._referent, plural=True)
        phrase = next((each for each in clause.phrases if word in each.words), None)
        if phrase and not phrase.is_pronoun and (found := self._of_phrase(phrase, clause)):
            return found
        verbs = (each for each in entry.analyses if each.kind in (Kind.PAST, Kind.SHORT))
        if (verb := next(verbs, None)) and (parts := self._inflector.verb(Verb(word, verb))):
            return self._checked(parts, word, verb.cells)
        if entry.adjective and (not phrase or phrase.head is word):
            return self._of_phrase(Phrase([word], entry.adjective), clause)
        is_known = any(each.is_known for each in entry.analyses) and not (
            entry.adjective or entry.noun & ANIMATE
        )
        is_common = is_known or (phrase is not None and self._parse.person_noun(phrase) is not None)
        return (
            None
            if is_common or not word.is_content
            else Agreement.without_forms(
                word.id, word.form, self._referent, bool(entry.noun) and not entry.noun & SINGULAR
            )
        )

    def _of_phrase(self, phrase: Phrase, clause: SlavicClause) -> Agreement | None:
        cells = narrow(narrow(phrase.cells, ANIMATE), SINGULAR if self._referent is Referent.SPEAKER else 0)
        if phrase.preposition in self._parse.vocabulary.judged_as:  # ma mnie za leniwą
            cells = narrow(cells, ACC)
        elif phrase.preposition:
            cells = narrow(cells, self._parse.likeliest(phrase, clause))
        else:
            cells = narrow(cells, NOM | VOC, INS if clause.has(self._parse.verbs.linking) else 0)
        if self._referent is Referent.YOU and not clause.verbs and not clause.objects[1:]:
            cells = narrow(cells, VOC)
        phrase.cells = cells
        slots = [cells & case & number for case in CASES.values() for number in (SINGULAR, PLURAL)]
        titles = self._parse.lemma(phrase) not in self._parse.nouns.titles.listed
        readings = {
            slot: parts for slot in slots if slot and (parts := self._inflector.phrase(phrase, slot, titles))
        }
        if not readings:
            return self._without_forms(phrase)
        slot = next((each for each in readings if each & ACC), next(iter(readings)))
        found = self._checked(readings[slot], phrase.head, slot)
        return found.doubted(Doubt.CASE if len(set(readings.values())) > 1 else None)

    def _checked(self, parts: tuple[Part, ...], head: Word, cells: Cells) -> Agreement:
        entry, words = self._parse.dictionary.entry, head.sentence.words
        found = Agreement(parts, head.id, self._referent, plural=not cells & SINGULAR)
        best = [each for part in parts for each in entry(words[part.first]).analyses[:1]]
        if any(each.lemma in self._parse.vocabulary.reworded for each in best):
            return found.doubted(Doubt.REWORDED)
        return found if all(each.is_known for each in best) else found.doubted(Doubt.UNKNOWN_WORD)

    def _without_forms(self, phrase: Phrase) -> Agreement | None:
        """A noun for a person whose other gender the dictionary lacks. Other words are right for anyone."""
        noun, head = self._parse.person_noun(phrase), phrase.head
        if not noun or noun.use is not Use.TITLE:
            return None
        found = Agreement.without_forms(head.id, head.form, self._referent, not phrase.cells & SINGULAR)
        return found._replace(parts=self._inflector.phrase(phrase, phrase.cells, True) or found.parts)
