"""Reads server-sent events, has those with text corrected, and writes them out again."""

from __future__ import annotations

import json
import re
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Iterable
from typing import Any

from sayso.answers import AnswerCheck, ChunkEvents
from sayso.errors import ServiceError
from sayso_services.gateway.problems import openai_error, problem_of
from sayso_services.gateway.proxy.response_events import ResponseEvents
from sayso_services.gateway.proxy.transcript_events import DELTA, DONE, SEGMENT, TranscriptEvents
from sayso_services.gateway.proxy.upstream import MAX_ANSWER_BYTES
from sayso_services.gateway.writing import Record, write_event

_END_OF_EVENT = re.compile(rb"(?:\r\n|\n|\r(?!\n)){2}")
_TEXT_OF = {DELTA: "delta", SEGMENT: "text", DONE: "text"}


async def corrected_events(chunks: AsyncIterable[bytes], check: AnswerCheck) -> AsyncGenerator[bytes, None]:
    """Events that hold no text pass as they are. If the upstream breaks off, no text is lost."""
    transcript, choices, is_named = TranscriptEvents(check), ChunkEvents(check), False
    response = ResponseEvents(check)

    def written(events: Iterable[Record]) -> bytes:
        return b"".join(write_event(each, each.get("type") if is_named else None) for each in events)

    async def remaining() -> bytes:
        return written([*await transcript.finish(), *await choices.finish(), *await response.finish()])

    try:
        async for raw in frames(chunks, _END_OF_EVENT):
            fields = [line.partition(b":")[::2] for line in raw.splitlines()]
            data = b"\n".join(value for name, value in fields if name == b"data").strip()
            is_named |= any(name == b"event" for name, _ in fields)
            event = parsed(data)
            if isinstance(event.get(_TEXT_OF.get(str(event.get("type")), "")), str):
                answer = written(await transcript.add(event))
            elif _has_choices(event):
                answer = written(await choices.add(event))
            elif str(event.get("type")).startswith("response."):
                answer = written(await response.add(event))
            elif data == b"[DONE]" or event.get("error") or event.get("type") == "error":
                answer = await remaining() + raw
            else:
                if data and not event:
                    check.report.add_unchecked("failed")
                answer = raw
            if answer:
                yield answer
        yield await remaining()
    except ServiceError as error:
        check.report.add_unchecked("failed")
        yield await remaining() + write_event({"error": openai_error(problem_of(error))})


async def frames(chunks: AsyncIterable[bytes], ending: re.Pattern[bytes]) -> AsyncIterator[bytes]:
    """Each event or line, with its ending. The last may lack one, and gets it."""
    unread = bytearray()
    async for chunk in chunks:
        searched, done = max(len(unread) - 3, 0), 0
        unread += chunk
        while end := ending.search(unread, max(searched, done)):
            yield bytes(unread[done : (done := end.end())])
        del unread[:done]
        if len(unread) > MAX_ANSWER_BYTES:
            raise ServiceError(
                f"the upstream sent an event of over {MAX_ANSWER_BYTES >> 20} MB; check its URL"
            )
    if unread.strip():
        yield bytes(unread.rstrip()) + b"\n\n"


def parsed(data: bytes) -> Record:
    try:
        event: Any = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return event if isinstance(event, dict) else {}


def _has_choices(event: Record) -> bool:
    choices = event.get("choices")
    return isinstance(choices, list) and all(
        isinstance(each, dict) and isinstance(each.get("index", 0), int) for each in choices
    )
