"""Finds annotated terms in a translation as MuST-SHE's official scorer does, but in raw text too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sayso.results.term import Gender
from sayso.text.tokens import Token, tokenize
from sayso.workflows.study.item import Annotation

Match = dict[Gender, tuple[int, int]]
"""Where each form stands: neither, one or both."""


def match(translation: str, annotations: Iterable[Annotation]) -> Iterator[Match]:
    """In order, and the correct form before the wrong one. No word is matched twice."""
    units = _units(translation)
    free = [unit.text for unit in units]
    for annotation in annotations:
        found: Match = {}
        for gender in sorted((Gender.FEMININE, Gender.MASCULINE), key=lambda g: g is not annotation.correct):
            wanted = [unit.text for unit in _units(getattr(annotation.forms, gender.value))]
            size = len(wanted)
            if (
                at := next((at for at in range(len(free)) if free[at : at + size] == wanted), None)
            ) is not None:
                free[at : at + size] = [""] * size
                found[gender] = units[at].start, units[at + size - 1].end
        yield found


def _units(text: str) -> list[Token]:
    """Tokens as Moses leaves them: `celle-ci` is one, and `dell'` keeps its apostrophe before a space."""
    units: list[Token] = []
    tokens, quoting = tokenize(text), False
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        last = units[-1] if units and units[-1].end == token.start and units[-1].is_word else None
        opens = following is not None and following.start == token.end and following.is_word
        hyphenated = (token.text == "-" and opens) or (last and last.text.endswith("-"))
        if last and (hyphenated or (token.text == "'" and not quoting)):
            units[-1] = Token(last.text + token.text, last.start, token.end)
            continue
        if token.text == "'":
            quoting = opens
        units.append(token)
    return units
