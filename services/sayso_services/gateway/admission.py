"""ASGI middleware for authentication, size limits, concurrency limits and cancellation."""

from __future__ import annotations

import hmac
from collections import Counter
from collections.abc import Collection

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.transport.deployment import GatewaySettings
from sayso.transport.tracing import within
from sayso_services.gateway.problems import HttpError, respond
from sayso_services.serving import metrics
from sayso_services.serving.calls import CallRecorder
from sayso_services.serving.logs import describe_failure

MAX_JSON_BYTES = 8 << 20
_STALL_SECONDS = 60
_UPLOADS = ("/audit", "/translate", "/attribution", "/audio/translations", "/audio/transcriptions")


class AdmissionMiddleware:
    """Checks a request before reading its body. Only a POST needs a key, as nothing else takes input."""

    def __init__(
        self, app: ASGIApp, settings: GatewaySettings, keys: Collection[str], paths: Collection[str] = ()
    ) -> None:
        self._app, self._settings, self._paths = app, settings, paths
        self._keys = [key.encode() for key in keys]
        self._in_flight: Counter[bool] = Counter()
        """Counts of uploads (True) and of other requests (False)."""
        metrics.CALLS_LIMIT.labels("gateway").set(settings.max_uploads + settings.max_requests)
        metrics.CALLS_IN_FLIGHT.labels("gateway").set_function(self._in_flight.total)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        method = scope["path"].lstrip("/") if scope["path"] in self._paths else "other"
        with CallRecorder("gateway", method, Headers(scope=scope)) as call, within(call.span):

            async def send_and_record(message: Message) -> None:
                call.code = str(message.get("status", call.code))
                await send(message)

            await self._handle(scope, receive, send_and_record)

    async def _handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope["path"].rstrip("/").endswith(_UPLOADS)
        limit = int(self._settings.max_upload_megabytes * 2**20) if is_upload else MAX_JSON_BYTES
        request = _GuardedRequest(receive, send, limit, "file" if is_upload else "body")
        try:
            self._admit(Headers(scope=scope), is_upload, request)
        except HttpError as refusal:
            return await respond(refusal, scope["path"])(scope, receive, send)
        self._in_flight[is_upload] += 1
        try:
            await request.run(self._app, scope)
        finally:
            self._in_flight[is_upload] -= 1

    def _admit(self, headers: Headers, is_upload: bool, request: _GuardedRequest) -> None:
        scheme, _, given = headers.get("authorization", "").encode("latin-1").partition(b" ")
        matches = [hmac.compare_digest(given.strip(), key) for key in self._keys]
        if self._keys and not (any(matches) and scheme.lower() == b"bearer"):
            raise HttpError(
                401,
                "the API key is missing or wrong; send `Bearer KEY`",
                "Authorization",
                {"WWW-Authenticate": "Bearer"},
            )
        request.check_size(int(headers.get("content-length", 0)))
        most = self._settings.max_uploads if is_upload else self._settings.max_requests
        if self._in_flight[is_upload] >= most:
            raise HttpError(
                429,
                f"too many {'uploads' if is_upload else 'requests'} at once (the limit is {most}); "
                "retry later",
            )


class _GuardedRequest:
    def __init__(self, receive: Receive, send: Send, limit: int, field: str) -> None:
        self._receive, self._send, self._limit, self._field = receive, send, limit, field
        self._size, self._is_read = 0, anyio.Event()
        self._has_answered = self._is_complete = False

    def check_size(self, size: int) -> None:
        if size > self._limit:
            raise HttpError(
                413, f"a request may have at most {self._limit:,} bytes; send a smaller one", self._field
            )

    async def run(self, app: ASGIApp, scope: Scope) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self._cancel_on_disconnect, group.cancel_scope)
            try:
                await app(scope, self.receive, self.send)
            except Exception as error:
                failure = describe_failure("the gateway", error)
                if not self._has_answered:
                    await respond(HttpError(500, failure), scope["path"])(scope, self._receive, self._send)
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
        raise HttpError(
            408,
            f"nothing came for {_STALL_SECONDS} seconds; check the connection, and send the request again",
            self._field,
        )

    async def send(self, message: Message) -> None:
        self._has_answered = True
        self._is_complete = message["type"] == "http.response.body" and not message.get("more_body")
        await self._send(message)

    async def _cancel_on_disconnect(self, work: anyio.CancelScope) -> None:
        await self._is_read.wait()
        await self._receive()  # After the body, this returns on a disconnect or once the response is sent.
        if not self._is_complete:
            work.cancel()
