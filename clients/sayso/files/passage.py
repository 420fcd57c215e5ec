"""A stretch of a file, and the translations in it.

Readers never re-serialise. They note where each translation's characters stand in the file, and a correction
replaces only the characters that change, so quoting, escapes, tags and timing all survive.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sayso.results.term import Gender
from sayso.results.unchecked import Unchecked
from sayso.text.edits import Edit, apply_edits
from sayso.text.markup import TAG
from sayso.text.sentences import Span


@dataclass(frozen=True)
class Escaping:
    """How a format spells text. A tag is an escape that stands for nothing."""

    pattern: re.Pattern[str]
    decode: Callable[[str], str]
    """From one match of the pattern to the text that it stands for."""
    encode: Callable[[str], str] = str
    encode_at: Callable[[str, str, int], str] | None = None
    """For a format whose escapes depend on the place: from a text, the file, and an offset in it."""

    def write(self, text: str, raw: str, at: int) -> str:
        return self.encode_at(text, raw, at) if self.encode_at else self.encode(text)

    def read(self, raw: str) -> str:
        return self.pattern.sub(lambda match: self.decode(match[0]), raw)

    def spans(self, raw: str, start: int, end: int) -> Iterator[Span]:
        """Where each character that `raw[start:end]` spells stands in `raw`."""
        for match in self.pattern.finditer(raw, start, end):
            yield from ((at, at + 1) for at in range(start, match.start()))
            yield from [match.span()] * len(self.decode(match[0]))
            start = match.end()
        yield from ((at, at + 1) for at in range(start, end))


VERBATIM = Escaping(re.compile(r"(?!)"), str)
WITHOUT_TAGS = Escaping(re.compile(TAG), lambda _: "")


class Stretch(NamedTuple):
    """`text`, as `raw[start:end]` spells it."""

    text: str
    start: int
    end: int
    raw: str
    escaping: Escaping

    @classmethod
    def at(cls, raw: str, start: int, end: int, escaping: Escaping) -> Stretch:
        return cls(escaping.read(raw[start:end]), start, end, raw, escaping)

    @classmethod
    def of(cls, raw: str, escaping: Escaping = VERBATIM) -> Stretch:
        return cls.at(raw, 0, len(raw), escaping)

    @property
    def place(self) -> Span:
        return self.start, self.end

    def cut(self, *bounds: Span) -> list[Stretch]:
        """The stretches that spell `text[first:stop]`, for each of the bounds, without white space around."""
        is_verbatim = self.text == self.raw[self.start : self.end]
        spans, parts = [] if is_verbatim else list(self.escaping.spans(self.raw, *self.place)), []
        for first, stop in bounds:
            text = self.text[first:stop].strip()
            first = self.text.index(text, first) if text else 0
            stop = first + len(text)
            start, end = (
                (spans[first][0], spans[stop - 1][1])
                if spans and text
                else (self.start + first, self.start + stop)
            )
            parts.append(self._replace(text=text, start=start, end=end))
        return parts

    def stripped(self) -> Stretch:
        return self.cut((0, len(self.text)))[0]


class Mark(NamedTuple):
    """Where and when a translation goes on from `offset`."""

    offset: int
    line: int
    start_seconds: float
    end_seconds: float
    cue: int = 0
    """The lines of one subtitle share it."""
    part: int = 1
    """Which voice's share of the cue it is in."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One translation in a file."""

    line: int
    translation: str
    places: Sequence[Span]
    """The spans of the passage that spell the translation, when joined by spaces."""
    escaping: Escaping = VERBATIM
    source: str | None = None
    speaker: str | None = None
    """As a row gives it: a gender, or a name. So are `addressee` and `we`."""
    voice: str | None = None
    """As subtitles give it: always a name."""
    id: object = None
    addressee: str | None = None
    we: str | None = None
    is_voice_unsure: bool = False
    """Its label may be no name, or the file has several voices and doesn't say which this is."""
    marks: Sequence[Mark] = ()
    """Empty if the file has no times."""
    pauses: Sequence[int] = ()
    """Offsets at which a silence may have ended a sentence."""
    mid_word: Collection[int] = ()
    """The starts of the places that go on with the word before them, and so are joined with no space."""
    system: str | None = None
    """Which system wrote it, where one file has the output of several."""
    variant: Gender | None = None
    """The gender that the file keeps this wording for, as with gettext's context "female"."""
    protected: Sequence[Span] = ()
    """The stretches of the translation that the file says must stay."""
    may_be_cut: Sequence[int] = ()
    """Offsets at which a cue begins, and no space shows whether a word does."""
    lines: Sequence[Mark] = ()
    """As `marks`, in a file with no times too."""
    listener: str | None = None
    """Who is spoken to, as a table of voices gives it: always a name."""

    def mark_at(self, offset: int) -> Mark | None:
        at = bisect_right(self.marks, offset, key=lambda mark: mark.offset)
        return self.marks[max(at - 1, 0)] if self.marks else None

    def line_at(self, offset: int) -> int:
        return mark.line if (mark := self.mark_at(offset)) else self.line


class Copy(NamedTuple):
    """The text at `origin` stands again at `place`, and is corrected there too."""

    origin: Span
    place: Span


@dataclass(frozen=True, slots=True)
class Passage:
    raw: str
    contents: Sequence[Entry | Unchecked] = ()
    copies: Sequence[Copy] = ()
    english: Sequence[Entry] = ()
    """What a bilingual file shows beside its translations."""
    rewrite: Callable[[str, Sequence[Edit]], str] = apply_edits
    """Makes edits to `raw`, with whatever else the format then needs, such as quotation marks."""

    @property
    def entries(self) -> list[Entry]:
        return [each for each in self.contents if isinstance(each, Entry)]
