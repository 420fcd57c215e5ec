"""Averages the encoder's output over recordings, through the translation service."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from sayso.audio import Recording, decode
from sayso.audio.pauses import is_silent
from sayso.errors import AudioError
from sayso.results.audit import Model
from sayso.results.mean_frame import MeanFrame
from sayso.transport import rpcs
from sayso.transport.audio_wire import pack_audio
from sayso.transport.connection import Connection, Deadline
from sayso.transport.wire import unpack_flat
from sayso.v1 import translation_pb2
from sayso.workflows.audit.preferences import require_same_model
from sayso.workflows.audit.segments import segments_in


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
            response = await connection.call(rpcs.SUM_FRAMES, request, Deadline(timeout))
            model = model or unpack_flat(Model, response.model)
            require_same_model(model, response.model, "translation")
            total, count = total + np.array(response.sum), count + response.frame_count
    if not model:
        raise AudioError("no speech found in the recordings; give at least one in which someone speaks")
    return MeanFrame(model, count, tuple((total / count).tolist()))
