"""Splits decoded audio into segments without blocking the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable

from sayso.audio import Samples
from sayso.audio.pauses import Segment, split_at_pauses


async def segments_in(blocks: Iterable[Samples]) -> AsyncIterator[Segment]:
    segments = split_at_pauses(blocks)
    while segment := await asyncio.to_thread(next, segments, None):
        yield segment
