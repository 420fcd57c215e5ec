"""Finds terms in a text that has codes, placeholders or words in two genders, by reading it without them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso.results.finding import Person
from sayso.results.term import Gender, Term
from sayso.text.tokens import LONGEST_WORD, words
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.decision.readings import without_overlaps
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.reading.both_forms import FirstForms, find_doubles
from sayso_services.grammar.reading.plain_text import STAND_IN, PlainText, without_codes

Found = tuple[list[Term], list[Person]]
Find = Callable[[str, Sequence[int]], Found]
"""From a text and its pauses."""

_NOTHING = "\u2060"
"""In place of a placeholder, to see what it hides. It is markup, and so the rules read past it."""


def through_codes(find: Find, plain: PlainText, pauses: Sequence[int], grammar: Grammar | None) -> Found:
    """A placeholder may stand for a subject or a noun, so what only reading past it finds is a doubt."""

    def read(view: PlainText) -> Found:
        return find(view.text, [view.offset(each) for each in pauses])

    terms, people = read(plain)
    terms = list(map(plain.restore, terms))
    has_placeholders = any(edit.text == STAND_IN for edit in plain.edits)
    if not (grammar and has_placeholders and (joined := without_codes(plain.written, _NOTHING))):
        return terms, people

    def follows_speakers_verb(term: Term) -> bool:
        """As in "estoy %s cansado"."""
        before = joined.text[max(term.start - LONGEST_WORD, 0) : term.start].rstrip()
        return before.endswith(_NOTHING) and any(map(grammar.is_first_person, words(before)[-1:]))

    hidden = [
        term
        if follows_speakers_verb(term) and _NOTHING not in term.text
        else replace(term, doubtful=True, reason=Doubt.PLACEHOLDER.value)
        for term in read(joined)[0]
        if not term.doubtful and not term.person
    ]
    return without_overlaps([*terms, *map(joined.restore, hidden)], lambda term: (not term.doubtful,)), people


def through_doubles(find: Find, speaker: Gender | None, text: str, pauses: Sequence[int]) -> Found:
    """What only looks like two forms, as "y/o" does, is in no term, and is read again as it stands."""
    doubles = find_doubles(text)
    for is_last in (False, True) if doubles else ():
        first = FirstForms(text, doubles)
        terms, people = find(first.text, [first.offset(each) for each in pauses])
        used = sorted({each for term in terms for word in term.words for each in first.doubles_in(word)})
        if is_last or used == doubles:
            return [
                first.widen(term, speaker if term.marks_speaker else term.declared) for term in terms
            ], people
        if not (doubles := used):
            break
    return find(text, pauses)
