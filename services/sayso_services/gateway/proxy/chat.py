"""The proxy's routes for language models: chat completions, and the list of models."""

from __future__ import annotations

import asyncio
import json

from fastapi import APIRouter, Request
from fastapi.responses import Response

from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.proxy import answers, transcripts
from sayso_services.gateway.proxy.checking import AnswerCheck, Checking
from sayso_services.gateway.proxy.chunk_events import TEXT_FIELDS, put_text, text_at
from sayso_services.gateway.proxy.instructions import MEMBER, Instructions, from_member
from sayso_services.gateway.proxy.upstream import Upstream
from sayso_services.gateway.writing import Record, write_json

_SCHEMA = {
    "type": "object",
    "properties": {
        "model": {"type": "string"},
        "messages": {"type": "array", "items": {}},
        MEMBER: Instructions.model_json_schema(),
    },
}


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["OpenAI"])

    @router.post(
        "/chat/completions",
        openapi_extra={"requestBody": {"content": {"application/json": {"schema": _SCHEMA}}}},
        responses={200: {"content": {"text/event-stream": {}}}},
    )
    async def forward_a_chat(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        body, check = await request.body(), None
        if MEMBER.encode() in body and MEMBER in (asked := await answers.json_object(request)):
            member = asked.pop(MEMBER)
            body = write_json(asked)
            if member is not None:
                told = from_member(member)
                if not told.language:
                    raise HttpError(422, "say which language the answer is in, such as es", "sayso.language")
                check = None if _wants_json(asked) else await checking.begin(told.language, told)
        headers = upstream.credentials(request.headers) | {"content-type": b"application/json"}
        answer = await upstream.send("POST", f"{upstream.url}/chat/completions", headers, content=body)
        return await answers.checked(answer, check, _correct)

    @router.get("/models")
    async def forward_the_models(request: Request) -> Response:
        """The upstream's models."""
        answer = await upstream.send("GET", f"{upstream.url}/models", upstream.credentials(request.headers))
        return answer.stream({})

    return router


def _wants_json(asked: Record) -> bool:
    """Nothing says which of its strings is the translation."""
    return text_at(asked, ("response_format", "type")) not in (None, "text")


async def _correct(body: str, check: AnswerCheck) -> Record | None:
    answer: Record = json.loads(body)
    messages = [choice["message"] for choice in answer["choices"]]
    parts = [part for each in messages if isinstance(each.get("content"), list) for part in each["content"]]
    places = [(each, path) for each in messages for path in TEXT_FIELDS] + [
        (each, ("text",)) for each in parts
    ]
    found = [(*place, text) for place in places if isinstance(text := text_at(*place), str) and text]
    prose = [(holder, path, text) for holder, path, text in found if not transcripts.is_json(text)]
    if len(prose) < len(found) or not found:
        check.report.add_unchecked("skipped")
    if not prose:
        return None
    texts = await asyncio.gather(
        *(check.correct(text, transcripts.format_of(text), check.source) for *_, text in prose)
    )
    for (holder, path, written), text in zip(prose, texts, strict=True):
        put_text(holder, path, written if text is None else text)
    return answer if any(texts) else None
