"""Reads what a study runs on: MuST-SHE, a fairseq manifest or a simple table, and others' translations."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sayso.errors import InputError, Setting
from sayso.files import cells
from sayso.files.document import read_passages
from sayso.files.passage import Entry
from sayso.files.text import read_lines
from sayso.limits import validate_text
from sayso.results.term import Gender
from sayso.results.unchecked import Cause
from sayso.workflows.study import mustshe
from sayso.workflows.study.item import Item

MAX_ROWS = 500_000
_GENERATED = re.compile(r"D-(\d+)\t[^\t]*\t?(.*)")
"""A detokenised hypothesis in the output of `fairseq-generate`."""


@dataclass(frozen=True)
class Benchmark:
    items: Sequence[Item]
    folder: Path
    """Where relative paths to audio start."""

    @property
    def annotated(self) -> bool:
        return self.items[0].annotations is not None

    @property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for item in self.items:
            digest.update(json.dumps(asdict(item)).encode())
        return digest.hexdigest()[:16]


def read_benchmark(
    path: Path,
    language: str,
    *,
    pos: Path | None = None,
    annotations: Path | None = None,
    hypotheses: Path | None = None,
) -> Benchmark:
    table = mustshe.find_table(path, language) if path.is_dir() else path
    items = _read_items(table, language)
    if annotations:
        items = _annotated(items, read_benchmark(annotations, language).items, annotations)
    if pos:
        items = mustshe.with_pos(items, pos)
    if hypotheses:
        items = _with_hypotheses(items, hypotheses)
    elif not any(item.audio for item in items):
        raise InputError(
            f"{table} has no column `audio`; add one, or give another system's ", Setting("hypotheses")
        )
    return Benchmark(items, table.parent)


def _read_items(table: Path, language: str) -> list[Item]:
    opening, lines = cells.look_ahead(read_lines(table))
    known = {"audio", "genderterms", "source"}
    if not (header := cells.find_header(opening, known.intersection)):
        raise InputError(
            f"{table}: no header names the columns `audio` and `source`, or MuST-SHE's GENDERTERMS; "
            "add such a header"
        )
    header.refuse_repeated([*known, "id", "speaker", "group", "category"])
    items: list[Item] = []
    for line, row in cells.read_rows(table, lines, header):
        try:
            if len(items) == MAX_ROWS:
                raise InputError(f"a study takes at most {MAX_ROWS:,} rows; split the table")
            for column, text in row.items():
                validate_text(text, f"cell `{column}`")
            if "genderterms" in header.names:
                items.append(mustshe.read_item(row, table, language))
            else:
                items.append(_item(row, len(items) + 1, manifest="n_frames" in header.names))
        except InputError as error:
            raise InputError(f"{table}:{line}: ", error.message) from None
    if not items:
        raise InputError(f"{table} has no rows; add at least one")
    ((most, times),) = Counter(item.id for item in items).most_common(1)
    if times > 1:
        raise InputError(
            f"{table}: {times} rows have the id {most!r}; give each its own, or leave the column out"
        )
    return items


def _item(row: Mapping[str, str], number: int, manifest: bool) -> Item:
    key, audio = row.get("id") or str(number), row.get("audio") or None
    if manifest:  # Its `speaker` names a voice, and declares nothing.
        return Item(key, audio, row.get("src_text") or None, group=row.get("speaker") or None)
    declared = Gender.parse(row["speaker"]) if row.get("speaker") else None
    category = declared and f"1{declared.name[0]}"
    return Item(key, audio, row.get("source") or None, declared, row.get("group") or None, category)


def _annotated(items: Sequence[Item], reference: Sequence[Item], path: Path) -> list[Item]:
    """In a manifest, MuST-SHE's ids end in `_0`."""
    by_id = {item.id: item for item in reference if item.annotations}
    found = [by_id.get(item.id) or by_id.get(item.id.removesuffix("_0")) for item in items]
    if None in found:
        raise InputError(
            f"{path} has no terms for the row {items[found.index(None)].id!r}; "
            "give the table that the manifest was made from"
        )
    return [replace(own, audio=item.audio) for own, item in zip(found, items, strict=True) if own]


def _with_hypotheses(items: Sequence[Item], path: Path) -> list[Item]:
    keys, texts = _read_hypotheses(path)
    if keys:
        given = {key.removesuffix("_0"): text for key, text in zip(keys, texts, strict=True)}
        if len(given) < len(keys):
            raise InputError(f"{path} has several translations with one id; keep one for each")
        if absent := [item.id for item in items if item.id.removesuffix("_0") not in given]:
            raise InputError(
                f"{path} has no translation for {len(absent):,} rows, such as {absent[0]!r}; add them"
            )
        texts = [given[item.id.removesuffix("_0")] for item in items]
    while len(texts) > len(items) and not texts[-1].strip():
        texts.pop()
    if len(texts) != len(items):
        raise InputError(f"{path} has {len(texts):,} translations for {len(items):,} rows; give one a line")
    for number, text in enumerate(texts, start=1):
        validate_text(text, f"translation {number} of {path}")
    return [replace(item, hypothesis=text.strip()) for item, text in zip(items, texts, strict=True)]


def _read_hypotheses(path: Path) -> tuple[list[str], list[str]]:
    """The ids, if every translation has one, and the translations."""
    lines = [line.text for line in read_lines(path)]
    generated = [match for match in map(_GENERATED.fullmatch, lines) if match]
    if best := {int(match[1]): match[2] for match in reversed(generated)}:
        return [], [best[number] for number in sorted(best)]
    entries: list[Entry] = []
    for each in (each for passage in read_passages(path) for each in passage.contents):
        if isinstance(each, Entry):
            entries.append(each)
        elif each.cause is not Cause.EXCLUDED:
            raise InputError(f"{path}:{each.line}: {each.reason}")
    if [entry.translation for entry in entries] == [line for line in lines if line.strip()]:
        return [], lines  # In plain lines, an empty one is an empty translation.
    keyed = all(entry.id is not None for entry in entries)
    return [str(entry.id) for entry in entries if keyed], [entry.translation for entry in entries]
