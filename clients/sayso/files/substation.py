"""SubStation Alpha: ASS and SSA. An event's `Name` is its voice."""

from __future__ import annotations

import re

from sayso.errors import InputError, Setting
from sayso.files.clock import read_seconds
from sayso.files.passage import Escaping, Passage, Stretch, UnreadableRow
from sayso.files.text import PlacedLine, placed_lines
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, read_turns

_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
_BREAK = re.compile(r"(\{[^{}]*\})|\\[Nn]")
_DRAWING = re.compile(r"\{[^{}]*\\p[1-9]")
_ESCAPING = Escaping(
    re.compile(r"\{[^{}]*\}|\\[Nnh]"),
    lambda raw: "" if raw.startswith("{") else " ",
    lambda text: text.translate(str.maketrans("{}\\", "()/")),  # The format has no escapes for these.
)


def read(raw: str, hints: VoiceHints) -> Passage:
    cues, problems, fields, section, has_events = list[Cue](), list[UnreadableRow](), _FIELDS, "", False
    for line in placed_lines(raw):
        kind, _, rest = (part.strip().lower() for part in line.text.partition(":"))
        if kind.startswith("["):
            section, has_events = kind, has_events or kind == "[events]"
        elif kind == "format" and section == "[events]":
            fields = [name.strip().replace("actor", "name") for name in rest.split(",")]
        elif kind == "dialogue":
            has_events = True
            if not (cue := _cue(raw, line, fields)):
                problems.append(
                    UnreadableRow(line.number, "the event lacks a field that `Format` names, or a time")
                )
            elif not _DRAWING.search(line.text):
                cues.append(cue)
    if not has_events:
        raise InputError(
            "there is no [Events] section; give a SubStation Alpha file, or name its ", Setting("format")
        )
    turns = read_turns(sorted(cues, key=lambda cue: cue.times or ()), hints)
    return Passage(raw, sorted([*turns, *problems], key=lambda each: each.line))


def _cue(raw: str, line: PlacedLine, fields: list[str]) -> Cue | None:
    values = line.text.partition(":")[2].split(",", len(fields) - 1)
    event = dict(zip(fields, values, strict=False))
    start, end = read_seconds(event.get("start")), read_seconds(event.get("end"))
    if start is None or end is None or fields[-1] != "text" or "text" not in event:
        return None
    first = line.end - len(event["text"])
    breaks = [each for each in _BREAK.finditer(raw, first, line.end) if not each[1]]
    places = zip(
        [first, *(each.end() for each in breaks)], [*(each.start() for each in breaks), line.end], strict=True
    )
    lines = [CueLine(line.number, Stretch.at(raw, *place, _ESCAPING)) for place in places]
    voice = event.get("name", "").strip()
    is_sign = "\\pos(" in event["text"] or "sign" in event.get("style", "").lower()
    return Cue(lines, (start, end), voice, event.get("style", "") if is_sign and not voice else "")
