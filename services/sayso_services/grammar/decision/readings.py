"""Chooses among terms that were found by reading the same words in two ways."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sayso.results.term import Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import LONGEST_WORD, token_texts
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.grammar import Grammar


def without_overlaps(
    terms: Iterable[Term], strength: Callable[[Term], tuple[bool, ...]] = lambda _: ()
) -> list[Term]:
    """The strongest terms, in the text's order. Of two that are as strong, the one given first stays."""
    taken, kept = set[int](), []
    for term in sorted(terms, key=strength, reverse=True):
        if taken.isdisjoint(span := range(term.start, term.end)):
            taken.update(span)
            kept.append(term)
    return sorted(kept, key=lambda term: term.start)


def may_end_sentence(grammar: Grammar, text: str, pause: int) -> bool:
    """No sentence ends at "estoy muy", however long the silence."""
    before = token_texts(blank_markup(text[max(pause - LONGEST_WORD, 0) : pause]))
    return bool(before) and before[-1][0].isalnum() and not grammar.expects_more(before[-1])


def reconcile(joined: Sequence[Term], divided: Sequence[Term]) -> list[Term]:
    """A term is certain only if it is so whether a sentence runs on past a silence or ends there."""
    shared = set(joined) & set(divided)
    terms = (
        term if term in shared or term.doubtful else replace(term, doubtful=True, reason=Doubt.PAUSE.value)
        for term in (*joined, *divided)
    )
    return without_overlaps(terms, lambda term: (not term.doubtful,))
