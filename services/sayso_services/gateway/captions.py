"""Live captions over a WebSocket. Each partial gets one caption. An idle socket holds no gRPC call."""

from __future__ import annotations

import contextlib
import functools
from dataclasses import asdict, dataclass, replace
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette import status

from sayso import AsyncClient, Caption, Check, Partial, Referent, Row, SaysoError, primary_language
from sayso.errors import InputError
from sayso.live import Captioner
from sayso_services.gateway.problems import problem_of
from sayso_services.gateway.schemas import MAX_VOICES, CaptionOptions, PartialMessage
from sayso_services.gateway.sockets import accept

_ROLES = {Referent.SPEAKER: "speaker", Referent.YOU: "addressee", Referent.WE: "we"}


@dataclass
class _Voice:
    captioner: Captioner
    declared: dict[str, Any]
    is_unclear: bool = False
    """Its utterance has a term for a role that was declared only without a name."""


class _Voices:
    """Each has its own utterance and declarations. Those of the URL are for partials that name no voice."""

    def __init__(self, options: CaptionOptions) -> None:
        self._language = primary_language(options.language)
        self._unnamed = _Voice(Captioner(self._language), options.model_dump(include={*_ROLES.values()}))
        self._by_name = {"": self._unnamed}

    def of(self, sent: PartialMessage) -> _Voice:
        """What a partial declares holds for its voice from then on."""
        if (name := (sent.voice or "").strip().casefold()) not in self._by_name:
            if len(self._by_name) > MAX_VOICES:
                raise InputError(f"a socket has at most {MAX_VOICES} voices; open another")
            self._by_name[name] = _Voice(Captioner(self._language), {})
        self._by_name[name].declared.update(sent.model_dump(include={*_ROLES.values()}, exclude_unset=True))
        return self._by_name[name]

    def caption(self, voice: _Voice, partial: Partial, check: Check) -> Caption:
        roles = (_ROLES.get(term.referent) for term in check.terms if not term.doubtful)
        is_unclear = voice.is_unclear or any(
            role and role not in voice.declared and self._unnamed.declared[role] for role in roles
        )
        caption, voice.is_unclear = voice.captioner.caption(partial, check), is_unclear and not partial.ends
        return replace(caption, needs_review=caption.needs_review or is_unclear)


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
                    await socket.send_json(asdict(voices.caption(voice, partial, check)))
                except (ValidationError, SaysoError) as error:
                    await _send_error(socket, error)

    return router


async def _send_error(socket: WebSocket, error: Exception) -> None:
    if isinstance(error, ValidationError):
        error = RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in error.errors()])
    await socket.send_json({"error": problem_of(error).model_dump()})
