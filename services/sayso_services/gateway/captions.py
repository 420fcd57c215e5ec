"""Live captions over a WebSocket. Each partial gets one caption. An idle socket holds no gRPC call."""

from __future__ import annotations

import contextlib
import functools
from dataclasses import asdict
from typing import Any, NamedTuple

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette import status

from sayso import AsyncClient, Partial, Row, SaysoError, Verdict, primary_language
from sayso.errors import InputError
from sayso.live import Captioner
from sayso_services.gateway.problems import problem_of
from sayso_services.gateway.schemas import MAX_VOICES, CaptionOptions, PartialMessage
from sayso_services.gateway.sockets import accept

_ROLES = {"speaker", "addressee", "we"}


class _Voice(NamedTuple):
    captioner: Captioner
    declared: dict[str, Any]


class _Voices:
    """Each has its own utterance and declarations. Those of the URL are for partials that name no voice."""

    def __init__(self, options: CaptionOptions) -> None:
        self._language = primary_language(options.language)
        self._unnamed = _Voice(Captioner(self._language), options.model_dump(include=_ROLES))
        self._by_name = {"": self._unnamed}

    def of(self, sent: PartialMessage) -> _Voice:
        """What a partial declares holds for its voice from then on."""
        if (name := (sent.voice or "").strip().casefold()) not in self._by_name:
            if len(self._by_name) > MAX_VOICES:
                raise InputError(f"a socket has at most {MAX_VOICES} voices; open another")
            self._by_name[name] = _Voice(Captioner(self._language), {})
        self._by_name[name].declared.update(sent.model_dump(include=_ROLES, exclude_unset=True))
        return self._by_name[name]

    def leaves_unclear(self, voice: _Voice) -> bool:
        """Whether the speaker who was declared without a name may be this one."""
        return "speaker" not in voice.declared and bool(self._unnamed.declared["speaker"])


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
            voices = _Voices(options)
            while (message := await socket.receive())["type"] == "websocket.receive":
                try:
                    sent = PartialMessage.model_validate_json(
                        message.get("text") or message.get("bytes") or ""
                    )
                    voice, partial = voices.of(sent), Partial(sent.translation, sent.source, sent.ends)
                    (check,) = await check_many([voice.captioner.row(partial, Row("", **voice.declared))])
                    caption = voice.captioner.caption(partial, check)
                    is_unclear = voices.leaves_unclear(voice) and check.verdict is Verdict.ASSUMED
                    await socket.send_json(
                        asdict(caption) | {"needs_review": caption.needs_review or is_unclear}
                    )
                except (ValidationError, SaysoError) as error:
                    await _send_error(socket, error)

    return router


async def _send_error(socket: WebSocket, error: Exception) -> None:
    if isinstance(error, ValidationError):
        error = RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in error.errors()])
    await socket.send_json({"error": problem_of(error).model_dump()})
