"""Changes the translations of a passage, and no other character of it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from sayso.files.passage import Copy, Entry, Escaping, Passage
from sayso.text.edits import Edit, apply_edits, common_affixes
from sayso.text.sentences import Span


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


def _narrow(
    raw: str, translation: str, spans: list[Span], edit: Edit
) -> tuple[tuple[Span, int], str, list[Span]]:
    """The character that new letters go before or after, those letters, and the characters to drop."""
    old, new = translation[edit.start : edit.end], edit.text
    same_before, same_after = common_affixes(old, new)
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
