"""Feeds recordings to the translation service, a segment at a time."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable

import numpy as np

from sayso.audio import Recording, Samples, decode
from sayso.audit import Model
from sayso.errors import AudioError, ModelMismatchError
from sayso.mean_frame import MeanFrame
from sayso.orchestration.connection import Connection, Deadline
from sayso.pauses import Segment, is_silent, split_at_pauses
from sayso.v1 import common_pb2, translation_pb2
from sayso.wire import pack_audio, unpack_flat


async def segments_in(blocks: Iterable[Samples]) -> AsyncIterator[Segment]:
    segments = split_at_pauses(blocks)
    while segment := await asyncio.to_thread(next, segments, None):
        yield segment


def same_model(expected: Model, answer: common_pb2.Model, service: str) -> None:
    if answer.revision != expected.revision:
        other = unpack_flat(Model, answer)
        raise ModelMismatchError(
            f"the translation came from {expected}, but the {service} service runs {other}"
        )


async def mean_frame(
    connection: Connection, recordings: Iterable[Recording], timeout: float | None
) -> MeanFrame:
    model, total, count = None, np.zeros(1), 0
    for recording in recordings:
        async for segment in segments_in(decode(recording)):
            if is_silent(segment.samples):
                continue
            await connection.open("translation")
            request = translation_pb2.SumFramesRequest(audio=pack_audio(segment.samples))
            response = await connection.call("translation", "SumFrames", request, Deadline(timeout))
            model = model or unpack_flat(Model, response.model)
            same_model(model, response.model, "translation")
            total, count = total + np.array(response.sum), count + response.frame_count
    if not model:
        raise AudioError("no speech found in the recordings")
    return MeanFrame(model, count, tuple((total / count).tolist()))
