"""Runs one HTTP request: bounds its body, cancels it if its caller leaves, and answers if it fails."""

from __future__ import annotations

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso_services.gateway.problems import HttpError, respond
from sayso_services.serving.logs import describe_failure

_STALL_SECONDS = 60


def check_size(size: int, limit: int, field: str) -> None:
    if size > limit:
        raise HttpError(413, f"a request may have at most {limit / 2**20:.3g} MB; send a smaller one", field)


class GuardedRequest:
    def __init__(self, receive: Receive, send: Send, limit: int, field: str) -> None:
        self._receive, self._send, self._limit, self._field = receive, send, limit, field
        self._size = 0
        self._watcher: asyncio.Task[None] | None = None
        self._has_answered = self._is_complete = self._has_left = self._has_stalled = False

    async def run(self, app: ASGIApp, scope: Scope) -> None:
        task = asyncio.current_task()
        assert task
        self._task = task
        try:
            await app(scope, self._read, self._write)
        except asyncio.CancelledError:
            if not self._has_left:
                raise
        except Exception as error:
            failure = describe_failure("the gateway", error)
            if not self._has_answered:
                await respond(HttpError(500, failure), scope["path"])(scope, self._receive, self._send)
        finally:
            if self._watcher:
                self._watcher.cancel()

    async def _read(self) -> Message:
        if self._watcher:  # The body has been read, and only a disconnect could follow.
            await asyncio.Future()
        timer = asyncio.get_running_loop().call_later(_STALL_SECONDS, self._stall)
        try:
            message = await self._receive()
        except asyncio.CancelledError:
            if not self._has_stalled:
                raise
            advice = "check the connection, and send the request again"
            raise HttpError(
                408, f"nothing came for {_STALL_SECONDS} seconds; {advice}", self._field
            ) from None
        finally:
            timer.cancel()
        if message["type"] == "http.disconnect":
            self._has_left = True
            raise asyncio.CancelledError
        self._size += len(message.get("body", b""))
        check_size(self._size, self._limit, self._field)
        if not message.get("more_body"):
            self._watcher = asyncio.create_task(self._cancel_on_disconnect())
        return message

    async def _write(self, message: Message) -> None:
        self._has_answered = True
        self._is_complete = message["type"] == "http.response.body" and not message.get("more_body")
        await self._send(message)

    def _stall(self) -> None:
        self._has_stalled = True
        self._task.cancel()

    async def _cancel_on_disconnect(self) -> None:
        await self._receive()  # After the body, this returns on a disconnect or once the response is sent.
        if not self._is_complete:
            self._has_left = True
            self._task.cancel()
