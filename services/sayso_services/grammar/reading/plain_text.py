"""A text as its reader sees it, and the way back from there to the text as it was written."""

from __future__ import annotations

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import accumulate

from sayso.results.judging import splice
from sayso.results.term import Inflection, Term
from sayso.text.edits import Edit, apply_edits, common_affixes
from sayso.text.markup import BLOCKS, MARKUP, PLACEHOLDER, STYLES

_STYLE = rf"</?(?:{STYLES})(?:[\s=][^<>]{{0,200}})?>|[{{\[]/?(?:{STYLES})(?:=[^\s{{}}\[\]]{{0,60}})?[}}\]]"
_LETTER = r"[^\W\d_]"
_WRITTEN = re.compile(
    r"(?P<reference>&(?:amp;)*#?\w{1,8};)"
    rf"|(?P<inside>(?:(?<={_LETTER})|(?<={_LETTER}-))(?:{_STYLE}|\u00ad){{1,8}}(?=-?{_LETTER}))"
    rf"|(?P<block></?(?i:{BLOCKS})(?:\s[^<>]{{0,200}})?/?>)"
    r"|(?P<line>(?i:<br\s*/?>)|\\n(?!\[))"
    rf"|(?P<markup>{MARKUP.pattern})"
    rf"|(?P<placeholder>{PLACEHOLDER})"
)
_MAY_DIFFER = re.compile(r"[&<{\[\\%$\u00ad\ufffc]")
STAND_IN = "#"
"""In place of a placeholder that stands alone. Like punctuation, it ends a phrase."""


class PlainText:
    """`written`, with some edits, which are in order."""

    def __init__(self, written: str, edits: Sequence[Edit]) -> None:
        self.written, self.edits = written, edits
        self.text = apply_edits(written, edits)
        growth = (len(edit.text) - (edit.end - edit.start) for edit in edits)
        self._shifts = [0, *accumulate(growth)]
        self._starts = [edit.start + shift for edit, shift in zip(edits, self._shifts, strict=False)]

    def offset(self, written: int) -> int:
        """Where an offset of the written text is in the plain one."""
        return max(written + self._shifts[bisect_left(self.edits, (written,))], 0)

    def span(self, at: int) -> tuple[int, int]:
        """Where a character is written."""
        count = bisect_right(self._starts, at)
        if count and at - self._starts[count - 1] < len(self.edits[count - 1].text):
            return self.edits[count - 1][:2]
        return at - self._shifts[count], at - self._shifts[count] + 1

    def restore(self, term: Term, word_of: Callable[[Inflection], Inflection] | None = None) -> Term:
        """A term of the plain text, as one of the written text."""
        words = tuple(map(word_of or self._word, term.words))

        def part(whole: Inflection) -> Inflection:
            inside = [
                new
                for old, new in zip(term.words, words, strict=True)
                if whole.start <= old.start < whole.end
            ]
            start, end = self.span(whole.start)[0], self.span(whole.end - 1)[1]
            return splice(self.written, inside, start, max([end, *(each.end for each in inside)]))

        group = part(term)
        return replace(
            term,
            **asdict(group),
            text=self.written[group.start : group.end],
            head=part(term.head),
            words=words,
        )

    def _word(self, word: Inflection) -> Inflection:
        """Letters that stay keep their spelling, and the tags among them."""
        spans, old = [self.span(at) for at in range(word.start, word.end)], self.text[word.start : word.end]
        start, end = spans[0][0], spans[-1][1]

        def respelt(form: str) -> str:
            before, after = common_affixes(old, form)
            dropped = spans[before : len(spans) - after]
            at = dropped[0][0] if dropped else spans[before - 1][1] if before else start
            edits = [(at, at, form[before : len(form) - after]), *((*span, "") for span in dropped)]
            return apply_edits(self.written[start:end], [(a - start, b - start, new) for a, b, new in edits])

        return Inflection(start, end, *map(respelt, (word.feminine, word.masculine, word.neutral)))


def without_codes(written: str, stand_in: str = STAND_IN) -> PlainText | None:
    """References are decoded, words that tags cut are whole, and blocks are apart. None if none are."""
    edits = list(_edits(written, stand_in)) if _MAY_DIFFER.search(written) else []
    return PlainText(written, edits) if edits else None


def _edits(written: str, stand_in: str) -> Iterator[Edit]:
    for found in _WRITTEN.finditer(written):
        start, end = found.span()
        if found["reference"]:
            if len(character := html.unescape(re.sub("^&(amp;)+(?=.)", "&", found[0]))) == 1:
                yield Edit(start, end, character)
        elif found["inside"]:
            yield Edit(start, end, "")
        elif found["block"] or found["line"]:
            yield Edit(end, end, "\n\n" if found["block"] else "\n")
        elif found["placeholder"]:
            is_glued = any(map(str.isalpha, written[start - 1 : start] + written[end : end + 1]))
            yield Edit(start, end, "\u200b" if is_glued else stand_in)
