"""Reads SRT and WebVTT as sentences, which run across cues, each with the voice that says it."""

from __future__ import annotations

import html
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from sayso.files.cues import Cue, read_cues
from sayso.files.passage import Entry, Escaping, Passage, UnreadableRow
from sayso.files.text import TextLine
from sayso.text.markup import TAG
from sayso.text.sentences import ends_sentence

_MARKUP = Escaping(
    re.compile(rf"{TAG}|&#?\w{{1,8}};"),
    lambda raw: html.unescape(raw) if raw.startswith("&") else "",
    lambda text: html.escape(text, quote=False),
)
_VOICE = r"<v(?:\.[^\s<>]{1,99})?\s(?P<voice>[^<>]{1,200})>"
_OPENING = rf"(?:\s|(?!<v[.\s])(?:{TAG})){{0,20}}"
_DASH = r"(?:[-–—]|&gt;&gt;|>>)"
_CHANGE = re.compile(rf"(?:{_DASH}\s?)?{_VOICE}(?:\s?{_DASH})?|^{_OPENING}{_DASH}|(?<=[.!?…]) {_DASH} ")
_LABEL = re.compile(rf"{_OPENING}(?P<name>[^\W\d_][^:<>,]{{0,40}}):\s")
_SOUND = re.compile(r"(?:♪|^[\[(].*[\])])$")
_TRAILING_DOTS = re.compile(rf"(?:\.\.\.|…){_OPENING}$")
_LEADING_DOTS = re.compile(rf"{_OPENING}(?:\.\.\.|…)")

_LONGEST_GAP_SECONDS = 10
_MOST_CUES = 60
"""Captions with no punctuation are one endless sentence. It is cut here."""


def read(lines: Iterable[TextLine], names: Collection[str] = ()) -> Iterator[Passage]:
    """`names` are the speakers who made a declaration, case-folded. `Name:` before a line is their label."""
    group = _CueGroup(names)
    for block in read_cues(lines):
        if isinstance(block, Passage):
            if block.contents or not group.cue_count:
                yield from group.take()
                yield block
            else:
                group.raw += block.raw
            continue
        if not group.runs_on_into(block):
            yield from group.take()
        group.add(block)
    yield from group.take()


@dataclass
class _Turn:
    line: int
    voice: str | None
    places: list[tuple[int, int]] = field(default_factory=list)


class _CueGroup:
    """Consecutive cues that share a sentence."""

    def __init__(self, names: Collection[str]) -> None:
        self.raw = ""
        self.cue_count = 0
        self._names = names
        self._turns: list[_Turn] = []
        self._voice: str | None = None
        self._open = False
        """Whether the next words belong to the last turn."""
        self._end_seconds = 0.0

    def runs_on_into(self, cue: Cue) -> bool:
        if not self._turns or not cue.lines or self.cue_count >= _MOST_CUES:
            return False
        if cue.start_seconds - self._end_seconds > _LONGEST_GAP_SECONDS:
            return False
        last, following = self._spell(self._turns[-1].places[-1]), _MARKUP.read(cue.lines[0].text).strip()
        if _TRAILING_DOTS.search(last):
            return bool(_LEADING_DOTS.match(following)) or following[:1].islower()
        return not (ends_sentence(last) or _SOUND.search(last.strip()))

    def add(self, cue: Cue) -> None:
        self.raw += cue.heading
        self.cue_count += 1
        self._end_seconds = cue.end_seconds
        for line in cue.lines:
            offset, text, at = len(self.raw), line.raw[: line.span[1]], 0
            self.raw += line.raw
            for change in _CHANGE.finditer(text):
                self._say(line, offset + at, offset + change.start())
                self._pass_to(html.unescape(change["voice"].strip()) if change["voice"] else None)
                at = change.end()
            self._say(line, offset + at, offset + len(text))

    def take(self) -> Iterator[Passage]:
        entries: list[Entry | UnreadableRow] = [
            Entry(turn.line, " ".join(map(self._spell, turn.places)), turn.places, _MARKUP, voice=turn.voice)
            for turn in self._turns
            if turn.places
        ]
        if self.raw:
            yield Passage(self.raw, entries)
        self.raw, self.cue_count, self._turns = "", 0, []

    def _pass_to(self, voice: str | None) -> None:
        """A dash passes the turn to someone unnamed. A voice tag that repeats the name passes nothing."""
        self._open = self._open and voice is not None and voice == self._voice
        self._voice = voice

    def _say(self, line: TextLine, start: int, end: int) -> None:
        label = _LABEL.match(self.raw, start, end)
        if label and (label["name"].casefold() in self._names or self._is_shouted(label, end)):
            self._pass_to(label["name"].strip())
            start = label.end()
        words = self.raw[start:end]
        start, end = start + len(words) - len(words.lstrip()), start + len(words.rstrip())
        if not self._spell((start, end)).strip():
            return
        if not (self._open and self._turns):
            self._turns.append(_Turn(line.number, self._voice))
        places, self._open = self._turns[-1].places, True
        if places:  # Dots that only say "continued" are no part of the sentence.
            leading = _LEADING_DOTS.match(self.raw, start, end)
            start = leading.end() if leading else start
            trailing = _TRAILING_DOTS.search(self.raw, *places[-1])
            if trailing and (leading or self._spell((start, end))[:1].islower()):
                places[-1] = places[-1][0], trailing.start()
        places.append((start, end))

    def _is_shouted(self, label: re.Match[str], end: int) -> bool:
        """A label in capitals before ordinary text is a speaker's name."""
        return label["name"].isupper() and not self._spell((label.end(), end)).isupper()

    def _spell(self, place: tuple[int, int]) -> str:
        return _MARKUP.read(self.raw[slice(*place)])
