"""Tells which kind of file holds the translations, and reads it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells, json_lines, subtitles, table
from sayso.files.cues import TIMING
from sayso.files.passage import Entry, Passage
from sayso.files.text import TextLine, read_lines

FORMATS = ("jsonl", "csv", "tsv", "lines", "srt", "vtt")
_SUFFIXES = {f".{name}": name for name in FORMATS} | {".json": "jsonl", ".ndjson": "jsonl"}
_JSON_OBJECT = re.compile(r'[\s\[]*\{\s*("|$)')


def read_passages(
    path: Path, file_format: str | None = None, names: Collection[str] = ()
) -> Iterator[Passage]:
    """Passages whose `raw` texts add up to the file. The default format follows its suffix or first lines."""
    if file_format and file_format.lower() not in FORMATS:
        raise InputError(f"unknown format {file_format!r}; choose from {', '.join(FORMATS)}")
    opening, lines = cells.look_ahead(read_lines(path))
    written = [line for line in opening if line.text.strip()]
    if not written and len(opening) < cells.HEADER_SEARCH_LINES:
        return _read_plain(lines)
    match file_format.lower() if file_format else _SUFFIXES.get(path.suffix.lower()) or _recognise(written):
        case "jsonl":
            if written and (first := written[0].text.strip()) and (first[0] == "[" or first == "{"):
                raise InputError(
                    f"{path} is one JSON document; give JSON Lines, with one whole object per line"
                )
            return json_lines.read(lines)
        case "csv" | "tsv":
            return table.read(lines)
        case "srt" | "vtt":
            return subtitles.read(lines, names)
        case _:
            return _read_plain(lines)


def _recognise(written: Sequence[TextLine]) -> str:
    if any(line.text.startswith("WEBVTT") or TIMING.match(line.text) for line in written[:5]):
        return "vtt"
    if any(_JSON_OBJECT.match(line.text) for line in written[:5]):
        return "jsonl"
    header = table.find_header(written)
    return "csv" if header and (len(header.names) > 1 or header.line == written[0].number) else "lines"


def _read_plain(lines: Iterable[TextLine]) -> Iterator[Passage]:
    for line in lines:
        yield Passage(line.raw, [Entry(line.number, line.text, [line.span])] if line.text.strip() else ())
