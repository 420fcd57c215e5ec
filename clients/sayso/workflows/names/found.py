"""The names in one sentence pair."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FoundName:
    """A title-copy. All but its text need a parse, and are None without one."""

    text: str
    entity: str | None
    """spaCy's label for it in the English, such as "PERSON", if it has one."""
    feminine: tuple[str, ...] | None
    masculine: tuple[str, ...] | None
    """The gendered words near it. They need not refer to it."""


@dataclass(frozen=True, slots=True)
class PairNames:
    wrong_language: bool
    pronoun: bool
    names: tuple[FoundName, ...]
