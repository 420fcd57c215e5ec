"""JSON Lines: one object a line, with `translation` and, optionally, `source`, `speaker` and `id`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from sayso.files.passage import Entry, Escaping, Passage, UnreadableRow
from sayso.files.text import TextLine

_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LITERAL = Escaping(
    _ESCAPE, lambda raw: json.loads(f'"{raw}"'), lambda text: json.dumps(text, ensure_ascii=False)[1:-1]
)
_ASCII_ONLY = Escaping(_ESCAPE, _LITERAL.decode, lambda text: json.dumps(text)[1:-1])
_SEPARATORS = re.compile(r"[\s{,]*")
_COLON = re.compile(r"[\s:]*")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # pandas writes NaN for an empty cell.


def read(lines: Iterable[TextLine]) -> Iterator[Passage]:
    for line in lines:
        yield Passage(line.raw, [_entry(line)] if line.text.strip() else ())


def _entry(line: TextLine) -> Entry | UnreadableRow:
    try:
        is_object = isinstance(_DECODER.decode(line.text), dict)
        members = list(_members(line)) if is_object else []
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        )
        return UnreadableRow(line.number, f"not JSON ({cause}); each line must hold one whole object")
    if not is_object:
        return UnreadableRow(line.number, "not a JSON object; each line must hold one")
    values = {name: value for name, value, _ in members}
    places = [place for name, _, place in members if name == "translation"]
    if len(places) != 1:
        return UnreadableRow(line.number, f"the row needs one field `translation`, and has {len(places)}")
    for name in ("translation", "source", "speaker"):
        if not isinstance(values.get(name), str if name == "translation" else str | None):
            return UnreadableRow(line.number, f"`{name}` must be a string")
    escaping = _ASCII_ONLY if line.raw.isascii() and "\\u" in line.raw else _LITERAL
    source, speaker = values.get("source"), values.get("speaker")
    return Entry(line.number, values["translation"], places, escaping, source, speaker, id=values.get("id"))


def _members(line: TextLine) -> Iterator[tuple[str, Any, tuple[int, int]]]:
    """Each name and value of a valid object, and where the value stands without its quotes."""

    def skip(at: int, pattern: re.Pattern[str] = _SEPARATORS) -> int:
        return pattern.match(line.raw, at).end()  # type: ignore[union-attr]

    at = skip(line.span[0])
    while line.raw[at] != "}":
        name, at = _DECODER.raw_decode(line.raw, at)
        start = skip(at, _COLON)
        value, end = _DECODER.raw_decode(line.raw, start)
        yield name.strip().lower(), value, (start + 1, end - 1)
        at = skip(end)
