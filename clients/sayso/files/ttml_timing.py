"""When each element of a TTML document is shown, by the time expressions and containers of TTML 1."""

from __future__ import annotations

import math
import re

from sayso.files.clock import read_seconds
from sayso.files.xml_tree import Element

_TIMED = ("body", "div", "p", "span")
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d{1,4}:\d\d:\d\d)[:;](\d{1,3})(?:\.(\d{1,9}))?")


class Timing:
    """`times` has each timed element's beginning and end. An end that nothing gives is infinite."""

    def __init__(self, root: Element) -> None:
        given = root.attributes
        self._nominal_rate = read_seconds(given.get("frameRate")) or 30
        over, under, *_ = (*map(read_seconds, given.get("frameRateMultiplier", "").split()), 1, 1)
        self._rate = self._nominal_rate * (over or 1) / (under or 1)
        self._sub_frames = read_seconds(given.get("subFrameRate")) or 1
        usual_ticks = self._rate * self._sub_frames if "frameRate" in given else 1
        tick_rate = read_seconds(given.get("tickRate")) or usual_ticks
        self._seconds_in = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": 1 / self._rate, "t": 1 / tick_rate}
        self._is_smpte, self._drop_mode = given.get("timeBase") == "smpte", given.get("dropMode")
        self.times: dict[Element, tuple[float, float]] = {}
        self._place(root, 0, math.inf)

    def _place(self, element: Element, base: float, limit: float) -> float:
        """Times count from `base`. Returns where the next element of a sequence begins."""
        begin, end, duration = (self._seconds(element, name) for name in ("begin", "end", "dur"))
        start = base + (begin or 0)
        stated = min(
            math.inf if end is None else base + end, math.inf if duration is None else start + duration
        )
        is_sequence, ends = element.attributes.get("timeContainer") == "seq", list[float]()
        for child in (each for each in element.children if each.name in _TIMED):
            ends.append(self._place(child, ends[-1] if is_sequence and ends else start, min(stated, limit)))
        self.times[element] = start, max(start, min(stated, limit))
        return stated if stated < math.inf else max(ends, default=start)

    def _seconds(self, element: Element, name: str) -> float | None:
        written = element.attributes.get(name, "").strip()
        if offset := _OFFSET.fullmatch(written):
            return float(offset[1]) * self._seconds_in[offset[2]]
        if not (clock := _WITH_FRAMES.fullmatch(written)):
            return read_seconds(written)
        seconds, frames = read_seconds(clock[1]) or 0, int(clock[2]) + int(clock[3] or 0) / self._sub_frames
        if not self._is_smpte:
            return seconds + frames / self._rate
        minutes = seconds // 60
        dropped = {"dropNTSC": 2 * (minutes - minutes // 10), "dropPAL": 4 * (minutes // 2 - minutes // 20)}
        return (seconds * self._nominal_rate + frames - dropped.get(self._drop_mode or "", 0)) / self._rate
