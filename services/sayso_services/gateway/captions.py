"""Live captions over a WebSocket. Each partial gets one caption. An idle socket holds no gRPC call."""

from __future__ import annotations

import contextlib
import functools
from dataclasses import asdict

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette import status

from sayso import AsyncClient, Partial, Row, SaysoError, primary_language
from sayso.live import Captioner
from sayso_services.gateway.problems import problem_of
from sayso_services.gateway.schemas import CaptionOptions, PartialMessage
from sayso_services.gateway.sockets import accept


def routes(client: AsyncClient) -> APIRouter:
    router = APIRouter()

    @router.websocket("/captions")
    async def captions(socket: WebSocket) -> None:
        """A browser can't read why a handshake was refused, so every fault is a message."""
        await accept(socket)
        with contextlib.suppress(WebSocketDisconnect):
            try:
                options = CaptionOptions.model_validate(dict(socket.query_params))
                check_many = functools.partial(
                    client.check_many, to=options.language, neutral_style=options.neutral_style
                )
                await check_many([])
            except (ValidationError, SaysoError) as error:
                await _send_error(socket, error)
                await socket.close(status.WS_1008_POLICY_VIOLATION)
                return
            declared = Row("", None, options.speaker, addressee=options.addressee, we=options.we)
            captioner = Captioner(primary_language(options.language))
            while (message := await socket.receive())["type"] == "websocket.receive":
                try:
                    sent = PartialMessage.model_validate_json(
                        message.get("text") or message.get("bytes") or ""
                    )
                    partial = Partial(sent.translation, sent.source, sent.ends)
                    (check,) = await check_many([captioner.row(partial, declared)])
                    await socket.send_json(asdict(captioner.caption(partial, check)))
                except (ValidationError, SaysoError) as error:
                    await _send_error(socket, error)

    return router


async def _send_error(socket: WebSocket, error: Exception) -> None:
    if isinstance(error, ValidationError):
        error = RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in error.errors()])
    await socket.send_json({"error": problem_of(error).model_dump()})
