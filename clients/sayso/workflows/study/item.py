"""One row of a study's input."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.results.term import FormPair, Gender


@dataclass(frozen=True, slots=True)
class Annotation:
    """A term that a benchmark expects, in either form."""

    forms: FormPair
    correct: Gender
    pos: str | None = None


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    audio: str | None
    """As the input gives it: a path, or fairseq's `PATH:OFFSET:LENGTH`."""
    source: str | None
    declared: Gender | None = None
    group: str | None = None
    """The voice, or any other set of rows that is to be reported apart."""
    category: str | None = None
    """As in MuST-SHE: 1F and 1M where the terms are the speaker's, and 1N for a neutral declaration."""
    annotations: tuple[Annotation, ...] | None = None
    """None where the grammar finds the terms."""
    hypothesis: str | None = None
    """Another system's translation, in place of the model's."""
