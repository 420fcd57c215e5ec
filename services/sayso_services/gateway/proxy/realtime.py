"""The proxy of OpenAI's realtime translation socket. Its text is corrected; its audio passes unchanged."""

from __future__ import annotations

import contextlib
import json
import uuid
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlencode

import anyio
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.responses import Response
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import EXTERNAL_CLOSE_CODES, CloseCode

from sayso.answers import MEMBER, Report, text_at
from sayso.limits import MAX_ROW_CHARACTERS
from sayso.live import TextStream
from sayso_services.gateway.proxy.checking import Checking, CountedCheck
from sayso_services.gateway.proxy.instructions import Instructions, from_fields, is_own
from sayso_services.gateway.proxy.upstream import MAX_ANSWER_BYTES, Upstream, failure
from sayso_services.gateway.sockets import accept, offered_key
from sayso_services.gateway.writing import Record, write_json

_ROUTE = "/v1/realtime/translations"
_OUTPUT, _INPUT = "session.output_transcript.delta", "session.input_transcript.delta"
_AUDIO = {"audio": "unchanged"}
_OPENING_SECONDS = 30


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The key goes to the upstream, and to nowhere that it names."""
        return exc


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter()

    @router.websocket(_ROUTE)
    async def forward(caller: WebSocket) -> None:
        told = from_fields(caller.query_params)
        query = urlencode(
            [each for each in upstream.without_keys(caller.query_params.multi_items()) if not is_own(each[0])]
        )
        headers = {
            name: value.decode("latin-1") for name, value in upstream.credentials(caller.headers).items()
        }
        if not upstream.own_keys and (key := offered_key(caller.scope)):
            headers.setdefault("authorization", f"Bearer {key}")
        try:
            server = await _Connect(
                f"ws{upstream.url[4:]}/realtime/translations?{query}",
                additional_headers=headers,
                open_timeout=_OPENING_SECONDS,
                max_size=MAX_ANSWER_BYTES,
                compression=None,
            )
        except InvalidStatus as refusal:
            answer = refusal.response
            kind = next(iter(answer.headers.get_all("content-type")), None)
            await caller.send_denial_response(Response(bytes(answer.body), answer.status_code, None, kind))
            return
        except (OSError, WebSocketException, ValueError) as error:
            raise failure(error) from None
        async with server, anyio.create_task_group() as group:
            await accept(caller)

            async def until_either_ends(relay: Awaitable[None]) -> None:
                with contextlib.suppress(WebSocketDisconnect):
                    await relay
                group.cancel_scope.cancel()

            group.start_soon(until_either_ends, _send_on(caller, server))
            await until_either_ends(_send_back(server, caller, _Session(checking, told)))

    return router


async def _send_on(caller: WebSocket, server: ClientConnection) -> None:
    while (message := await caller.receive())["type"] == "websocket.receive":
        with contextlib.suppress(ConnectionClosed):  # The other direction still has text to send.
            await server.send(message["bytes"] if message.get("text") is None else message["text"])


async def _send_back(server: ClientConnection, caller: WebSocket, session: _Session) -> None:
    async def send(event: Record) -> None:
        await caller.send_text(write_json(event).decode())

    with contextlib.suppress(ConnectionClosed):
        async for message in server:
            if await session.read(message, send):
                continue
            await (caller.send_text(message) if isinstance(message, str) else caller.send_bytes(message))
    await session.flush(send)
    if server.close_code in EXTERNAL_CLOSE_CODES or (server.close_code or 0) >= 3000:
        await caller.close(server.close_code or CloseCode.NORMAL_CLOSURE, server.close_reason)
    else:
        await caller.close(CloseCode.INTERNAL_ERROR, "the upstream broke off; connect again")


_Send = Callable[[Record], Awaitable[None]]


class _Session:
    """The language is whichever the upstream last confirmed. Its transcript of the input is the source."""

    def __init__(self, checking: Checking, told: Instructions) -> None:
        self._checking, self._told = checking, told
        self._language: object = None
        self._check: CountedCheck | None = None
        self._text: TextStream | None = None
        self._last: Record = {}

    async def read(self, message: str | bytes, send: _Send) -> bool:
        """Whether an event was dealt with. If not, it goes on as it came."""
        try:
            event: Any = json.loads(message)
            kind, delta = event["type"], event.get("delta")
        except (ValueError, RecursionError, LookupError, TypeError):
            return False
        if kind in ("session.created", "session.updated"):
            await self._speak(text_at(event, ("session", "audio", "output", "language")), send)
            await send(event | {MEMBER: {"check": "streaming" if self._text else "skipped", **_AUDIO}})
            return True
        if kind == _OUTPUT and isinstance(delta, str):
            self._last = event
            await self._send_delta(event, await self._text.add(delta) if self._text else delta, send)
            return True
        if kind == _INPUT and isinstance(delta, str) and self._check and not self._told.source:
            self._check.source = ((self._check.source or "") + delta)[:MAX_ROW_CHARACTERS]
        elif kind == "session.closed":
            await self.flush(send)
        return False

    async def flush(self, send: _Send) -> None:
        if self._text:
            await self._send_delta(
                self._last | {"event_id": f"event_{uuid.uuid4().hex}"}, await self._text.finish(), send
            )

    async def _speak(self, language: object, send: _Send) -> None:
        if language != self._language:
            await self.flush(send)
            self._language, self._check = language, await self._checking.begin(_ROUTE, language, self._told)
            self._text = self._check.stream() if self._check else None

    async def _send_delta(self, event: Record, text: str, send: _Send) -> None:
        """Each has the report on its own text."""
        if not text:
            return
        member: Record = {"check": "skipped"}
        if self._check:
            member = self._check.finish().member()
            self._check.count()
            self._check.report = Report()
        await send(event | {"delta": text, MEMBER: member | _AUDIO})
