"""What a correction changes, as a unified diff with no context."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sayso.files.passage import Passage
from sayso.report.escaping import printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def diff_of(
    name: str | None, changes: Iterable[tuple[Passage, str]], is_text: bool = True, line: int = 1
) -> str:
    """From each passage with its new text. A workbook has no lines, so its cells are compared."""
    hunks: list[str] = []
    for passage, new in changes:
        if new != (old := passage.raw):
            if not is_text:
                line, read = passage.entries[0].line, passage.entries[0].escaping.read
                old, new = f"{read(old)}\n", f"{read(new)}\n"
            hunks += _hunks(_LINE.findall(old), _LINE.findall(new), line)
        line += old.count("\n")
    heading = f"--- {printable(name)}\n+++ {printable(name)}\n" if name and hunks else ""
    return heading + "".join(hunks)


def _hunks(before: list[str], after: list[str], line: int) -> Iterator[str]:
    """Corrections keep lines apart, so they are compared one to one."""
    is_even = len(before) == len(after)
    pairs = zip(zip(before), zip(after), strict=True) if is_even else [(tuple(before), tuple(after))]
    for at, (removed, added) in enumerate(pairs, line):
        if removed != added:
            yield f"@@ -{at},{len(removed)} +{at},{len(added)} @@\n"
            yield from (_marked("-", each) for each in removed)
            yield from (_marked("+", each) for each in added)


def _marked(sign: str, line: str) -> str:
    return sign + line if line.endswith("\n") else f"{sign}{line}\n\\ No newline at end of file\n"
