"""The proxy's routes that take a recording: OpenAI's two, and whisper.cpp's own."""

from __future__ import annotations

import contextlib
import json
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.datastructures import FormData, UploadFile

from sayso.answers import AnswerCheck, is_json
from sayso_services.gateway.headers import SKIPPED
from sayso_services.gateway.proxy import answers, transcripts
from sayso_services.gateway.proxy.checking import Checking
from sayso_services.gateway.proxy.documents import audio_request, responses
from sayso_services.gateway.proxy.instructions import OWN_FIELDS, from_fields, is_own
from sayso_services.gateway.proxy.upstream import Upstream
from sayso_services.gateway.schemas import target_languages
from sayso_services.gateway.writing import Record


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter(responses=responses("text/plain", "text/event-stream"))

    async def forward(request: Request, url: str, *target_fields: str) -> Response:
        async with request.form() as form:
            told = from_fields(form)
            targets = target_languages(each for name in target_fields for each in form.getlist(name))
            route = request.scope["route"].path
            check = await checking.begin(route, "".join(targets), told) if len(targets) < 2 else None
            if check:
                check.expects_voices = form.get("response_format") == "diarized_json" and _streams(form)
            answer = await upstream.send(
                "POST", url, upstream.credentials(request.headers), files=_parts(form)
            )
        if len(targets) < 2 or not answer.is_success or answer.is_event_stream:
            return await answers.checked(answer, check, _correct)
        body = await answer.whole()
        if body and (check := await checking.begin(route, _detected(body, targets), told)):
            return await answers.checked_body(answer, body, check, _correct)
        return answer.stream(SKIPPED)

    @router.post("/v1/audio/translations", tags=["OpenAI"], openapi_extra=_documented("to_language"))
    async def forward_a_translation(request: Request) -> Response:
        """The upstream's answer, checked as `to_language`."""
        return await forward(request, f"{upstream.url}/audio/translations", "to_language")

    @router.post("/v1/audio/transcriptions", tags=["OpenAI"], openapi_extra=_documented("language"))
    async def forward_a_transcription(request: Request) -> Response:
        """The upstream's answer, checked as `language`, or as one of `languages[]`."""
        url = f"{upstream.url}/audio/transcriptions"
        return await forward(request, url, "language", "languages[]", "languages")

    @router.post("/inference", tags=["whisper.cpp"], openapi_extra=_documented("language"))
    async def forward_an_inference(request: Request) -> Response:
        """The answer of whisper.cpp's server, checked as `language`."""
        return await forward(request, f"{upstream.root}/inference", "language")

    return router


async def _correct(body: str, check: AnswerCheck) -> str | Record | None:
    check.expects_voices = False
    if is_json(body):
        return await transcripts.correct_json(json.loads(body.lstrip("\ufeff")), check, check.source)
    with contextlib.suppress(json.JSONDecodeError):
        if body.startswith('"'):  # A server that returns a string from FastAPI sends it as JSON.
            corrected = await transcripts.correct_text(json.loads(body), check)
            return corrected and json.dumps(corrected, ensure_ascii=False)
    return await transcripts.correct_text(body, check)


def _streams(form: FormData) -> bool:
    return str(form.get("stream")).lower() in ("true", "1")


def _parts(form: FormData) -> list[tuple[str, Any]]:
    return [
        (
            name,
            (value.filename, value.file, value.content_type)
            if isinstance(value, UploadFile)
            else (None, value.encode()),
        )
        for name, value in form.multi_items()
        if not is_own(name)
    ]


def _detected(body: bytes, targets: list[str]) -> str | None:
    """The one of several possible languages that the answer says it is in."""
    with contextlib.suppress(ValueError, RecursionError, LookupError, TypeError):
        (language,) = target_languages(each["code"] for each in json.loads(body)["languages"])
        return language if language in targets else None
    return None


def _documented(target: str) -> dict[str, object]:
    examples = {"model": "whisper-1", target: "es", "response_format": "json", "stream": "false"}
    return audio_request(examples | dict.fromkeys(OWN_FIELDS, ""))  # A gender is never assumed of a voice.
