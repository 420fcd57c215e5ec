"""Checks the new part of a growing text with the few final sentences before it, and with their English."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso.limits import MAX_TEXT_CHARACTERS
from sayso.live.quotations import IN_A_QUOTATION, OpenQuotation
from sayso.results.check import Check, Row
from sayso.results.judging import doubting, shifted, with_terms
from sayso.results.term import Term
from sayso.text.edits import corrections
from sayso.text.growing_alignment import GrowingAlignment
from sayso.text.sentences import split_sentences

LONGEST_UNFINISHED = 400
"""Past this many characters with no end of a sentence, the first of them become final."""
ALREADY_SENT = "Some of its words were already final when the rest came."

_LOOK_AHEAD = 150
_CONTEXT_PARTS = 5
"""As far as a quotation or reported speech reaches."""
_CONTEXT_CHARACTERS = 800
_MOST_ALIGNED = 32


class _Part(NamedTuple):
    text: str
    """As it came, without corrections."""
    sentences: int


class Context:
    """A check costs the same however much text is final."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._parts: list[_Part] = []
        self._alignment = GrowingAlignment(_MOST_ALIGNED)
        self._last_aligned: tuple[object, GrowingAlignment] = None, self._alignment
        self._quotation, self._is_start = OpenQuotation(), True

    @property
    def _text(self) -> str:
        return "".join(part.text for part in self._parts)

    def row(self, new: str, declared: Row, source: str | None) -> Row:
        """What to check for `new`. `source` is all the English so far."""
        count = sum(part.sentences for part in self._parts) + len(self._sentences(new))
        if source and not (self._is_start and len(split_sentences(source[:_CONTEXT_CHARACTERS])) <= 1):
            source = self._aligned(new, source).source_of_last(count, source)
        source = source and source[:MAX_TEXT_CHARACTERS]
        return replace(declared, translation=self._text + new, source=source or None, pauses=())

    def of_new(self, check: Check, source: str | None) -> Check:
        """The check of a `row`, for its new text alone."""
        new = _part(check, len(self._text), len(check.translation))
        quoted = self._quotation.reach(new.translation, source)
        return doubting(new, lambda term: term.start < quoted and new.would_change(term), IN_A_QUOTATION)

    def finalise(self, check: Check, end: int, source: str | None) -> Check:
        """Make the first `end` characters of the new text final, and return their part of `of_new`."""
        final = _part(check, 0, end)
        if final.is_untranslated:
            self.skip(final.translation, source)
        else:
            self._add(final.translation, source)
        return final

    def skip(self, text: str, source: str | None) -> None:
        """Pass over text that says nothing about what follows, and forget what came before it."""
        self._add(text, source)
        self._parts, self._is_start = [], False

    def _add(self, text: str, source: str | None) -> None:
        self._quotation.read(text)
        if source:
            self._alignment = self._aligned(text, source)
        self._parts.append(_Part(text, len(self._sentences(text))))
        while len(self._parts) > _CONTEXT_PARTS or (
            self._parts[1:] and len(self._text) > _CONTEXT_CHARACTERS
        ):
            del self._parts[0]
            self._is_start = False

    def _aligned(self, text: str, source: str) -> GrowingAlignment:
        if self._last_aligned[0] != (key := (self._alignment, text, source)):  # `finalise` follows `row`.
            alignment = self._alignment
            for sentence in self._sentences(text):
                alignment = alignment.after(sentence, source)
            self._last_aligned = key, alignment
        return self._last_aligned[1]

    def _sentences(self, text: str) -> list[str]:
        sentences = (text[start:end] for start, end in split_sentences(text, self._language))
        return [each for each in sentences if any(map(str.isalnum, each))]


def forced_end(text: str, terms: Sequence[Term]) -> int:
    """Where to cut text that runs on: well before its end, between words, and outside any term."""
    end = len(text) - _LOOK_AHEAD
    end = space if (space := text.rfind(" ", end // 2, end)) > 0 else end
    return next((term.start or term.end for term in terms if term.start < end < term.end), end)


def _part(check: Check, start: int, end: int) -> Check:
    """A term that ends in the stretch belongs to it. If it needs a change before `start`, it is too late."""
    text = check.translation[start:end]
    if not check.rewrites:
        return replace(check, translation=text)
    late = [edit.start for edit in corrections(check) if edit.start < start]
    terms = [
        _too_late(term, start, check.translation) if term.start < start else term
        for term in check.terms
        if start < term.end <= end and (term.start >= start or any(term.start <= at for at in late))
    ]
    return with_terms(replace(check, translation=text), [shifted(term, -start) for term in terms])


def _too_late(term: Term, start: int, text: str) -> Term:
    kept = text[start : term.end]
    return replace(
        term, start=start, text=kept, words=(), doubtful=True, needs_review=True, reason=ALREADY_SENT
    )
