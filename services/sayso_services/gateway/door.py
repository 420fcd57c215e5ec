"""Stands before every request: checks its key and size unread, and ends its work if its caller leaves."""

from __future__ import annotations

import hmac
from collections import Counter
from collections.abc import Collection

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.deployment import Gateway
from sayso.tracing import within
from sayso_services.gateway.problems import Refusal, respond
from sayso_services.serving import metrics
from sayso_services.serving.calls import Call
from sayso_services.serving.logs import describe_failure

MAX_JSON_BYTES = 8 << 20
_STALL_SECONDS = 60
_UPLOADS = ("/audit", "/translate", "/attribution", "/audio/translations", "/audio/transcriptions")


class Door:
    """Only a POST does any work, so pages and documents need no key."""

    def __init__(
        self, app: ASGIApp, settings: Gateway, keys: Collection[str], paths: Collection[str] = ()
    ) -> None:
        self._app, self._settings, self._paths = app, settings, paths
        self._keys = [key.encode() for key in keys]
        self._in_hand: Counter[bool] = Counter()
        """By whether they are uploads."""
        metrics.CALLS_LIMIT.labels("gateway").set(settings.max_uploads + settings.max_requests)
        metrics.CALLS_IN_HAND.labels("gateway").set_function(self._in_hand.total)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        method = scope["path"].lstrip("/") if scope["path"] in self._paths else "other"
        with Call("gateway", method, Headers(scope=scope)) as call, within(call.span):

            async def noting(message: Message) -> None:
                call.code = str(message.get("status", call.code))
                await send(message)

            await self._pass(scope, receive, noting)

    async def _pass(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope["path"].rstrip("/").endswith(_UPLOADS)
        limit = int(self._settings.max_upload_megabytes * 2**20) if is_upload else MAX_JSON_BYTES
        exchange = _Exchange(receive, send, limit, "file" if is_upload else "body")
        try:
            self._admit(Headers(scope=scope), is_upload, exchange)
        except Refusal as refusal:
            return await respond(refusal, scope["path"])(scope, receive, send)
        self._in_hand[is_upload] += 1
        try:
            await exchange.run(self._app, scope)
        finally:
            self._in_hand[is_upload] -= 1

    def _admit(self, headers: Headers, is_upload: bool, exchange: _Exchange) -> None:
        scheme, _, given = headers.get("authorization", "").encode("latin-1").partition(b" ")
        matches = [hmac.compare_digest(given.strip(), key) for key in self._keys]
        if self._keys and not (any(matches) and scheme.lower() == b"bearer"):
            raise Refusal(401, "send `Bearer KEY`", "Authorization", {"WWW-Authenticate": "Bearer"})
        exchange.check_size(int(headers.get("content-length", 0)))
        most = self._settings.max_uploads if is_upload else self._settings.max_requests
        if self._in_hand[is_upload] >= most:
            raise Refusal(429, f"the gateway has {most} such requests in hand")


class _Exchange:
    def __init__(self, receive: Receive, send: Send, limit: int, field: str) -> None:
        self._receive, self._send, self._limit, self._field = receive, send, limit, field
        self._size, self._is_read = 0, anyio.Event()
        self._has_answered = self._is_whole = False

    def check_size(self, size: int) -> None:
        if size > self._limit:
            raise Refusal(413, f"a request may have at most {self._limit:,} bytes", self._field)

    async def run(self, app: ASGIApp, scope: Scope) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self._cancel_when_left, group.cancel_scope)
            try:
                await app(scope, self.receive, self.send)
            except Exception as error:
                failure = describe_failure("the gateway", error)
                if not self._has_answered:
                    await respond(Refusal(500, failure), scope["path"])(scope, self._receive, self._send)
            group.cancel_scope.cancel()

    async def receive(self) -> Message:
        if self._is_read.is_set():
            await anyio.sleep_forever()
        with anyio.move_on_after(_STALL_SECONDS):
            message = await self._receive()
            self._size += len(message.get("body", b""))
            self.check_size(self._size)
            if not message.get("more_body"):
                self._is_read.set()
            return message
        raise Refusal(408, f"nothing came for {_STALL_SECONDS} seconds", self._field)

    async def send(self, message: Message) -> None:
        self._has_answered = True
        self._is_whole = message["type"] == "http.response.body" and not message.get("more_body")
        await self._send(message)

    async def _cancel_when_left(self, work: anyio.CancelScope) -> None:
        await self._is_read.wait()
        await self._receive()  # After the body, this returns when the caller has left or has its answer.
        if not self._is_whole:
            work.cancel()
