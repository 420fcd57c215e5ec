"""TTML, and DFXP as it was called before. A paragraph's or a span's `ttm:agent` is its voice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sayso.errors import InputError, Setting
from sayso.files.clock import read_seconds
from sayso.files.passage import Passage, Stretch
from sayso.files.voices.names import VoiceHints, name_key
from sayso.files.voices.turns import Cue, CueLine, read_turns
from sayso.files.xml_tree import Element, parse_xml, xml_escaping

_ESCAPING = xml_escaping(hidden="metadata|set|desc", spaces="br")
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d{1,3}(?:\.\d+)?)")


def read(raw: str, hints: VoiceHints) -> Passage:
    root = parse_xml(raw)
    if root.name != "tt":
        raise InputError(
            f"the XML's root is <{root.name}>, and TTML's is <tt>; name the right ", Setting("format")
        )
    cues = _Document(raw, root, hints).cues(root, 0, None)
    return Passage(raw, read_turns(sorted(cues, key=lambda cue: cue.times or ()), hints))


class _Document:
    def __init__(self, raw: str, root: Element, hints: VoiceHints) -> None:
        self._raw = raw
        frame_rate = read_seconds(root.attributes.get("frameRate")) or 30
        tick_rate = read_seconds(root.attributes.get("tickRate")) or 1
        self._seconds_in = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": 1 / frame_rate, "t": 1 / tick_rate}
        self._agents: dict[str, str] = {}
        for agent in root.find_all("agent"):
            key, name = agent.attributes.get("id", ""), agent.child("name")
            is_by_id = name is None or name_key(key) in hints.names
            self._agents[key] = (
                key if is_by_id or not name else _ESCAPING.read(raw[slice(*name.inner)]).strip()
            )

    def cues(self, parent: Element, offset: float, voice: str | None) -> Iterator[Cue]:
        """Times count from the parent's beginning."""
        for each in parent.children:
            start, own = offset + (self._time(each, "begin") or 0), self._voice(each) or voice
            if each.name in ("body", "div"):
                yield from self.cues(each, start, own)
            elif each.name == "p":
                end = self._time(each, "end")
                end = start + (self._time(each, "dur") or 0) if end is None else offset + end
                lines = [line for line in self._lines(each, own) if line.stretch.text.strip()]
                yield Cue(lines, (start, max(start, end)), own if own and lines else "")

    def _lines(self, parent: Element, voice: str | None) -> Iterator[CueLine]:
        """Split at each line break, and around each span that has a voice of its own."""
        at = parent.inner_start
        for each in parent.children:
            if each.name == "br" or (each.name == "span" and (self._voice(each) or any(each.find_all("br")))):
                yield CueLine(parent.line, Stretch.at(self._raw, at, each.start, _ESCAPING), voice)
                yield from self._lines(each, self._voice(each) or voice)
                at = each.end
        yield CueLine(parent.line, Stretch.at(self._raw, at, parent.inner_end, _ESCAPING), voice)

    def _voice(self, element: Element) -> str | None:
        key = element.attributes.get("agent", "").strip().removeprefix("#")
        return self._agents.get(key, key) or None

    def _time(self, element: Element, name: str) -> float | None:
        written = element.attributes.get(name, "").strip()
        if offset := _OFFSET.fullmatch(written):
            return float(offset[1]) * self._seconds_in[offset[2]]
        if clock := _WITH_FRAMES.fullmatch(written):
            return (read_seconds(clock[1]) or 0) + float(clock[2]) * self._seconds_in["f"]
        return read_seconds(written)
