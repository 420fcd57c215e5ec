"""Live captions: what goes in, and what comes out."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Partial:
    """The translation of an utterance so far. It may revise the one before it."""

    translation: str
    source: str | None = None
    ends: bool = False
    """The utterance is over, and the next partial starts another."""


@dataclass(frozen=True, slots=True)
class Caption:
    final: str
    """Corrected text that will not change. Within an utterance, it only ever grows at its end."""
    pending: str
    """The corrected rest, which may change."""
    needs_review: bool = False
    """The utterance's final text has a doubtful term, or a stretch that could not be checked."""

    @property
    def text(self) -> str:
        return self.final + self.pending
