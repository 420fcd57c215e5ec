"""Finds annotated terms in a translation as MuST-SHE's official scorer does, but in raw text too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sayso.results.term import Gender
from sayso.text.tokens import Token, tokenize
from sayso.workflows.study.item import Annotation

Match = dict[Gender, tuple[int, int]]
"""Where each form stands: neither, one or both."""

_TOKENISED = re.compile(r" [.,](?: |$)|&(?:apos|quot|amp|lt|gt|#\d+); | &apos;| @-@ |\w' \w| '\w(?!.*\w')")
_RAW = re.compile(r"[^\W\d](?:[,!?]|\w{3}\.$)|\w&apos;\w")
"""Moses leaves the dot of an abbreviation, but no other mark, on a word."""
_ESCAPED_APOSTROPHE = re.compile(r"&(?:apos|#39|#x27);")


def match(translation: str, annotations: Iterable[Annotation]) -> Iterator[Match]:
    """In order, and the correct form before the wrong one. No word is matched twice."""
    split = _between_spaces if _is_tokenised(translation) else _units
    units = split(translation)
    free = [unit.text for unit in units]
    for annotation in annotations:
        found: Match = {}
        for gender in sorted((Gender.FEMININE, Gender.MASCULINE), key=lambda g: g is not annotation.correct):
            wanted = [unit.text for unit in split(getattr(annotation.forms, gender.value))]
            size = len(wanted)
            if (
                at := next((at for at in range(len(free)) if free[at : at + size] == wanted), None)
            ) is not None:
                free[at : at + size] = [""] * size
                found[gender] = units[at].start, units[at + size - 1].end
        yield found


def _is_tokenised(text: str) -> bool:
    return bool(_TOKENISED.search(text)) and not _RAW.search(text)


def _between_spaces(text: str) -> list[Token]:
    """The scorer's own rule. It reads no escape, so `un&apos;` is neither `un'` nor `un`."""
    return [Token(each[0].lower(), *each.span()) for each in re.finditer(r"\S+", text)]


def _units(text: str) -> list[Token]:
    """Tokens as Moses leaves them: `celle-ci` is one, and `dell'` keeps its apostrophe before a space."""
    units: list[Token] = []
    tokens, quoting = _with_escapes_read(text), False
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


def _with_escapes_read(text: str) -> list[Token]:
    """Raw text from a web service may have `un&#39;esperta`."""
    offsets, done = list[int](), 0
    for escape in _ESCAPED_APOSTROPHE.finditer(text):
        offsets += range(done, escape.start() + 1)
        done = escape.end()
    offsets += range(done, len(text) + 1)
    tokens = tokenize(_ESCAPED_APOSTROPHE.sub("'", text))
    return [Token(each.text, offsets[each.start], offsets[each.end]) for each in tokens]
