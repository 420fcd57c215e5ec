"""The neutral styles that Spanish and Portuguese share: -e, -x and -@."""

from __future__ import annotations

import re

_NEUTRAL_E = re.compile(r"(qu|gu|gü)?e(s?)$")
_OTHER_STYLES = re.compile(r"(?<=[a-zñüçã])([cg]?)(?:[x@]|o/a|/a)(s?)$")
_BEFORE_E = {"c": "qu", "g": "gu"}
_BEFORE_O = {"qu": "c", "gu": "g", "gü": "gu"}


def from_e(neutral: str, style: str) -> str:
    """`médique` is `médicx` and `médic@`: only the -e needs its own spelling."""
    if style == "-e":
        return neutral
    return _NEUTRAL_E.sub(lambda end: _BEFORE_O.get(end[1], "") + style[1:] + end[2], neutral)


def to_e(word: str) -> str:
    if not word.endswith(("x", "@", "/a", "xs", "@s", "/as")) or word == "ex":
        return word
    return _OTHER_STYLES.sub(lambda end: _BEFORE_E.get(end[1], "") + "e" + end[2], word)
