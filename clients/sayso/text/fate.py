"""What became of a term when its recording was changed and translated again."""

from __future__ import annotations

from sayso.results.explanation import Fate
from sayso.text.tokens import words


def fate_of(original: str, decoded: str, written: str, foil: str) -> Fate:
    """If the original already has the other form, it must appear once more to count as a flip."""
    if _count(foil, decoded) > _count(foil, original):
        return Fate.FLIPPED
    return Fate.KEPT if _count(written, decoded) else Fate.LOST


def _count(form: str, text: str) -> int:
    phrase, tokens = words(form), words(text)
    return sum(tokens[at : at + len(phrase)] == phrase for at in range(len(tokens)))
