"""A wrapper for the `llm_node` of a LiveKit agent."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator

from livekit.agents import FlushSentinel
from livekit.agents.llm import ChatChunk, ChatContext

from sayso.guard import Guard, UntilFailure


async def guarded(
    guard: Guard, node: AsyncIterable[ChatChunk | str | FlushSentinel], context: ChatContext | None = None
) -> AsyncIterator[ChatChunk | str | FlushSentinel]:
    """The node's output, corrected. With the `context` of an agent that translates, the English is used."""
    said = context.messages() if context else ()
    messages = [{"role": each.role, "content": each.text_content} for each in said]
    turn, stream = guard.turn(messages=messages), UntilFailure(node)
    async for chunk in stream:
        if isinstance(chunk, str):
            yield await turn.add(chunk)
        elif isinstance(chunk, FlushSentinel):  # What is held must be spoken now.
            yield await turn.finish()
            yield chunk
            turn = guard.turn(messages=messages)
        elif chunk.delta and chunk.delta.content:
            delta = chunk.delta.model_copy(update={"content": await turn.add(chunk.delta.content)})
            yield chunk.model_copy(update={"delta": delta})
        else:
            yield chunk
    yield await turn.finish()
    stream.raise_failure()
