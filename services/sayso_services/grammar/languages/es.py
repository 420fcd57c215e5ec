"""Spanish."""

from __future__ import annotations

import re

from sayso_services.grammar.romance.grammar import RomanceGrammar

_NEUTRAL_E = re.compile(r"(qu|gu|gü)?e(s?)$")
_OTHER_STYLES = re.compile(r"(?<=[a-zñü])([cg]?)(?:[x@]|o/a|/a)(s?)$")
_BEFORE_E = {"c": "qu", "g": "gu"}
_BEFORE_O = {"qu": "c", "gu": "g", "gü": "gu"}


class Spanish(RomanceGrammar):
    def to_style(self, neutral: str, style: str) -> str:
        """`médique` is `médicx` and `médic@`: only the -e needs its own spelling."""
        if style == "-e":
            return neutral
        return _NEUTRAL_E.sub(lambda end: _BEFORE_O.get(end[1], "") + style[1:] + end[2], neutral)

    def from_style(self, word: str) -> str:
        if not word.endswith(("x", "@", "/a", "xs", "@s", "/as")) or word == "ex":
            return word
        return _OTHER_STYLES.sub(lambda end: _BEFORE_E.get(end[1], "") + "e" + end[2], word)


GRAMMAR = Spanish
