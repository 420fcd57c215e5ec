"""A file, or a part of one, that was not checked."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.results.term import StringEnum

NO_TRANSLATION = "it has no translation"


class Cause(StringEnum):
    UNREADABLE = "unreadable"
    """The input is at fault."""
    UNSUPPORTED = "unsupported"
    """It may misgender someone, and Sayso can't tell. It needs review."""
    EXCLUDED = "excluded"
    """It is not to be corrected: locked, say, or for another language."""


@dataclass(frozen=True, slots=True)
class Unchecked:
    """It is written back as it was."""

    line: int | None
    """None for a whole file, sheet, column or track."""
    reason: str
    cause: Cause = Cause.UNREADABLE
    id: object = None
