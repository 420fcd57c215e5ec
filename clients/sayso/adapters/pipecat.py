"""A Pipecat frame processor, for the place between a language model and the speech synthesis."""

from __future__ import annotations

from pipecat.frames.frames import (
    EndFrame,
    Frame,
    InterruptionFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
)
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from sayso.guard import Guard, Turn


class SaysoProcessor(FrameProcessor):
    """With the `context` of an agent that translates, each turn's English is read from it."""

    def __init__(self, guard: Guard, context: LLMContext | None = None) -> None:
        super().__init__()
        self._guard, self._llm_context = guard, context
        self._turn: Turn | None = None
        self._skips_speech: bool | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        # The text of a model that speaks by itself stays out of the context, and must match its audio.
        if (
            isinstance(frame, LLMTextFrame)
            and frame.append_to_context
            and direction is FrameDirection.DOWNSTREAM
        ):
            self._turn, self._skips_speech = self._turn or self._begin_turn(), frame.skip_tts
            frame.text = await self._turn.add(frame.text)
            if not frame.text:
                return
        elif isinstance(frame, InterruptionFrame):
            self._turn = None
        elif isinstance(frame, LLMFullResponseStartFrame):
            await self._finish_turn()
            self._turn = self._begin_turn()
        elif isinstance(frame, LLMFullResponseEndFrame | EndFrame):
            await self._finish_turn()
        await self.push_frame(frame, direction)

    def _begin_turn(self) -> Turn:
        return self._guard.turn(messages=self._llm_context.get_messages() if self._llm_context else ())

    async def _finish_turn(self) -> None:
        turn, self._turn = self._turn, None
        if turn and (text := await turn.finish()):
            rest = LLMTextFrame(text)
            rest.skip_tts = self._skips_speech
            await self.push_frame(rest)
