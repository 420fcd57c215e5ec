"""Limits that both sides hold: a client before it starts a service, and a service against any client."""

from __future__ import annotations

from sayso.errors import InputError

MAX_BEAM_SIZE = 16
MAX_PAIRS = 64
MAX_PERSONS = 1_000
"""Of those that one check names."""


def in_range(what: str, value: int, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise InputError(f"the {what} must be from {lowest} to {highest:,}, not {value}")
    return value
