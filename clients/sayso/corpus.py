"""Corpora, and how often each form of a word stands in one."""

from __future__ import annotations

from dataclasses import dataclass

BUILT_IN_CORPUS = "wordfreq"
"""Lists of general language. They are not any model's training data."""


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    language: str
    line_count: int | None
    """Of lines that hold a word. None for the built-in corpus, and for an index that can't be read."""
    word_count: int | None


@dataclass(frozen=True, slots=True)
class Prevalence:
    corpus: str
    feminine_count: int | None
    """None for the built-in corpus, which has frequencies but no counts."""
    masculine_count: int | None
    masculine_share: float | None
    """None if neither form was seen."""

    @staticmethod
    def share(feminine: float, masculine: float) -> float | None:
        return masculine / (feminine + masculine) if feminine or masculine else None
