"""Prints what a LiveKit agent says in two turns, between which the declaration changes."""

import asyncio
import sys

from livekit.agents import Agent, AgentSession
from livekit.plugins import openai

from sayso import AsyncClient, Guard
from sayso.adapters.livekit import guarded

guard = Guard(AsyncClient(sys.argv[1]), "es")


class Interpreter(Agent):
    def llm_node(self, chat_ctx, tools, model_settings):
        return guarded(guard, Agent.default.llm_node(self, chat_ctx, tools, model_settings), chat_ctx)


async def main():
    async with AgentSession(
        llm=openai.LLM(), vad=None, turn_handling={"turn_detection": "manual"}
    ) as session:
        await session.start(Interpreter(instructions="Translate into Spanish."))
        for gender in ("feminine", "neutral"):
            guard.declare(speaker=gender)
            result = await session.run(user_input="I was lost.")
            print(result.events[-1].item.text_content)


asyncio.run(main())
