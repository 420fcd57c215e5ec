"""Corrects text that arrives in deltas, and holds back only its unfinished sentence."""

from __future__ import annotations

from sayso.files.passage import Entry
from sayso.files.voices.labels import find_changes
from sayso.workflows.check.live.context import LONGEST_UNFINISHED, Context, forced_end
from sayso.workflows.check.live.deltas import end_of_first_sentence
from sayso_services.gateway.proxy.checking import AnswerCheck


class StreamedText:
    """What `add` and `finish` return adds up to the corrected text. What can't be checked passes as it is."""

    def __init__(self, check: AnswerCheck) -> None:
        self._check, self._context = check, Context(check.language)
        self._voice = Entry(0, "", (), is_voice_unsure=True)
        self.held = ""

    async def add(self, delta: str) -> str:
        self.held += delta
        return await self._release(is_last=False)

    async def finish(self) -> str:
        return await self._release(is_last=True)

    async def _release(self, is_last: bool) -> str:
        released = []
        while self.held:
            end = end_of_first_sentence(self.held, self._check.language)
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
        change = next(find_changes(text := new.lstrip(), self._check.hints, expects_label=False), None)
        if not change or change.start or not change.voice:
            return 0
        self._voice = Entry(0, "", (), voice=change.voice, is_voice_unsure=not change.is_sure)
        self._context.skip("", None)
        return len(new) - len(text) + change.end if change.is_sure else 0

    async def _correct(self, new: str, runs_on: bool) -> tuple[int, str]:
        """How much of `new` is final, and what to send for that."""
        check, context = self._check, self._context
        check.meet([self._voice])
        if not (checks := await check.check([context.row(new, check.row(self._voice), check.source)])):
            context.skip(new, check.source)
            return len(new), new
        found = context.of_new(checks[0], check.source)
        end = forced_end(new, found.terms) if runs_on else len(new)
        accepted = check.accept(self._voice, context.finalise(found, end, check.source))
        return end, accepted.corrected if accepted else new[:end]
