"""Corrects the answers of Ollama's own routes, which stream as lines of JSON."""

from __future__ import annotations

import json
import re
from collections.abc import AsyncGenerator, AsyncIterable

from sayso.answers import MEMBER, AnswerCheck, AnswerStream, correct_answer, put_text, text_at
from sayso.errors import ServiceError
from sayso_services.gateway.proxy.event_stream import frames, parsed
from sayso_services.gateway.writing import Record, write_json

_END_OF_LINE = re.compile(rb"\n")


def _path(part: Record) -> tuple[str, ...]:
    return ("message", "content") if "message" in part else ("response",)


async def correct_whole(body: str, check: AnswerCheck) -> Record:
    answer: Record = json.loads(body)
    put_text(answer, _path(answer), await correct_answer(text_at(answer, _path(answer)), check))
    await _correct_calls(answer, check)
    return answer


async def _correct_calls(part: Record, check: AnswerCheck) -> None:
    """Each comes whole, with its arguments as an object."""
    calls = text_at(part, ("message", "tool_calls"))
    for call in calls if isinstance(calls, list) else ():
        if isinstance(arguments := text_at(call, ("function", "arguments")), dict):
            call["function"]["arguments"] = json.loads(await correct_answer(json.dumps(arguments), check))


async def corrected_lines(chunks: AsyncIterable[bytes], check: AnswerCheck) -> AsyncGenerator[bytes, None]:
    """The line that is `done` has the member `sayso`. If the upstream breaks off, no text is lost."""
    text, last, failure = AnswerStream(check), Record(), b""
    try:
        async for raw in frames(chunks, _END_OF_LINE):
            part = parsed(raw)
            if not isinstance(delta := text_at(part, _path(part)), str) or not text.is_open:
                failure, raw = (failure + raw, b"") if "error" in part else (failure, raw)
                yield raw
                continue
            await _correct_calls(last := part, check)
            put_text(
                part, _path(part), await text.add(delta) + (await text.finish() if part.get("done") else "")
            )
            yield write_json(part | ({MEMBER: check.finish().member()} if part.get("done") else {})) + b"\n"
    except ServiceError as error:
        failure = write_json({"error": str(error)}) + b"\n"
    if text.is_open and last:
        check.report.add_unchecked("failed")
        rest = {"message": {"role": "assistant"}} if "message" in last else {}
        put_text(rest, _path(last), await text.finish())
        yield write_json(last | rest | {MEMBER: check.finish().member()}) + b"\n"
    yield failure
