"""Corrects text that arrives in deltas, and holds back only its unfinished sentence."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.files.passage import Entry
from sayso.files.voices.labels import find_changes
from sayso.files.voices.names import VoiceHints
from sayso.live.context import LONGEST_UNFINISHED, Context, forced_end
from sayso.live.deltas import end_of_first_sentence
from sayso.results.check import Check, Row


class TextStream:
    """What `add` and `finish` return adds up to the corrected text.

    `check` gives None for a row that it could not check, whose text then passes as it is. `accept` is shown
    the check of each part that becomes final, and says whether to correct it.
    `source` gives the English so far.
    """

    def __init__(
        self,
        language: str,
        declarations: Declarations,
        check: Callable[[Row], Awaitable[Check | None]],
        accept: Callable[[Check], bool],
        source: Callable[[], str | None],
    ) -> None:
        self._language, self._check, self._accept, self._source = language, check, accept, source
        self._cast, self._context = Cast(declarations), Context(language)
        self._hints, self._voice = VoiceHints(declarations.names), Entry(0, "", (), is_voice_unsure=True)
        self.held = ""
        self.voices = self._cast.voices
        """Those who have spoken, as `Declarations.names` has them."""

    async def add(self, delta: str) -> str:
        self.held += delta
        return await self._release(is_last=False)

    async def finish(self) -> str:
        return await self._release(is_last=True)

    async def _release(self, is_last: bool) -> str:
        released = []
        while self.held:
            end = end_of_first_sentence(self.held, self._language)
            runs_on = not end and len(self.held) > LONGEST_UNFINISHED
            if not (end or runs_on or is_last):
                break
            new = self.held[: end or LONGEST_UNFINISHED + 1]
            if length := self._read_label(new) if new.strip() else len(new):
                released.append(new[:length])
            else:
                length, text = await self._correct(new, runs_on)
                released.append(text)
            self.held = self.held[length:]
        return "".join(released)

    def _read_label(self, new: str) -> int:
        """The length of the label, such as "ANA:", with which a sentence opens. It changes the voice."""
        change = next(find_changes(text := new.lstrip(), self._hints, expects_label=False), None)
        if not change or change.start or not change.voice:
            return 0
        self._voice = Entry(0, "", (), voice=change.voice, is_voice_unsure=not change.is_sure)
        self._context.skip("", None)
        return len(new) - len(text) + change.end if change.is_sure else 0

    async def _correct(self, new: str, runs_on: bool) -> tuple[int, str]:
        """How much of `new` is final, and what to send for that."""
        cast, context, source = self._cast, self._context, self._source()
        cast.meet([said := replace(self._voice, translation=new)])
        if not (check := await self._check(context.row(new, cast.row(said), source))):
            context.skip(new, source)
            return len(new), new
        found = context.of_new(check, source)
        end = forced_end(new, found.terms) if runs_on else len(new)
        final = cast.revise(said, context.finalise(found, end, source))
        return end, final.corrected if self._accept(final) else new[:end]
