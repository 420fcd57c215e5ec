"""JSON Lines: one object a line, with `translation` and any of the other fields of a row."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from sayso.files.json_places import DECODER, escaping_of, members
from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Passage
from sayso.files.rows import ROLES, row_entry
from sayso.files.text import TextLine
from sayso.results.unchecked import Unchecked


def read(lines: Iterable[TextLine], _: ReadOptions) -> Iterator[Passage]:
    for line in lines:
        yield Passage(line.raw, [_entry(line)] if line.text.strip() else ())


def _entry(line: TextLine) -> Entry | Unchecked:
    try:
        is_object = isinstance(DECODER.decode(line.text), dict)
        found = members(line.raw, 0) if is_object else []
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        )
        return Unchecked(line.number, f"not JSON ({cause}); each line must hold one whole object")
    if not is_object:
        return Unchecked(line.number, "not a JSON object; each line must hold one")
    values = {name: each.value for name, each in found}
    places = [each.inner for name, each in found if name == "translation"]
    if len(places) != 1:
        return Unchecked(line.number, f"the row needs one field `translation`, and has {len(places)}")
    kinds = {"translation": str, "source": str | None, **dict.fromkeys(ROLES, str | int | float | None)}
    for name, kind in kinds.items():
        if not isinstance(values.get(name), kind):
            return Unchecked(line.number, f"`{name}` must be a string")
    return row_entry(line.number, values["translation"], places[0], escaping_of(line.raw), values)
