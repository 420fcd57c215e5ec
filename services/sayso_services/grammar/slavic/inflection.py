"""Gives the words that agree with a person their forms in each gender."""

from __future__ import annotations

from collections.abc import Callable

from sayso.results.term import Gender
from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.syntax import Word
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.slavic.cells import (
    CASES,
    FEMININE,
    MASCULINE,
    OF_PERSON,
    PLURAL,
    SINGULAR,
    Cells,
    in_any_gender,
    narrow,
)
from sayso_services.grammar.slavic.clauses import Verb
from sayso_services.grammar.slavic.dictionary import Analysis
from sayso_services.grammar.slavic.nouns import Use
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase

BOTH_FORMS = "/"
Respell = Callable[[str, Word], str]


class Inflector:
    """`has_neuter` says whether the neuter serves as a person's neutral. Otherwise that is both forms."""

    def __init__(self, parse: Parse, respell: Respell, has_neuter: bool) -> None:
        self._parse, self._respell, self._has_neuter = parse, respell, has_neuter

    def verb(self, verb: Verb) -> tuple[Part, ...]:
        cells = narrow(verb.analysis.cells, SINGULAR)
        return self._parts([self._agreeing(verb.word, verb.analysis, cells, self._has_neuter)])

    def phrase(self, phrase: Phrase, cells: Cells, titles: bool = False) -> tuple[Part, ...]:
        """Empty if it is right for anyone. With `titles`, a title that has a feminine takes it."""
        parse = self._parse
        cells = narrow(narrow(cells, *CASES.values()), SINGULAR, PLURAL)
        if phrase.is_pronoun:
            return self._pronoun(phrase.head, cells)
        noun, parts = parse.person_noun(phrase), []
        is_paired = noun is not None and noun.feminine is not None and (noun.use is Use.PAIRED or titles)
        is_common = phrase.is_name or (noun is not None and noun.use is Use.COMMON)
        is_title = bool(cells & MASCULINE) and parse.lemma(phrase) in parse.nouns.without_feminine.listed
        if is_title or (phrase.noun and not (is_paired or is_common)):
            return ()
        for word in phrase.words:
            if word is not phrase.noun:
                analysis = parse.analysis(word, Phrase([word], cells))
                parts.append(
                    analysis and self._agreeing(word, analysis, cells, self._has_neuter and not phrase.noun)
                )
            elif noun and is_paired:
                parts.append(self._forms(word, cells, noun.feminine, noun.masculine, None))
        return self._parts(parts)

    def _parts(self, parts: list[Part | None]) -> tuple[Part, ...]:
        """Nothing, unless every word has all its forms."""
        found = tuple(filter(None, parts))
        return found if len(found) == len(parts) and any(part.forms.varies for part in found) else ()

    def _agreeing(self, word: Word, analysis: Analysis, cells: Cells, has_neuter: bool) -> Part | None:
        return self._forms(word, cells, analysis, analysis, analysis if has_neuter else None)

    def _forms(self, word: Word, cells: Cells, *analyses: Analysis | None) -> Part | None:
        """One analysis for each gender. The written form is kept for the genders that it has."""
        slot, forms = in_any_gender(cells), []
        is_both = _has_both(word.form)
        entry = self._parse.dictionary.entry(word.form)
        for gender, analysis in zip(GENDERS, analyses, strict=True):
            wanted = slot & OF_PERSON[gender]
            is_written = analysis and any(
                each.cells & wanted and each.paradigm == analysis.paradigm and each.kind is analysis.kind
                for each in entry.analyses
            )
            if is_written and not is_both:
                forms.append(word.form)
            elif analysis and (form := self._parse.dictionary.inflect(word.form, analysis, wanted)):
                forms.append(self._respell(form, word))
            elif gender is not Gender.NEUTRAL:
                return None
        found = _with_neutral(forms, word.form)
        return Part.at(word.id, found) if word.form in found else None

    def _pronoun(self, word: Word, cells: Cells) -> tuple[Part, ...]:
        for case, feminine, masculine in self._parse.vocabulary.he_and_she:
            if case & cells and word.form == (feminine if cells & FEMININE else masculine):
                spelt = [
                    each if each == word.form else self._respell(each, word) for each in (feminine, masculine)
                ]
                return (Part.at(word.id, _with_neutral(spelt, word.form)),)
        return ()


def _has_both(word: str) -> bool:
    return BOTH_FORMS in word or "(" in word


def _with_neutral(forms: list[str], written: str) -> Forms:
    feminine, masculine, *neuter = forms
    if _has_both(written):
        return Forms(feminine, masculine, written)
    both = feminine if feminine == masculine else f"{feminine}{BOTH_FORMS}{masculine}"
    return Forms(feminine, masculine, neuter[0] if neuter else both)
