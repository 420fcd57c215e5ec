"""Splits decoded audio into segments without blocking the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterable, Sequence

from sayso.audio import Samples
from sayso.audio.pauses import Segment, split_at_times


async def segments_in(blocks: Iterable[Samples], cuts: Sequence[float] = ()) -> AsyncGenerator[Segment, None]:
    """`cuts` are times in seconds that no segment runs across."""
    segments = split_at_times(blocks, cuts)
    while segment := await asyncio.to_thread(next, segments, None):
        yield segment
