"""Changes the translations of a passage, and no other character of it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from sayso.files.passage import Copy, Entry, Escaping, Passage
from sayso.results.check import Check
from sayso.text.sentences import Span

_WORD = re.compile(r"\S+\s*|\s+")


class Edit(NamedTuple):
    """`translation[start:end]` becomes `text`."""

    start: int
    end: int
    text: str


def corrections(check: Check) -> list[Edit]:
    edits = (Edit(word.start, word.end, word.form(gender)) for word, gender in check.corrections)
    return [edit for edit in edits if edit.text != check.translation[edit.start : edit.end]]


def edits_between(old: str, new: str) -> Iterator[Edit]:
    """Word by word where that can be done, so that the tags and line breaks between words stay."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    if len(before) == len(after):
        blocks = [(at, at + 1, at, at + 1) for at in range(len(before))]
    else:
        blocks = [each[1:] for each in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()]
    for first, stop, new_first, new_stop in blocks:
        start = sum(map(len, before[:first]))
        yield Edit(start, start + sum(map(len, before[first:stop])), "".join(after[new_first:new_stop]))


def character_spans(passage: Passage, entry: Entry) -> list[Span]:
    """Where each character of a translation stands. The space that joins two places is not in the file."""
    spans: list[Span] = []
    for start, end in entry.places:
        if spans and start in entry.mid_word:
            spans.pop()
        spans += [*entry.escaping.spans(passage.raw, start, end), (end, end)]
    return spans


def edited(passage: Passage, edits: Iterable[tuple[Entry, Sequence[Edit]]]) -> str:
    copies, changes = _Copies(passage), list[tuple[int, int, str]]()
    for entry, own in edits:
        spans = character_spans(passage, entry) if own else []
        for edit in own:
            (anchor, side), text, dropped = _narrow(passage.raw, entry.translation, spans, edit)
            text = entry.escaping.encode(text)
            changes += [(span[side], span[side], text) for span in copies.of(anchor, entry.escaping)]
            changes += [(*span, "") for each in dropped for span in copies.of(each, entry.escaping)]
    return apply_edits(passage.raw, sorted(changes, key=lambda change: change[:2]))


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The edits are in order."""
    parts, done = [], 0
    for start, end, new in edits:
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _narrow(
    raw: str, translation: str, spans: list[Span], edit: Edit
) -> tuple[tuple[Span, int], str, list[Span]]:
    """The character that new letters go before or after, those letters, and the characters to drop."""
    old, new = translation[edit.start : edit.end], edit.text
    same_before = common_prefix_length(old, new)
    same_after = common_prefix_length(old[same_before:][::-1], new[same_before:][::-1])
    first, stop = edit.start + same_before, edit.end - same_after
    # New letters join the letters before them, so that a line break can't come between.
    is_replaced = first < stop and not translation[first].isspace()
    joins = first > 0 and not is_replaced and not translation[first - 1].isspace()
    is_break = [
        translation[at].isspace() and raw.startswith(("<", "\\"), spans[at][0]) for at in range(first, stop)
    ]
    dropped = [span for span, kept in zip(spans[first:stop], is_break, strict=True) if not kept]
    return (
        (spans[first - 1], 1) if joins else (spans[first], 0),
        new[same_before : len(new) - same_after],
        dropped,
    )


class _Copies:
    def __init__(self, passage: Passage) -> None:
        self._raw, self._copies = passage.raw, sorted(passage.copies)
        self._longest = max((end - start for (start, end), _ in self._copies), default=0)
        self._characters: dict[Copy, dict[Span, Span]] = {}

    def of(self, character: Span, escaping: Escaping) -> Iterator[Span]:
        """A character's span, and those of its copies and of theirs."""
        waiting = [character]
        while waiting:
            yield (span := waiting.pop())
            first, stop = (
                bisect_right(self._copies, at, key=lambda copy: copy.origin[0])
                for at in (span[0] - self._longest, span[0])
            )
            for copy in self._copies[first:stop]:
                if span[0] < span[1] <= copy.origin[1]:
                    if copy not in self._characters:
                        sides = (escaping.spans(self._raw, *place) for place in copy)
                        self._characters[copy] = dict(zip(*sides, strict=True))
                    waiting += filter(None, [self._characters[copy].get(span)])


def common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    """How many characters two texts, or how many items two lists, begin with in common."""
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))
