"""Spells a word in plain Latin letters, so that it can be compared with an English one."""

from __future__ import annotations

import unicodedata

_RUSSIAN = "a b v g d e zh z i i k l m n o p r s t u f h c ch sh sh - i - e u a"
_LETTERS = {ord("а") + place: each.strip("-") for place, each in enumerate(_RUSSIAN.split())} | {
    ord("ł"): "l"
}


def romanise(word: str) -> str:
    """For a word in lower case."""
    return unicodedata.normalize("NFD", word).translate(_LETTERS).encode("ascii", "ignore").decode()
