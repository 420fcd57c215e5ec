"""Corrects a translation that is still growing, and decides how much of it is final.

A sentence is final once two partials in a row agree on it and the next has begun. No less will do, since a
late word can change an early one: "Soy un" may go on "buen médico" or "desastre".
"""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from sayso.files.editing import common_prefix_length
from sayso.results.check import Row
from sayso.results.judging import fixed, splice
from sayso.text.sentences import split_sentences
from sayso_services.grammar.checker import Checker

_WORD = re.compile(r"(\w+)(?:\s?[.,;:!?…”»)]|\")*")
"""With the marks that close it."""
_LOOK_BACK = 60
"""How many words of the final text are sought in a partial that has revised it."""


class Captioner:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._final = ""
        self._heard = self._last_rest = ""
        """The last partial, as it came: what is final of it, and the rest."""

    def update(self, row: Row, ends: bool) -> tuple[str, str]:
        """The final and the pending text, given the whole utterance so far."""
        text = row.translation
        done = self._end_of_final(text)
        agreed = done + common_prefix_length(text[done:], self._last_rest)
        finished = split_sentences(text[done:], self._checker.language)[:-1]
        stops = [done + end for _, end in finished if done + end <= agreed]
        settled = len(text) if ends else max(stops, default=done)
        is_declared = row.speaker or row.addressee or row.we or row.listeners
        terms = self._checker.check_row(row).terms if is_declared else ()
        declared = (
            (term, row.declared if term.marks_speaker else term.is_declared and term.declared)
            for term in terms
        )
        words = [fixed(word, gender) for term, gender in declared if gender for word in term.words]

        def corrected(start: int, end: int) -> str:
            within = [word for word in words if start <= word.start and word.end <= end]
            return splice(text, within, start, end).neutral

        self._final += corrected(done, settled)
        self._heard, self._last_rest = text[:settled], text[settled:]
        caption = self._final, corrected(settled, len(text))
        if ends:
            self._final = self._heard = self._last_rest = ""
        return caption

    def _end_of_final(self, text: str) -> int:
        """Where the text that is already final ends in a partial, which may have revised it.

        Only words are aligned, since any sentence's full stop would match any other's.
        """
        if text.startswith(self._heard):
            return len(self._heard)
        old, new = _WORD.findall(self._heard.casefold()), list(_WORD.finditer(text))
        first = max(min(len(old), len(new)) - _LOOK_BACK, 0)
        near = [word[1].casefold() for word in new[first : first + 3 * _LOOK_BACK]]
        pending = _WORD.findall(self._last_rest.casefold())[:_LOOK_BACK]
        kept = old[first:][-2 * _LOOK_BACK :]
        changes = SequenceMatcher(None, kept + pending, near, autojunk=False).get_opcodes()
        for _, start, end, new_start, new_end in changes:
            if start < len(kept) <= end:
                last = first + min(new_start + len(kept) - start, new_end)
                return new[last - 1].end() if last else 0
        return 0
