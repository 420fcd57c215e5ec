"""Passes every route that Sayso doesn't check to the upstream, under the gateway's keys and limits."""

from __future__ import annotations

import re
from collections.abc import Container
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from sayso_services.gateway.headers import SKIPPED
from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.proxy.upstream import Upstream

_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]
_COPIED_HEADERS = (b"content-type", b"accept", b"openai-beta", b"idempotency-key")
_KEY_FIELD = re.compile(rb"auth_key|api_key")
_MEMBER = re.compile(rb'(?<!\\)"sayso"\s{0,8}:')
_DEEPL = ("/v2/", "/v3/")
_LIBRETRANSLATE = ("/languages", "/detect")


def routes(upstream: Upstream, own_paths: Container[str]) -> APIRouter:
    router = APIRouter()

    @router.api_route("/{path:path}", methods=_METHODS, include_in_schema=False)
    @router.get("/v1/models", tags=["OpenAI"])
    @router.get("/languages", tags=["LibreTranslate"])
    @router.get("/v2/languages", tags=["DeepL"])
    @router.get("/v2/usage", tags=["DeepL"])
    async def forward_unchanged(request: Request) -> Response:
        """The upstream's answer, unchecked."""
        path, body = request.scope["path"], await request.body()
        if path.rstrip("/") in own_paths:
            raise HttpError(
                405 if path in own_paths else 404, "check the method, and end the URL with no slash", "path"
            )
        if ".." in path.replace("\\", "/").split("/") or not path.isprintable():
            raise HttpError(400, "a path may not have `..` or control characters in it", "path")
        scheme = (
            "DeepL-Auth-Key" if path.startswith(_DEEPL) else None if path in _LIBRETRANSLATE else "Bearer"
        )
        headers = {name.decode(): value for name, value in request.headers.raw if name in _COPIED_HEADERS}
        if b"urlencoded" in headers.get("content-type", b""):
            fields = parse_qsl(body.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
            body = urlencode(upstream.without_keys(fields), encoding="latin-1").encode()
        elif _KEY_FIELD.search(body) and any(key.encode() in body for key in upstream.own_keys):
            raise HttpError(400, "this holds the gateway's key; send that in `Authorization` alone", "body")
        elif _MEMBER.search(body) and b"json" in headers.get("content-type", b""):
            raise HttpError(404, "Sayso doesn't check this route; mend the URL, or leave out `sayso`", "path")
        answer = await upstream.send(
            request.method,
            upstream.url_of(request.scope["raw_path"].decode("latin-1")),
            headers | upstream.credentials(request.headers, scheme),
            params=upstream.without_keys(request.query_params.multi_items()),
            content=body,
        )
        return answer.stream(SKIPPED)

    return router
