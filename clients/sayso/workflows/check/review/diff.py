"""What a correction changes, as a unified diff with no context."""

from __future__ import annotations

import re
from collections.abc import Iterator

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Diff:
    """For one file, a passage at a time. Corrections keep lines apart, so they are compared one to one."""

    def __init__(self, name: str) -> None:
        self._heading = [f"--- {name}\n", f"+++ {name}\n"]
        self._line = self._new_line = 1

    def add(self, old: str, new: str, line: int | None = None) -> Iterator[str]:
        """`line` is the passage's, if the passages don't add up to the file."""
        if line:
            self._line = self._new_line = line
        if old != new:
            yield from self._heading
            self._heading, before, after = [], _LINE.findall(old), _LINE.findall(new)
            pairs = (
                zip(zip(before), zip(after), strict=True)
                if len(before) == len(after)
                else [(tuple(before), tuple(after))]
            )
            for at, (removed, added) in enumerate(pairs):
                if removed != added:
                    yield f"@@ -{self._line + at},{len(removed)} +{self._new_line + at},{len(added)} @@\n"
                    yield from (_marked("-", each) for each in removed)
                    yield from (_marked("+", each) for each in added)
        self._line, self._new_line = self._line + old.count("\n"), self._new_line + new.count("\n")


def _marked(sign: str, line: str) -> str:
    return sign + line if line.endswith("\n") else f"{sign}{line}\n\\ No newline at end of file\n"
