"""Says what was not checked, once for each reason."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from sayso.errors import Message
from sayso.results.unchecked import Unchecked


def describe_unchecked(unchecked: Iterable[Unchecked]) -> Iterator[Message]:
    """As "lines 3, 7–9 were not checked: it is locked"."""
    lines = defaultdict[str, set[int]](set)
    for each in unchecked:
        lines[each.reason] |= {each.line} if each.line else set()
    for reason, own in lines.items():
        runs = [
            [line for _, line in run]
            for _, run in groupby(enumerate(sorted(own)), lambda each: each[1] - each[0])
        ]
        listed = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        where = f"lines {listed} were " if len(own) > 1 else f"line {listed} was " * len(own)
        yield Message(f"{where}not checked: ", reason)
