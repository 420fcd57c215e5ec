"""A language that the grammar service can check."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    """A primary BCP-47 subtag, such as "es"."""
    name: str
    """In English."""
    neutral_styles: tuple[str, ...]
    """The ways in which it writes neutral forms. The first is the default."""
    articles: tuple[str, ...]
    """Its articles and their contractions, which a study of MuST-SHE leaves out."""
