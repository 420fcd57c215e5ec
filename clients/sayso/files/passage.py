"""A stretch of a file, the translations in it, and how to correct them in place.

Readers never re-serialise. They note where each translation's characters stand in the file, and a correction
replaces only the characters that change, so quoting, escapes, tags and timing all survive.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayso.results.check import Check


@dataclass(frozen=True)
class Escaping:
    """How a format spells text. A tag is an escape that stands for nothing."""

    pattern: re.Pattern[str]
    decode: Callable[[str], str]
    """From one match of the pattern to the text that it stands for."""
    encode: Callable[[str], str] = str

    def read(self, raw: str) -> str:
        return self.pattern.sub(lambda match: self.decode(match[0]), raw)


VERBATIM = Escaping(re.compile(r"(?!)"), str)


@dataclass(frozen=True, slots=True)
class Entry:
    """One translation in a file."""

    line: int
    translation: str
    places: Sequence[tuple[int, int]]
    """The spans of the passage that spell the translation, when joined by spaces."""
    escaping: Escaping = VERBATIM
    source: str | None = None
    speaker: str | None = None
    """As a row gives it: a gender, or a name."""
    voice: str | None = None
    """As subtitles give it: always a name."""
    id: object = None


@dataclass(frozen=True, slots=True)
class UnreadableRow:
    """A row that can't be checked. It is written back as it was."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Passage:
    raw: str
    contents: Sequence[Entry | UnreadableRow] = ()

    def corrected(self, checked: Sequence[tuple[Entry, Check]]) -> str:
        changes = sorted(change for entry, check in checked for change in self._changes(entry, check))
        parts, done = [], 0
        for start, end, text in changes:
            parts += [self.raw[done:start], text]
            done = max(done, end)
        return "".join([*parts, self.raw[done:]])

    def _changes(self, entry: Entry, check: Check) -> Iterator[tuple[int, int, str]]:
        if check.corrected == check.translation:
            return
        spans = list(self._character_spans(entry))
        for word, gender in check.corrections:
            old, new = check.translation[word.start : word.end], word.form(gender)
            same_before = common_prefix_length(old, new)
            same_after = common_prefix_length(old[same_before:][::-1], new[same_before:][::-1])
            dropped = spans[word.start + same_before : word.end - same_after]
            # New letters join the letters before them, so that a line break can't come between.
            at = spans[word.start + same_before - 1][1] if same_before else spans[word.start][0]
            if dropped and not old[same_before].isspace():
                at = dropped[0][0]
            yield at, at, entry.escaping.encode(new[same_before : len(new) - same_after])
            yield from ((start, end, "") for start, end in dropped)

    def _character_spans(self, entry: Entry) -> Iterator[tuple[int, int]]:
        """Where each character of the translation stands in `raw`."""
        for start, end in entry.places:
            for match in entry.escaping.pattern.finditer(self.raw, start, end):
                yield from ((at, at + 1) for at in range(start, match.start()))
                yield from [match.span()] * len(entry.escaping.decode(match[0]))
                start = match.end()
            yield from ((at, at + 1) for at in range(start, end))
            yield end, end  # The space that joins this place to the next is not in the file.


def common_prefix_length(one: str, other: str) -> int:
    """How many characters the two texts begin with in common."""
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))
