"""N-best lists, as Marian and Moses, `fairseq-generate` and `sayso audit --json` write them."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.text import TextLine, read_lines

MAX_CANDIDATES = 10_000

_MOSES = re.compile(r"\s*(\d{1,12}) *\|\|\|(.*?)(?:\|\|\|.*)?")
_FAIRSEQ = re.compile(r"(?:S-(\d{1,12})|D-(\d{1,12})\t[^\t]*)\t(.*)")


@dataclass
class NBest:
    number: int
    """Of its sentence, from 0."""
    source: str | None = None
    candidates: list[str] = field(default_factory=list)
    """Best first."""


def read_n_best(path: Path) -> Iterator[NBest]:
    """In the sentences' order."""
    opening, lines = cells.look_ahead(line for line in read_lines(path, gzipped=True) if line.text.strip())
    if opening and opening[0].text.lstrip().startswith("{"):
        lists = _json_lines(path, lines)
    elif any(_MOSES.fullmatch(line.text) for line in opening):
        lists = _moses(path, lines)
    else:
        lists = _fairseq(path, lines)
    for each in lists:
        if not 0 < len(each.candidates) <= MAX_CANDIDATES:
            raise InputError(
                f"{path}: sentence {each.number} must have from 1 to {MAX_CANDIDATES:,} candidates"
            )
        yield each


def _moses(path: Path, lines: Iterable[TextLine]) -> Iterator[NBest]:
    def entry(line: TextLine) -> tuple[int, str]:
        if not (match := _MOSES.fullmatch(line.text)):
            raise InputError(
                f"{path}:{line.number}: the line is not `NUMBER ||| TRANSLATION`; correct or remove it"
            )
        return int(match[1]), match[2].strip()

    last = -1
    for number, group in itertools.groupby(map(entry, lines), key=lambda each: each[0]):
        if number < last:
            raise InputError(
                f"{path}: sentence {number} comes after sentence {last}; sort the lines by number"
            )
        yield NBest(last := number, candidates=[text for _, text in group])


def _fairseq(path: Path, lines: Iterable[TextLine]) -> Iterator[NBest]:
    """fairseq writes sentences in order of length, mixed with its log."""
    lists: dict[int, NBest] = {}
    for match in filter(None, (_FAIRSEQ.fullmatch(line.text) for line in lines)):
        number = int(match[1] or match[2])
        each = lists.setdefault(number, NBest(number))
        if match[1]:
            each.source = match[3]
        else:
            each.candidates.append(match[3])
    if not lists:
        raise InputError(
            f"{path} is not an n-best list; give `NUMBER ||| TRANSLATION`, fairseq's output or JSON Lines"
        )
    return (lists[number] for number in sorted(lists))


def _json_lines(path: Path, lines: Iterable[TextLine]) -> Iterator[NBest]:
    for number, line in enumerate(lines):
        try:
            row = {name.lower(): value for name, value in json.loads(line.text).items()}
            texts = [each["translation"] if isinstance(each, dict) else each for each in row["n_best"]]
            if not isinstance(row["n_best"], list) or not all(
                isinstance(x, str) for x in (*texts, row.get("source") or "")
            ):
                raise TypeError
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
            raise InputError(
                f"{path}:{line.number}: each line must be an object whose `n_best` lists texts"
            ) from None
        yield NBest(number, row.get("source"), texts)
