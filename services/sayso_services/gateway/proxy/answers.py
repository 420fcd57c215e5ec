"""Turns the upstream's answer into the caller's. Whatever goes wrong with the check, the answer arrives."""

from __future__ import annotations

import contextlib
import json
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable
from typing import Any

from fastapi import Request
from fastapi.responses import Response

from sayso.answers import MEMBER, AnswerCheck, Report
from sayso.errors import InputError
from sayso_services.gateway.headers import SKIPPED, STREAMING, headers_of
from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.proxy.checking import CountedCheck
from sayso_services.gateway.proxy.event_stream import corrected_events
from sayso_services.gateway.proxy.upstream import Answer
from sayso_services.gateway.writing import Record, write_json

Correct = Callable[[str, AnswerCheck], Awaitable[str | Record | None]]
"""From an answer's body to the one to send. None if it could not be checked, as the report then says."""
CorrectStream = Callable[[AsyncIterable[bytes], AnswerCheck], AsyncGenerator[bytes, None]]

_MISSHAPEN = (ValueError, RecursionError, LookupError, TypeError, AttributeError, InputError)


async def checked(
    answer: Answer, check: CountedCheck | None, correct: Correct, correct_lines: CorrectStream | None = None
) -> Response:
    """`correct_lines` is for a stream of lines of JSON."""
    if not check or not answer.is_success:
        return answer.stream(SKIPPED)
    if (
        correct_stream := corrected_events
        if answer.is_event_stream
        else answer.is_json_lines and correct_lines
    ):
        check.report = Report(is_stream=True)
        return answer.stream(STREAMING, _counted(correct_stream(answer.chunks(), check), check))
    if (body := await answer.whole()) is None:
        check.count()
        return answer.stream(SKIPPED)
    return await checked_body(answer, body, check, correct)


async def _counted(chunks: AsyncGenerator[bytes, None], check: CountedCheck) -> AsyncGenerator[bytes, None]:
    try:
        async with contextlib.aclosing(chunks):
            async for chunk in chunks:
                yield chunk
    finally:
        check.count()


async def checked_body(answer: Answer, body: bytes, check: CountedCheck, correct: Correct) -> Response:
    try:
        corrected = await correct(body.decode(answer.encoding), check)
        if isinstance(corrected, dict):
            body = write_json(corrected | {MEMBER: check.finish().member()})
        elif corrected is not None:
            body = corrected.encode(answer.encoding)
    except _MISSHAPEN:
        check.report = Report()
        check.report.add_unchecked("failed")
    headers = headers_of(check.finish())
    check.count()
    return answer.respond(body, headers)


async def json_object(request: Request) -> Record:
    try:
        body: Any = json.loads(await request.body())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HttpError(400, "this is not a JSON object; send one", "body")
    return body
