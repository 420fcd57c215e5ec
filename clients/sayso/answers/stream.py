"""Corrects a language model's text as it comes, to the same result as the whole answer would get.

The words before the first that could vary leave at once. The rest of a sentence leaves when it ends, if
nothing that is still to come can bear on it. Otherwise it waits, with all that follows, for the answer's end.
The whole answer is then checked, and the report is of that.
"""

from __future__ import annotations

import re
from dataclasses import replace

from sayso.answers import layouts
from sayso.answers.check import AnswerCheck
from sayso.answers.prose import correct_answer
from sayso.errors import InputError
from sayso.live import TextStream
from sayso.results.check import Check, Row

SENT_TOO_SOON = "Some text had been sent when later text showed that it needed another form."

_OPENINGS = tuple(f"<{name}>" for name in layouts.REASONING_TAGS)
_CLOSING = re.compile(rf"</(?:{'|'.join(layouts.REASONING_TAGS)})>")
_LAYOUT = re.compile(r"""`|-->|WEBVTT|Original>|<\w|</|\n\s?[{\[]|\A\s*(?:\{|\[\s*(?:["{\[]|\Z))""")
_WHOLE_WORDS = re.compile(r".*\S(?=\s)", re.DOTALL)
_QUOTATION_MARK = re.compile('["«»“”„]')
_LONGEST_MARK = 16
"""Of what the patterns above match, which may lie across two deltas."""


class AnswerStream:
    """What `add` and `finish` return adds up to `sent`, and their deltas to `received`."""

    def __init__(self, check: AnswerCheck, waits: bool = False) -> None:
        self._check, self._waits = check, waits or check.declarations.people is not None
        self._sentences = TextStream(
            check.language, check.declarations, self._check_row, self._accept, lambda: check.source
        )
        self.received = self.sent = ""
        self._start: int | None = None
        """Where the text after the reasoning starts, once that is known."""
        self._released = self._read = 0
        """How much of what was received has left, and how much has been looked at."""
        self._early = ""
        """The opening of the unfinished sentence, which has left as it came."""
        self._may_screen = True
        self.is_open = True

    async def add(self, delta: str) -> str:
        self.received += delta
        if self._waits:
            return ""
        reasoning = self._pass_reasoning() if self._start is None else ""
        if self._start is None:
            return reasoning
        recent = self.received[max(self._read - _LONGEST_MARK, self._start) :]
        found = _LAYOUT.search(recent if self._read <= self._start + _LONGEST_MARK else "." + recent)
        self._waits = bool(found) and recent.strip() != "["  # It may open JSON, or a label.
        if found:
            return reasoning
        new, self._read = self.received[self._read :], len(self.received)
        text = ""
        try:
            text = await self._sentences.add(new)
        except InputError:  # The whole answer's check reports it.
            self._waits = True
        self._waits |= bool(text) and not text.startswith(self._early[: len(text)])
        if self._waits:
            return reasoning
        return reasoning + self._release_sentences(text) + await self._release_invariable()

    async def finish(self) -> str:
        self.is_open, whole = False, await correct_answer(self.received, self._check)
        if whole.startswith(self.sent):
            return self._release(whole[len(self.sent) :], len(self.received))
        self._check.report.warn(SENT_TOO_SOON, needs_review=True)
        return self._release(self.received[self._released :], len(self.received))  # Never half of a group.

    def _release(self, text: str, end: int) -> str:
        self.sent, self._released = self.sent + text, end
        return text

    def _release_sentences(self, text: str) -> str:
        if not text:
            return ""
        new, self._early, self._may_screen = text[len(self._early) :], self._early[len(text) :], True
        return self._release(new, self._read - len(self._sentences.held) + len(self._early))

    async def _release_invariable(self) -> str:
        """A word is whole once a space follows it."""
        held = self._sentences.held[len(self._early) :]
        if not self._may_screen or not (whole := _WHOLE_WORDS.match(held)):
            return ""
        new = held[: await self._check.invariable_length(whole[0])]
        self._early, self._may_screen = self._early + new, new == whole[0]
        return self._release(new, self._released + len(new))

    def _pass_reasoning(self) -> str:
        opening = self.received[: 4 * _LONGEST_MARK].lstrip()
        if not opening.startswith(_OPENINGS):
            self._start = None if any(each.startswith(opening) for each in _OPENINGS) else 0
            return ""
        closing = _CLOSING.search(self.received, max(self._released - _LONGEST_MARK, 0))
        self._read = closing.end() if closing else len(self.received)
        self._start = self._read if closing else None
        return self._release(self.received[self._released : self._read], self._read)

    async def _check_row(self, row: Row) -> Check | None:
        """What rests on the English must wait, since only the whole answer shows which sentence is which."""
        checks = await self._check.check_rows([row, *[replace(row, source=None)] * bool(row.source)])
        self._waits |= not checks or checks[0].corrected != checks[-1].corrected
        if checks and row.source:
            self._waits |= any(each.needs_review for each in checks)
        return checks[0] if checks else None

    def _accept(self, check: Check) -> bool:
        """A later mark may close a quotation, and a later label may show a second voice."""
        is_at_stake = check.corrected != check.translation or check.needs_review
        has_voices = bool(self._sentences.voices) and not self._check.declarations.speaker.says_whose
        self._waits |= is_at_stake and (has_voices or bool(_QUOTATION_MARK.search(self.received)))
        return self._check.corrects
