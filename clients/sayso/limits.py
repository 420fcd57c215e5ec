"""Limits on requests. The client checks them before it starts a service, and each service does too."""

from __future__ import annotations

from collections.abc import Sized

from sayso.errors import InputError

MAX_TEXT_CHARACTERS = 20_000
"""In one segment of a call. The client divides a longer row into several."""
MAX_ROW_CHARACTERS = 5_000_000
MAX_FORM_CHARACTERS = 500
"""In a name, or in one form of a pair."""
MAX_LISTENERS = 50
MAX_PREVIOUS_CHARACTERS = 300
"""Of the line before a row. More is not read."""
MAX_PAUSES = 1_000
MAX_SEGMENTS = 5_000
"""In one call to the grammar service. The client makes as many calls as it needs."""
MAX_INSTRUCTION_CHARACTERS = 2_000
MAX_BEAM_SIZE = 16
MAX_PAIRS = 64
MAX_PERSONS = 1_000
"""Third persons named in one check."""
MAX_PAIRS_MINED = 10_000
"""Sentence pairs in one call, and so in one part of a mined folder."""
MAX_MINED_CHARACTERS = 5_000
CORPUS_NAME_PATTERN = r"\w[\w.-]{0,63}"


def validate_text(text: str, what: str, limit: int = MAX_TEXT_CHARACTERS) -> None:
    """Refuse text that can't be sent to a service."""
    if len(text) > limit:
        raise InputError(
            f"the {what} has {len(text):,} characters; the limit is {limit:,}, so split or shorten it"
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"the {what} is not valid UTF-8; convert it to that encoding") from None


def in_range(what: str, value: int, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise InputError(f"the {what} must be from {lowest} to {highest:,}, not {value}")
    return value


def at_most(limit: int, items: Sized, what: str) -> None:
    if len(items) > limit:
        raise InputError(f"at most {limit:,} {what} are taken at once, not {len(items):,}; send fewer")
