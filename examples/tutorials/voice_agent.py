"""A Pipecat agent that says an English sentence in Spanish, in the gender that its speaker declared.

python voice_agent.py 127.0.0.1:50051 "I was lost." > speech.pcm
"""

import asyncio
import sys

from pipecat.frames.frames import EndFrame, LLMContextFrame, TTSAudioRawFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.workers.runner import WorkerRunner

from sayso import AsyncClient, Guard
from sayso.adapters.pipecat import SaysoProcessor


class Loudspeaker(FrameProcessor):
    """In place of a call's transport."""

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, TTSAudioRawFrame):
            sys.stdout.buffer.write(frame.audio)
        await self.push_frame(frame, direction)


async def main(server, said):
    context = LLMContext([{"role": "system", "content": "Translate into Spanish."}])
    llm, tts = OpenAILLMService(), OpenAITTSService()

    guard = Guard(AsyncClient(server), "es", speaker="feminine")
    await guard.preload()
    pipeline = Pipeline([llm, SaysoProcessor(guard, context), tts, Loudspeaker()])

    worker, runner = PipelineWorker(pipeline), WorkerRunner()
    context.add_message({"role": "user", "content": said})
    await worker.queue_frames([LLMContextFrame(context), EndFrame()])
    await runner.add_workers(worker)
    await runner.run()


asyncio.run(main(*sys.argv[1:]))
