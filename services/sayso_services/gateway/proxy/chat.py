"""The proxy's routes for language models: OpenAI's chat completions and responses, and Ollama's own two."""

from __future__ import annotations

import json

from fastapi import APIRouter, Request
from fastapi.responses import Response

from sayso.answers import MEMBER, AnswerCheck, correct_completion, correct_places
from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.proxy import answers, ollama
from sayso_services.gateway.proxy.checking import Checking, CountedCheck
from sayso_services.gateway.proxy.documents import json_request, responses
from sayso_services.gateway.proxy.instructions import Instructions, from_member
from sayso_services.gateway.proxy.response_events import texts_of_item
from sayso_services.gateway.proxy.upstream import Answer, Upstream
from sayso_services.gateway.writing import Record, write_json

_PROMPT = "Translate into Spanish: I was lost."
_CHAT = {"model": "translator", "messages": [{"role": "user", "content": _PROMPT}]}


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter(responses=responses("text/event-stream", "application/x-ndjson"))

    async def forward(request: Request) -> tuple[Answer, CountedCheck | None]:
        body, path = await request.body(), request.scope["route"].path
        asked = await answers.json_object(request) if MEMBER.encode() in body else {}
        if MEMBER in asked:
            body = write_json({name: value for name, value in asked.items() if name != MEMBER})
        told = Instructions() if asked.get(MEMBER) is None else from_member(asked[MEMBER])
        if asked.get(MEMBER) is not None and not told.language:
            raise HttpError(422, "say which language the answer is in, such as es", "sayso.language")
        if check := await checking.begin(path, told.language, told):
            check.read_request(asked)
        headers = upstream.credentials(request.headers) | {"content-type": b"application/json"}
        return await upstream.send("POST", upstream.url_of(path), headers, content=body), check

    @router.post("/v1/chat/completions", tags=["OpenAI"], openapi_extra=json_request(_CHAT))
    async def forward_a_chat(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), _correct_chat)

    @router.post(
        "/v1/responses",
        tags=["OpenAI"],
        openapi_extra=json_request({"model": "translator", "input": _PROMPT}),
    )
    async def forward_a_response(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), _correct_response)

    @router.post("/api/chat", tags=["Ollama"], openapi_extra=json_request(_CHAT))
    @router.post(
        "/api/generate",
        tags=["Ollama"],
        openapi_extra=json_request({"model": "translator", "prompt": _PROMPT}),
    )
    async def forward_to_ollama(request: Request) -> Response:
        """The upstream's answer. It is checked only if the request has the member `sayso`."""
        return await answers.checked(*await forward(request), ollama.correct_whole, ollama.corrected_lines)

    return router


async def _correct_chat(body: str, check: AnswerCheck) -> Record | None:
    return await correct_completion(json.loads(body), check)


async def _correct_response(body: str, check: AnswerCheck) -> Record | None:
    answer: Record = json.loads(body)
    places = [(holder, (name,)) for item in answer["output"] for holder, name in texts_of_item(item)]
    return await correct_places(places, answer, check)
