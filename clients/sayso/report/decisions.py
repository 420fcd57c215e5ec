"""What `check --explain` says of each word that can vary."""

from __future__ import annotations

from sayso.results.check import Check
from sayso.results.term import LeftWord, Referent, Term

_NAMES = {Referent.SPEAKER: "“I”", Referent.YOU: "“you”", Referent.WE: "“we”"}


def explain_words(check: Check) -> list[str]:
    """A line for each term and each word that was left, in the text's order."""
    words: list[Term | LeftWord] = [*check.terms, *(check.left_words or ())]
    return [
        f"{word.text}{_forms(word)}: {_term(check, word) if isinstance(word, Term) else _left(word)}"
        for word in sorted(words, key=lambda word: word.start)
    ]


def _forms(word: Term | LeftWord) -> str:
    return f" ({word.feminine} / {word.masculine})" if word.feminine != word.masculine else ""


def _whom(word: Term | LeftWord) -> str:
    name = word.person if isinstance(word, Term) and word.person else word.referent and _NAMES[word.referent]
    return f"{name}" if word.confidence is None else f"{name} {word.confidence:.0%}"


def _term(check: Check, term: Term) -> str:
    finders = [f"the rule “{term.rule}”"] * bool(term.rule) + ["the tagger"] * (term.confidence is not None)
    if term.doubtful:
        outcome = f"in doubt, {_whom(term)}"
    elif check.would_change(term):
        outcome = f"changed, {_whom(term)}"
    else:
        outcome = f"{'right' if check.declared_for(term) else 'undeclared'}, {_whom(term)}"
    return f"{outcome}, by {' and '.join(finders)}. {term.reason or ''}".rstrip()


def _left(word: LeftWord) -> str:
    if word.confidence is None:
        return f"left. {word.reason}"
    return f"left, {_whom(word) if round(word.confidence, 2) else '0%'}. {word.reason}"
