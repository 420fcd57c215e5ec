"""Options as a dataclass's fields, from which the SDK's keywords and the command's flags are made."""

from __future__ import annotations

from dataclasses import field
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")


class Flag(NamedTuple):
    """How an option is given on the command line."""

    name: str
    metavar: str | None = None
    type: object = str


def option(default: Value, description: str, flag: Flag | None = None) -> Value:
    """A field with its help text. One with no `flag` is built by the command, or is for the SDK only."""
    return field(default=default, metadata={"description": description, "flag": flag})
