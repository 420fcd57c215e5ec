"""SubStation Alpha: ASS and SSA. An event's `Name` is its voice."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sayso.errors import InputError, Setting
from sayso.files.clock import read_seconds
from sayso.files.cues import read_cues
from sayso.files.options import ReadOptions
from sayso.files.passage import Copy, Escaping, Passage, Stretch
from sayso.files.text import PlacedLine, placed_lines
from sayso.files.voices.turns import Cue, CueLine
from sayso.results.unchecked import Cause, Unchecked

_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
_OVERRIDE = r"(?<!\\)\{[^{}]*\}"
_BREAK = re.compile(rf"({_OVERRIDE})|\\[Nn]")
_DRAWING = re.compile(r"\{[^{}]*\\p[1-9]")
_ESCAPING = Escaping(
    re.compile(rf"\\[Nnh{{}}\u2060]|{_OVERRIDE}"),
    lambda raw: "" if raw[0] == "{" else {"{": "{", "}": "}", "\u2060": "\\"}.get(raw[1], " "),
    # libass reads `\{` as a brace. A backslash has no escape, so a word joiner keeps it from making one.
    lambda text: text.replace("\\", "\\\u2060").replace("{", "\\{").replace("}", "\\}"),
)


def read(raw: str, options: ReadOptions) -> Passage:
    cues, problems, fields, section, has_events = list[Cue](), list[Unchecked](), _FIELDS, "", False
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
                    Unchecked(line.number, "the event lacks a field that `Format` names, or a time")
                )
            elif _DRAWING.search(line.text):
                problems.append(Unchecked(line.number, "it is a drawing", Cause.EXCLUDED))
            else:
                cues.append(cue)
    if not has_events:
        raise InputError(
            "there is no [Events] section; give a SubStation Alpha file, or name its ", Setting("format")
        )
    cues, copies = _without_layers(sorted(cues, key=lambda cue: cue.times or ()))
    return read_cues(raw, cues, options, problems, copies)


def _without_layers(cues: Sequence[Cue]) -> tuple[list[Cue], list[Copy]]:
    """An outline or a glow is the same text again, on top of itself. It is read once."""
    kept, copies, latest = list[Cue](), list[Copy](), dict[object, Cue]()
    for cue in cues:
        lines = [line.stretch.stripped() for line in cue.lines]
        under = latest.get(key := (cue.voice, *(line.text for line in lines)))
        if under and under.times and cue.times and cue.times[0] < under.times[1]:
            origins = (line.stretch.stripped() for line in under.lines)
            copies += (Copy(old.place, new.place) for old, new in zip(origins, lines, strict=True))
            kept.append(cue._replace(lines=[]))
        else:
            latest[key] = cue
            kept.append(cue)
    return kept, copies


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
    style = event.get("style", "")
    is_sign = "\\pos(" in event["text"] or "sign" in style.lower()
    return Cue(lines, (start, end), voice, style if is_sign and not voice else "", style)
