"""What the dictionaries say of a word, whatever its sentence."""

from __future__ import annotations

from enum import IntEnum


class WordKind(IntEnum):
    """The tagger reads each word's kind, so the numbers belong to its weights."""

    OTHER = 0
    AGREEING = 1
    """An adjective, a participle or a verb with a form for each gender."""
    PAIRED = 2
    """A noun for a person with a form for each gender: profesora, profesor."""
    COMMON = 3
    """It describes a person, and is the same for everyone: artista."""
    FIXED = 4
    """A noun with a gender of its own: víctima, mujer."""

    @property
    def varies(self) -> bool:
        return self in (WordKind.AGREEING, WordKind.PAIRED)
