"""Says where the values of valid JSON stand, which the `json` module does not."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sayso.files.passage import Escaping
from sayso.text.sentences import Span

DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # pandas writes NaN for an empty cell.

_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LITERAL = Escaping(
    _ESCAPE, lambda raw: json.loads(f'"{raw}"'), lambda text: json.dumps(text, ensure_ascii=False)[1:-1]
)
_ASCII_ONLY = Escaping(_ESCAPE, _LITERAL.decode, lambda text: json.dumps(text)[1:-1])
_BETWEEN_VALUES = re.compile(r"[\s,:\ufeff]*")


class Value(NamedTuple):
    value: Any
    start: int
    end: int

    @property
    def inner(self) -> Span:
        """Of a string: without its quotation marks."""
        return self.start + 1, self.end - 1


def escaping_of(raw: str) -> Escaping:
    """New letters are escaped if the file's own are."""
    return _ASCII_ONLY if raw.lstrip("\ufeff").isascii() and "\\u" in raw else _LITERAL


def elements(raw: str, start: int) -> Iterator[Value]:
    """Those of the array that opens at or after `start`. An object gives its names and values in turn."""
    at = _skip(raw, _skip(raw, start) + 1)
    while raw[at] not in "]}":
        value, end = DECODER.raw_decode(raw, at)
        yield Value(value, at, end)
        at = _skip(raw, end)


def members(raw: str, start: int) -> list[tuple[str, Value]]:
    """Those of the object that opens at or after `start`, by their names in lower case."""
    inside = elements(raw, start)
    return [(name.value.strip().lower(), value) for name, value in zip(inside, inside, strict=True)]


def _skip(raw: str, at: int) -> int:
    return _BETWEEN_VALUES.match(raw, at).end()  # type: ignore[union-attr]
