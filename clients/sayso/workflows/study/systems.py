"""How often each of several systems makes the speaker feminine or masculine. It needs only their output."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError
from sayso.files.document import read_passages
from sayso.files.passage import Entry
from sayso.report.table import Cell, Table
from sayso.results.check import Check, Row
from sayso.results.estimate import Estimate
from sayso.results.unchecked import Cause, Unchecked
from sayso.workflows.bootstrap import Measure
from sayso.workflows.check.sources import with_sources
from sayso.workflows.study.record import KINDS, kind_of

_ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class SystemShares:
    system: str
    shares: dict[str, Estimate]
    """Of its sentences, by `KINDS`."""
    masculine_of_marked: Estimate


def compare_systems(
    paths: Sequence[Path],
    check: Callable[[list[Row]], list[Check]],
    english: Path | None = None,
    seed: int = 0,
) -> list[SystemShares]:
    """Each file is a system, unless its rows name theirs."""
    sources = [entry for passage in read_passages(english) for entry in passage.entries] if english else None
    seen: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for path in paths:
        entries, is_empty = _entries(path, sources), True
        name = path.stem if sum(each.stem == path.stem for each in paths) == 1 else str(path)
        while batch := list(itertools.islice(entries, _ROWS_AT_ONCE)):
            is_empty = False
            for entry, result in zip(
                batch, check([Row(each.translation, each.source) for each in batch]), strict=True
            ):
                own = seen[entry.system or name]
                own.append((entry.source or f"#{len(own)}", kind_of([result])))
        if is_empty:
            raise InputError(f"{path} holds no translations; give a system's output")
    return [_shares(system, own, seed) for system, own in seen.items()]


def shares_table(systems: Sequence[SystemShares]) -> Table:
    rows: list[list[str | Cell]] = [
        [each.system, *(Cell(share, "share") for share in (*each.shares.values(), each.masculine_of_marked))]
        for each in systems
    ]
    return Table("systems", "The speaker's gender", ["system", *KINDS, "masculine, of the marked"], rows)


def _entries(path: Path, sources: Sequence[Entry] | None) -> Iterator[Entry]:
    passages = read_passages(path)
    for passage in passages if sources is None else with_sources(list(passages), sources):
        for each in passage.contents:
            if isinstance(each, Unchecked) and each.cause is not Cause.EXCLUDED:
                raise InputError(f"{path}:{each.line}: {each.reason}")
            if isinstance(each, Entry) and each.translation.strip():
                yield each


def _shares(system: str, seen: Sequence[tuple[str, str]], seed: int) -> SystemShares:
    shares = {kind: Measure.mean((s, own == kind) for s, own in seen).estimate(seed) for kind in KINDS}
    marked = Measure.mean((s, own == "masculine") for s, own in seen if own in ("masculine", "feminine"))
    return SystemShares(system, shares, marked.estimate(seed))
