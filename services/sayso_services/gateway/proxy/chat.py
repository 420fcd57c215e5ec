"""The proxy's routes for language models: OpenAI's chat completions and responses, and Ollama's own two."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response

from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.proxy import answers, layouts, ollama, prompts
from sayso_services.gateway.proxy.checking import AnswerCheck, Checking
from sayso_services.gateway.proxy.chunk_events import TEXT_FIELDS, put_text, text_at
from sayso_services.gateway.proxy.instructions import MEMBER, Instructions, from_member
from sayso_services.gateway.proxy.prose import correct_answer, move_citations
from sayso_services.gateway.proxy.response_events import texts_of_item
from sayso_services.gateway.proxy.upstream import Answer, Upstream
from sayso_services.gateway.writing import Record, write_json

_SCHEMA_FIELDS = ("response_format", "text", "format", "tools")


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter(responses={200: {"content": {"text/event-stream": {}}}})

    async def forward(request: Request) -> tuple[Answer, AnswerCheck | None]:
        body, path = await request.body(), request.scope["route"].path
        asked = await answers.json_object(request) if MEMBER.encode() in body else {}
        if MEMBER in asked:
            body = write_json({name: value for name, value in asked.items() if name != MEMBER})
        told = Instructions() if asked.get(MEMBER) is None else from_member(asked[MEMBER])
        if asked.get(MEMBER) is not None and not told.language:
            raise HttpError(422, "say which language the answer is in, such as es", "sayso.language")
        if check := await checking.begin(path, told.language, told):
            check.enumerations = set(layouts.enumerations([asked.get(name) for name in _SCHEMA_FIELDS]))
            check.source = told.source or prompts.english_of(asked)
            check.notes += [] if check.source else [prompts.NO_SOURCE]
        headers = upstream.credentials(request.headers) | {"content-type": b"application/json"}
        return await upstream.send("POST", upstream.url_of(path), headers, content=body), check

    @router.post("/v1/chat/completions", tags=["OpenAI"], openapi_extra=_documented("messages"))
    async def forward_a_chat(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), _correct_chat)

    @router.post("/v1/responses", tags=["OpenAI"], openapi_extra=_documented("input"))
    async def forward_a_response(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), _correct_response)

    @router.post("/api/chat", tags=["Ollama"], openapi_extra=_documented("messages"))
    @router.post("/api/generate", tags=["Ollama"], openapi_extra=_documented("prompt"))
    async def forward_to_ollama(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), ollama.correct_whole, ollama.corrected_lines)

    return router


async def _correct_chat(body: str, check: AnswerCheck) -> Record | None:
    answer: Record = json.loads(body)
    messages = [choice["message"] for choice in answer["choices"]]
    parts = [part for each in messages if isinstance(each.get("content"), list) for part in each["content"]]
    calls = [call for each in messages for call in each.get("tool_calls") or ()]
    places = [(each, path) for each in messages for path in TEXT_FIELDS]
    places += [*((each, ("text",)) for each in parts), *((each, ("function", "arguments")) for each in calls)]
    return await _correct_at(places, answer, check)


async def _correct_response(body: str, check: AnswerCheck) -> Record | None:
    answer: Record = json.loads(body)
    places = [(holder, (name,)) for item in answer["output"] for holder, name in texts_of_item(item)]
    return await _correct_at(places, answer, check)


async def _correct_at(
    places: Sequence[tuple[Any, tuple[str, ...]]], answer: Record, check: AnswerCheck
) -> Record | None:
    found = [(*place, text) for place in places if isinstance(text := text_at(*place), str) and text]
    if not found:
        check.report.add_unchecked("skipped")
    for holder, path, written in found:
        put_text(holder, path, corrected := await correct_answer(written, check))
        move_citations(holder.get("annotations") if len(path) == 1 else None, written, corrected)
    return answer if check.report.has_checked else None


def _documented(turns: str) -> dict[str, object]:
    properties = {"model": {"type": "string"}, turns: {}, MEMBER: Instructions.model_json_schema()}
    schema = {"type": "object", "properties": properties}
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}
