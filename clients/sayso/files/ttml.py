"""TTML, and DFXP as it was called before. A paragraph's or a span's `ttm:agent` is its voice."""

from __future__ import annotations

import math
from collections.abc import Iterator

from sayso.errors import InputError, Setting
from sayso.files.cues import read_cues
from sayso.files.options import ReadOptions
from sayso.files.passage import Passage, Stretch
from sayso.files.ttml_timing import Timing
from sayso.files.voices.names import name_key
from sayso.files.voices.turns import Cue, CueLine
from sayso.files.xml_tree import Element, parse_xml, xml_escaping
from sayso.results.unchecked import Cause, Unchecked

_ESCAPING = xml_escaping(hidden="metadata|set|desc", spaces="br")


def read(raw: str, options: ReadOptions) -> Passage:
    root = parse_xml(raw)
    if root.name != "tt":
        raise InputError(
            f"the XML's root is <{root.name}>, and TTML's is <tt>; name the right ", Setting("format")
        )
    document = _Document(raw, root, options)
    cues = sorted(document.cues(root, None, root.attributes.get("lang", "")), key=lambda cue: cue.times or ())
    return read_cues(raw, cues, options, document.unchecked)


class _Document:
    def __init__(self, raw: str, root: Element, options: ReadOptions) -> None:
        self._raw, self._options, self._times = raw, options, Timing(root).times
        self.unchecked: list[Unchecked] = []
        self._agents: dict[str, str] = {}
        for agent in root.find_all("agent"):
            key, name = agent.attributes.get("id", ""), agent.child("name")
            is_by_id = name is None or name_key(key) in options.voices.names
            self._agents[key] = (
                key if is_by_id or not name else _ESCAPING.read(raw[slice(*name.inner)]).strip()
            )

    def cues(self, parent: Element, voice: str | None, language: str) -> Iterator[Cue]:
        for each in parent.children:
            own, tag = self._voice(each) or voice, each.attributes.get("lang", language)
            if each.name in ("body", "div"):
                yield from self.cues(each, own, tag)
            elif each.name == "p" and self._options.excludes(tag):
                self.unchecked.append(Unchecked(each.line, f"its language is {tag}", Cause.EXCLUDED))
            elif each.name == "p":
                lines = [line for line in self._lines(each, own) if line.stretch.text.strip()]
                yield Cue(lines, self._shown(each), own if own and lines else "", style=tag)

    def _shown(self, paragraph: Element) -> tuple[float, float]:
        """A paragraph whose text is all in spans is shown while they are."""
        spans = [each for each in paragraph.children if each.name == "span"]
        bounds = [paragraph.inner_start, *(at for each in spans for at in (each.start, each.end))]
        outside = zip(bounds[::2], [*bounds[1::2], paragraph.inner_end], strict=True)
        has_own_text = any(_ESCAPING.read(self._raw[start:end]).strip() for start, end in outside)
        times = [self._times[each] for each in (spans if spans and not has_own_text else [paragraph])]
        start, end = min(start for start, _ in times), max(end for _, end in times)
        return start, start if end == math.inf else end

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
