"""Forwards OpenAI's audio routes to the operator's upstream, and checks what comes back."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import httpx
from fastapi import APIRouter, Request
from fastapi.responses import Response, StreamingResponse
from starlette.datastructures import FormData, UploadFile

from sayso import AsyncClient, Check, Gender, Row, SaysoError
from sayso.errors import DeadlineError, InputError, LanguageError, ServiceError
from sayso.files.rows import ROLES
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway import answers
from sayso_services.gateway.openai_audio import annotation
from sayso_services.gateway.problems import HttpError

_OWN_FIELDS = (*ROLES, "neutral_style", "source")
_TARGET_FIELDS = {"translations": "to_language", "transcriptions": "language"}
_CALLER_S_HEADERS = ("authorization", "openai-organization", "openai-project")
_UNCOPIED_HEADERS = {
    "connection",
    "content-encoding",
    "content-length",
    "date",
    "keep-alive",
    "server",
    "set-cookie",
    "transfer-encoding",
}
_UPSTREAM_SECONDS = 600


@dataclass(frozen=True)
class Proxy:
    client: AsyncClient
    http: httpx.AsyncClient
    settings: GatewaySettings
    upstream_key: str | None
    has_own_keys: bool
    """If so, a caller's key is the gateway's, and never goes on."""

    async def forward(self, route: str, request: Request) -> Response:
        async with request.form() as form:
            fields = {name: value for name, value in form.multi_items() if isinstance(value, str)}
            genders = {role: _gender(role, fields[role]) for role in ROLES if fields.get(role)}
            answer = await self._send(route, form, request)
        headers = {name: value for name, value in answer.headers.items() if name not in _UNCOPIED_HEADERS}
        language, untouched = fields.get(_TARGET_FIELDS[route]), {**headers, "Sayso-Check": "skipped"}
        if not language or not answer.is_success or "event-stream" in answer.headers.get("content-type", ""):
            return StreamingResponse(_relayed(answer), answer.status_code, untouched)
        body = b"".join([chunk async for chunk in _relayed(answer)])
        try:
            checking = self._checked(body, language, genders, fields)
            body, told = await asyncio.wait_for(checking, self.settings.check_seconds)
        except LanguageError:
            told = {"Sayso-Check": "skipped"}
        except (asyncio.TimeoutError, DeadlineError):
            told = {"Sayso-Check": "late"}
        except (SaysoError, ValueError, RecursionError, LookupError, TypeError, AttributeError):
            told = {"Sayso-Check": "failed"}  # The service failed, or the answer is not in the API's form.
        return Response(body, answer.status_code, headers | told)

    async def _send(self, route: str, form: FormData, request: Request) -> httpx.Response:
        parts = [
            (
                name,
                (value.filename, value.file, value.content_type)
                if isinstance(value, UploadFile)
                else (None, value.encode()),
            )
            for name, value in form.multi_items()
            if name not in _OWN_FIELDS
        ]
        headers = {
            name: value
            for name, value in request.headers.raw
            if name.decode() in _CALLER_S_HEADERS and not self.has_own_keys
        }
        if self.upstream_key:
            headers[b"authorization"] = f"Bearer {self.upstream_key}".encode()
        url = f"{self.settings.upstream}/audio/{route}"
        try:
            sent = self.http.build_request(
                "POST", url, files=parts, headers=headers, timeout=_UPSTREAM_SECONDS
            )
            return await self.http.send(sent, stream=True)
        except httpx.HTTPError as error:
            raise _failure(error) from None

    async def _checked(
        self, body: bytes, language: str, genders: dict[str, Any], fields: dict[str, str]
    ) -> tuple[bytes, dict[str, str]]:
        declared, kind = bool(genders) and self.settings.correct, fields.get("response_format") or "json"

        async def check(bare: Sequence[Row]) -> list[Check]:
            rows = [replace(row, source=fields.get("source"), **genders) for row in bare]
            style, seconds = fields.get("neutral_style"), self.settings.check_seconds
            return await self.client.check_many(rows, language, neutral_style=style, timeout=seconds)

        if kind.endswith("json"):
            if declared:
                answer, checks = await answers.of_json(body.decode(), check)
            else:
                answer = json.loads(body)
                _, checks = await answers.of_text(answer["text"], check)
            member, headers = annotation(checks, declared)
            return json.dumps(answer | {"sayso": member}, ensure_ascii=False).encode(), headers
        text, checks = await (answers.of_text if kind == "text" else answers.of_subtitles)(
            body.decode(), check
        )
        return text.encode() if declared else body, annotation(checks, declared)[1]


def _gender(role: str, declared: str) -> Gender:
    try:
        return Gender.parse(declared)
    except InputError as error:
        raise HttpError(422, str(error), role) from None


async def _relayed(answer: httpx.Response) -> AsyncIterator[bytes]:
    try:
        async for chunk in answer.aiter_bytes():
            yield chunk
    except httpx.HTTPError as error:
        raise _failure(error) from None
    finally:
        await asyncio.shield(answer.aclose())


def _failure(error: httpx.HTTPError) -> ServiceError:
    if isinstance(error, httpx.TimeoutException):
        return DeadlineError("the upstream did not answer in time; retry later")
    return ServiceError(
        f"the upstream failed ({type(error).__name__}); check that it is running at the --upstream URL"
    )


def routes(proxy: Proxy) -> APIRouter:
    router = APIRouter(tags=["OpenAI"], responses={200: {"content": {"text/plain": {}}}})

    def documented(target: str) -> dict[str, object]:
        properties = {name: {"type": "string"} for name in ("model", target, "response_format", *_OWN_FIELDS)}
        schema = {
            "type": "object",
            "required": ["file"],
            "properties": {"file": {"type": "string", "format": "binary"}, **properties},
        }
        return {"requestBody": {"content": {"multipart/form-data": {"schema": schema}}}}

    @router.post("/audio/translations", openapi_extra=documented("to_language"))
    async def forward_a_translation(request: Request) -> Response:
        """The upstream's answer, checked as `to_language`."""
        return await proxy.forward("translations", request)

    @router.post("/audio/transcriptions", openapi_extra=documented("language"))
    async def forward_a_transcription(request: Request) -> Response:
        """The upstream's answer, checked as `language`."""
        return await proxy.forward("transcriptions", request)

    return router
