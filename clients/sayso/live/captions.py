"""Corrects a translation whose end may be revised, and decides how much of it is final.

A sentence is final once two partials in a row agree on it and the next has begun. No less will do, since a
late word can change an early one: "Soy un" may go on "buen médico" or "desastre".
"""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from sayso.limits import MAX_TEXT_CHARACTERS, validate_text
from sayso.live.context import LONGEST_UNFINISHED, Context, forced_end
from sayso.results.caption import Caption, Partial
from sayso.results.check import Check, Row
from sayso.results.finding import Verdict
from sayso.text.edits import Edit, apply_edits, common_prefix_length, corrections
from sayso.text.sentences import ends_sentence, split_sentences
from sayso.text.tokens import WORD_CHARACTER

_WORD = re.compile(rf"({WORD_CHARACTER}+)(?:\s?[.,;:!?…।”»)]|\")*")
_INSIDE_A_WORD = re.compile(WORD_CHARACTER * 2)
"""With the marks that close it."""
_LOOK_BACK = 60
"""How many words of the final text are sought in a partial that has revised it."""
_SEARCHED_CHARACTERS = 2_000


class Captioner:
    """For each partial, call `row`, check that row, and give the result to `caption`."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._begin_utterance()

    def _begin_utterance(self) -> None:
        self._context, self._final, self._needs_review = Context(self._language), "", False
        self._heard = self._last_rest = ""
        """The last partial, as it came: what is final of it, and the rest."""
        self._shown: list[Edit] = []
        """The corrections in that rest."""
        self._source_length = 0

    def row(self, partial: Partial, declared: Row) -> Row:
        text, source = partial.translation, partial.source or ""
        rest = text[self._end_of_final(text) :]
        validate_text(rest, "translation that is not yet final")
        validate_text(source[self._source_length :], "new part of the source")
        if len(rest) > MAX_TEXT_CHARACTERS // 2:  # There may be no room for what came before.
            self._context.skip("", None)
        return self._context.row(rest, declared, source)

    def caption(self, partial: Partial, check: Check) -> Caption:
        check = self._context.of_new(check, partial.source)
        text, rest = partial.translation, check.translation
        agreed = common_prefix_length(rest, self._last_rest)
        end = len(rest) if partial.ends else self._end_of_settled(check, agreed)
        if end:
            final = self._context.finalise(check, end, partial.source)
            self._final += final.corrected
            self._needs_review |= final.needs_review or final.verdict is Verdict.WRONG_LANGUAGE
        edits = self._steadied(rest, corrections(check), agreed)
        self._shown = [
            Edit(each.start - end, each.end - end, each.text) for each in edits if each.start >= end
        ]
        self._heard, self._last_rest = text[: len(text) - len(rest) + end], rest[end:]
        self._source_length = len(partial.source or "")
        caption = Caption(self._final, apply_edits(rest[end:], self._shown), self._needs_review)
        if partial.ends:
            self._begin_utterance()
        return caption

    def _end_of_settled(self, check: Check, agreed: int) -> int:
        """Text that runs on, or that keeps being revised, settles all the same."""
        rest = check.translation
        finished = split_sentences(rest, self._language)[:-1]
        end = max((end for _, end in finished if end <= agreed), default=0)
        if len(rest) - end > LONGEST_UNFINISHED and (self._last_rest or not finished):
            return forced_end(rest, check.terms)
        return end

    def _steadied(self, rest: str, edits: list[Edit], agreed: int) -> list[Edit]:
        """A correction that was shown stays until its sentence ends, so that no word flickers."""
        if not self._shown or ends_sentence(rest) or not (spans := split_sentences(rest, self._language)):
            return edits
        kept = [
            shown
            for shown in self._shown
            if spans[-1][0] <= shown.start
            and shown.end <= agreed
            and not _INSIDE_A_WORD.match(rest, shown.end - 1)
            and not any(edit.start < shown.end and shown.start < edit.end for edit in edits)
        ]
        return sorted([*edits, *kept])

    def _end_of_final(self, text: str) -> int:
        """Where the text that is already final ends in a partial, which may have revised it.

        Only words are aligned, since any sentence's full stop would match any other's.
        """
        if text.startswith(self._heard):
            return len(self._heard)
        base = max(min(len(self._heard), len(text)) - _SEARCHED_CHARACTERS, 0)
        old = _WORD.findall(self._heard[base : base + 2 * _SEARCHED_CHARACTERS].casefold())
        new = list(_WORD.finditer(text, base, base + 3 * _SEARCHED_CHARACTERS))
        first = max(min(len(old), len(new)) - _LOOK_BACK, 0)
        near = [word[1].casefold() for word in new[first : first + 3 * _LOOK_BACK]]
        pending = _WORD.findall(self._last_rest.casefold())[:_LOOK_BACK]
        kept = old[first:][-2 * _LOOK_BACK :]
        changes = SequenceMatcher(None, kept + pending, near, autojunk=False).get_opcodes()
        for _, start, end, new_start, new_end in changes:
            if start < len(kept) <= end:
                last = first + min(new_start + len(kept) - start, new_end)
                return new[last - 1].end() if last else base
        return base
