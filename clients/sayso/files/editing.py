"""Changes the translations of a passage, and no other character of it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from sayso.files.line_breaks import kept_in_lines
from sayso.files.passage import Copy, Entry, Escaping, Passage
from sayso.text.edits import Edit, common_affixes
from sayso.text.markup import OBJECT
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
    """Each entry's edits are in order."""
    raw, copies, changes = passage.raw, _Copies(passage), list[Edit]()
    for entry, own in edits:
        spans, escaping = character_spans(passage, entry) if own else [], entry.escaping
        breaks = [at for at, (start, end) in enumerate(spans[:-1]) if start == end]
        for edit in kept_in_lines(entry, breaks, own):
            (anchor, side), text, dropped = _narrow(raw, entry.translation, spans, edit)
            for span in copies.of(anchor, escaping):
                is_lowered = raw[slice(*span)] == raw[slice(*anchor)].lower() != raw[slice(*anchor)]
                new = escaping.write(text.lower() if is_lowered else text, raw, span[side])
                changes.append(Edit(span[side], span[side], new))
            changes += [Edit(*span, "") for each in dropped for span in copies.of(each, escaping)]
    return passage.rewrite(raw, sorted(changes, key=lambda change: change[:2])) if changes else raw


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
    is_markup = [
        translation[at] == OBJECT or (translation[at].isspace() and raw.startswith(("<", "\\"), spans[at][0]))
        for at in range(first, stop)
    ]
    dropped = [span for span, kept in zip(spans[first:stop], is_markup, strict=True) if not kept]
    return (
        (spans[first - 1], 1) if joins else (spans[first], 0),
        new[same_before : len(new) - same_after].replace(OBJECT, ""),
        dropped,
    )


class _Copies:
    def __init__(self, passage: Passage) -> None:
        self._raw = passage.raw
        self._by_size: dict[int, list[Copy]] = {}
        """Copies of about one length, so that a long one doesn't widen the search among the short."""
        for copy in sorted(passage.copies):
            self._by_size.setdefault(1 << (copy.origin[1] - copy.origin[0]).bit_length(), []).append(copy)
        self._characters: dict[Copy, dict[Span, Span]] = {}

    def of(self, character: Span, escaping: Escaping) -> Iterator[Span]:
        """A character's span, and those of its copies and of theirs."""
        waiting = [character]
        while waiting:
            yield (span := waiting.pop())
            for copy in self._around(span):
                if copy not in self._characters:
                    sides = (escaping.spans(self._raw, *place) for place in copy)
                    self._characters[copy] = dict(zip(*sides, strict=True))
                waiting += filter(None, [self._characters[copy].get(span)])

    def _around(self, span: Span) -> Iterator[Copy]:
        for size, copies in self._by_size.items():
            first, stop = (
                bisect_right(copies, at, key=lambda copy: copy.origin[0]) for at in (span[0] - size, span[0])
            )
            yield from (copy for copy in copies[first:stop] if span[0] < span[1] <= copy.origin[1])
