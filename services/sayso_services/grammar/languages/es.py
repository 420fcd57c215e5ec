"""Spanish."""

from __future__ import annotations

from sayso_services.grammar.romance import styles
from sayso_services.grammar.romance.grammar import RomanceGrammar


class Spanish(RomanceGrammar):
    def to_style(self, neutral: str, style: str) -> str:
        return styles.from_e(neutral, style)

    def from_style(self, word: str) -> str:
        return styles.to_e(word)


GRAMMAR = Spanish
