"""One translation to check, and the result."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sayso.errors import InputError
from sayso.finding import Finding
from sayso.term import Gender

MAX_TEXT_CHARACTERS = 20_000
MAX_SEGMENTS = 5_000
"""In one call to the grammar service. The client makes as many calls as it takes."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_text(text: str, what: str) -> None:
    """Refuse text that can't be sent to a service."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"the {what} has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}")
    if _SURROGATE.search(text):
        raise InputError(f"the {what} is not valid UTF-8")


@dataclass(frozen=True, slots=True)
class Row:
    """A translation, the English that it came from, and the gender that its speaker declared."""

    translation: str
    source: str | None = None
    speaker: Gender | str | None = None

    def __post_init__(self) -> None:
        check_text(self.translation, "translation")
        check_text(self.source or "", "source")

    @property
    def declared(self) -> Gender | None:
        return Gender.parse(self.speaker) if self.speaker else None


@dataclass(frozen=True, slots=True)
class Check(Finding):
    source: str | None
    translation: str
    language: str
    speaker: Gender | None
    """What the speaker declared. Sayso never infers it."""
    signature: str
    """The version and settings that made this result."""

    @property
    def corrected(self) -> str:
        """The translation in the declared gender; as it was, if nothing was declared."""
        return self.rewrites.form(self.speaker) if self.rewrites and self.speaker else self.translation
