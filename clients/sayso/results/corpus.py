"""Corpora, and how often each form of a word occurs in one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

BUILT_IN_CORPUS = "wordfreq"
"""Lists of general language. They are not any model's training data."""
MAX_EXAMPLES = 1_000


class CorpusLine(NamedTuple):
    text: str
    source: str | None = None
    """The English, if the corpus has it."""


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    language: str
    line_count: int | None
    """Of lines that hold a word. None for the built-in corpus, and for an index that can't be read."""
    word_count: int | None
    has_speaker_terms: bool = False
    """Whether it was added with its English side, so that counts can be narrowed to the speaker."""


@dataclass(frozen=True, slots=True)
class Prevalence:
    corpus: str
    feminine_count: int | None
    """None for the built-in corpus, which has frequencies but no counts."""
    masculine_count: int | None
    masculine_share: float | None
    """None if neither form was seen."""
    speaker_feminine_count: int | None = None
    """Where the form marks the speaker. None unless the corpus has speaker terms."""
    speaker_masculine_count: int | None = None
    speaker_masculine_share: float | None = None

    @staticmethod
    def share(feminine: float | None, masculine: float | None) -> float | None:
        return (masculine or 0) / ((feminine or 0) + (masculine or 0)) if feminine or masculine else None


@dataclass(frozen=True, slots=True)
class Example:
    """A line of a corpus that holds a form."""

    number: int
    text: str
    source: str | None
    marks_speaker: bool | None
    """None unless the corpus has speaker terms."""
