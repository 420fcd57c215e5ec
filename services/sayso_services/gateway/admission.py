"""ASGI middleware that admits or refuses a request before its body is read: by key, origin, size and load."""

from __future__ import annotations

import hmac
import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway.guarded_request import GuardedRequest, check_size
from sayso_services.gateway.problems import HttpError, respond
from sayso_services.gateway.slots import Kind, Slots
from sayso_services.gateway.sockets import offered_key
from sayso_services.serving.calls import CallRecorder

MAX_JSON_BYTES = 8 << 20

_UPLOADS = (
    *(
        f"/v1/{name}"
        for name in (
            "check/file",
            "audit",
            "translate",
            "attribution",
            "audio/translations",
            "audio/transcriptions",
        )
    ),
    *(f"/page/{name}" for name in ("audit", "review", "apply", "voices", "project")),
    "/inference",
)
_CHATS = ("/v1/chat/completions", "/v1/responses", "/api/chat", "/api/generate")
_PROXIED_TEXT = (*_CHATS, "/translate", "/v2/translate")
_OPEN_PAGES = re.compile(
    r"/healthz|/page/example\.flac|/docs|/openapi\.json|/v1/languages|/static(-offline-docs)?/[\w.-]+"
)
"""They take no input and do no work, so a GET needs no key. Any other path may reach the upstream."""
_KEY_SCHEMES = ("bearer", "deepl-auth-key")


class AdmissionMiddleware:
    """`paths` are the routes that metrics may name."""

    def __init__(
        self,
        app: ASGIApp,
        settings: GatewaySettings,
        slots: Slots,
        keys: Collection[str],
        paths: Collection[str],
    ) -> None:
        self._app, self._settings, self._slots, self._paths = app, settings, slots, paths
        self._keys = [key.encode() for key in keys]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").rstrip("/")
        if scope["type"] == "lifespan" or (scope.get("method") == "GET" and self._is_open(scope["path"])):
            await self._app(scope, receive, send)
            return
        headers, method = Headers(scope=scope), path[1:] if path in self._paths else "other"
        with CallRecorder("gateway", method, headers) as call, call.as_parent():

            async def send_and_record(message: Message) -> None:
                if status := 101 if message["type"] == "websocket.accept" else message.get("status"):
                    call.code = str(status)
                await send(message)

            await self._handle(scope, path, headers, receive, send_and_record)

    def _is_open(self, path: str) -> bool:
        if self._settings.upstream:
            return path == "/" or bool(_OPEN_PAGES.fullmatch(path))
        return path.rstrip("/") != "/v1/models"

    async def _handle(self, scope: Scope, path: str, headers: Headers, receive: Receive, send: Send) -> None:
        is_foreign = bool(self._settings.upstream) and path not in self._paths
        kind, is_socket = (
            _kind_of(scope, path, headers, is_foreign),
            scope["type"] == "websocket",
        )
        limit = int(self._settings.max_upload_megabytes * 2**20) if kind is Kind.UPLOADS else MAX_JSON_BYTES
        field = "file" if path in _UPLOADS else "body"
        try:
            self._check_key(headers, offered_key(scope))
            if is_socket or is_foreign:
                self._check_origin(headers)
            check_size(int(headers.get("content-length", 0)), limit, field)
            if self._slots.is_full(kind):
                most = self._slots.limits[kind]
                raise HttpError(
                    429, f"too many {kind.name.lower()} at once (the limit is {most}); retry later"
                )
        except HttpError as refusal:
            return await respond(refusal, path)(scope, receive, send)
        self._slots.take(kind)
        try:
            if is_socket:
                await self._app(scope, receive, send)
            else:
                await GuardedRequest(receive, send, limit, field).run(self._app, scope)
        finally:
            self._slots.release(kind)

    def _check_key(self, headers: Headers, offered: str | None) -> None:
        if not self._keys:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        key = (given.strip() if scheme.lower() in _KEY_SCHEMES else offered or "").encode(
            "latin-1", "replace"
        )
        matches = [hmac.compare_digest(key, each) for each in self._keys]
        if not any(matches):
            raise HttpError(
                401,
                "the API key is missing or wrong; send `Bearer KEY`",
                "Authorization",
                {"WWW-Authenticate": "Bearer"},
            )

    def _check_origin(self, headers: Headers) -> None:
        """A browser lets any page open a WebSocket or post a form, and leaves it to the server to refuse."""
        origin, allowed = headers.get("origin"), self._settings.allowed_origins
        if origin and origin.partition("://")[2] != headers.get("host") and {origin, "*"}.isdisjoint(allowed):
            raise HttpError(403, "pages of this site may not connect; allow it with --allow-origin", "Origin")


def _kind_of(scope: Scope, path: str, headers: Headers, is_foreign: bool) -> Kind:
    """A chat that is too large for JSON holds audio, and one of no stated length may."""
    is_large = int(headers.get("content-length", MAX_JSON_BYTES + 1)) > MAX_JSON_BYTES
    if (
        path in _UPLOADS
        or (is_large and path in _CHATS)
        or (is_foreign and headers.get("content-type", "").startswith("multipart/"))
    ):
        return Kind.UPLOADS
    return Kind.STREAMS if scope["type"] == "websocket" or path in _PROXIED_TEXT else Kind.REQUESTS
