"""Prints the text frames that leave the processor, with whether each skips speech."""

import asyncio
import json
import sys

from pipecat.frames import frames
from pipecat.tests.utils import SleepFrame, run_test

from sayso import AsyncClient, Guard
from sayso.adapters.pipecat import SaysoProcessor


def answer(*deltas, skips_speech=None):
    texts = [frames.LLMTextFrame(each) for each in deltas]
    for each in texts:
        each.skip_tts = skips_speech
    return [frames.LLMFullResponseStartFrame(), *texts]


async def main():
    guard = Guard(AsyncClient(sys.argv[1]), "es", speaker="feminine")
    await guard.preload()
    sent = [
        *answer("Cans", "ado"),
        SleepFrame(1),
        frames.InterruptionFrame(),
        SleepFrame(1),
        *answer("Estoy ", "listo", skips_speech=True),
        frames.LLMFullResponseEndFrame(),
        *answer("Soy médico"),
    ]
    left, _ = await run_test(SaysoProcessor(guard), frames_to_send=sent, start_timeout=60)
    print(json.dumps([(each.text, each.skip_tts) for each in left if isinstance(each, frames.LLMTextFrame)]))


asyncio.run(main())
