"""Title-copy: a name is a run of capitalised words that stands in both a source and its translation."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

_SUFFIX = re.compile(r"(?<=\w\w)(?:'(?:s|d|ll|ve|re|S)|-[a-z]+)$")
"""What English adds to a name, and a translation leaves out: Tom's, Obama-era."""
_LONGEST_ABBREVIATION = 2
_BINARY_PRONOUN = re.compile(r"\b(?:he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)


class Copy(NamedTuple):
    text: str
    source_start: int
    start: int
    """In the translation."""


@cache
def _capitalised_word() -> re.Pattern[str]:
    """Slow to compile, and a check imports this module without needing it."""
    capitals = "".join(filter(str.istitle, map(chr, range(0x10000))))
    return re.compile(rf"[{capitals}](?<![^\W_].)[^\W\d_]*(?:['_.-][^\W\d_]+)*(?![^\W_])")


def title_copies(source: str, translation: str) -> list[Copy]:
    """Each name once, in the source's order. Both texts have composed accents."""
    english, translation = source.replace("’", "'"), translation.replace("’", "'")
    places: dict[str, int] = {}

    def place(text: str) -> int:
        if text not in places:
            places[text] = _find(text, translation)
        return places[text]

    spans: list[tuple[int, int]] = []
    for match in _capitalised_word().finditer(english):
        word, start = match[0], match.start()
        if not word.isalpha() and place(word) < 0:
            word = _SUFFIX.sub("", word)
        if word not in translation or place(word) < 0:
            continue
        end = start + len(word)
        if spans and _continues(english, spans[-1][1], start) and place(english[spans[-1][0] : end]) >= 0:
            start = spans.pop()[0]
        spans.append((start, end))
    firsts = {english[start:end]: (start, end) for start, end in reversed(spans)}
    return [
        Copy(text, start, places[text]) for text, (start, _) in sorted(firsts.items(), key=lambda x: x[1])
    ]


def has_binary_pronoun(source: str) -> bool:
    return bool(_BINARY_PRONOUN.search(source))


def _continues(text: str, end: int, start: int) -> bool:
    """Whether only a space lies between two words, or the full stop of an initial: J. K. Rowling."""
    gap, before = text[end:start], text[max(end - _LONGEST_ABBREVIATION - 1, 0) : end]
    return gap == " " or (gap == ". " and (not before.isalpha() or end <= _LONGEST_ABBREVIATION))


def _find(word: str, text: str) -> int:
    """Where `word` first stands with no letter or digit beside it, or -1. It does in "d'Obama"."""
    at = text.find(word)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(word) : at + len(word) + 1].isalnum()):
        at = text.find(word, at + 1)
    return at
