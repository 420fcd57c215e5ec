"""The proxy's requests and answers in the OpenAPI document. Each example can be sent as it is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sayso.answers import MEMBER
from sayso_services.gateway.answers import ProxiedAnswer
from sayso_services.gateway.headers import HEADERS
from sayso_services.gateway.proxy.instructions import Instructions

_TOLD = {"language": "es", "speaker": "feminine"}


def responses(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """Besides JSON, an answer may have these types."""
    answer = {
        "description": "The upstream's answer, corrected. A stream has `sayso` in its last event.",
        "model": ProxiedAnswer,
        "headers": {
            name: {"description": said, "schema": {"type": "string"}} for name, said in HEADERS.items()
        },
        "content": {each: {} for each in media_types},
    }
    return {200: answer}


def json_request(example: Mapping[str, object]) -> dict[str, object]:
    schema = {"type": "object", "properties": {MEMBER: Instructions.model_json_schema()}}
    return _body("application/json", schema=schema, example={**example, MEMBER: _TOLD})


def audio_request(examples: Mapping[str, str]) -> dict[str, object]:
    properties = {
        "file": {"type": "string", "format": "binary"},
        **{name: {"type": "string", "examples": [example]} for name, example in examples.items()},
    }
    return _body(
        "multipart/form-data", schema={"type": "object", "required": ["file"], "properties": properties}
    )


def _body(media_type: str, **described: object) -> dict[str, object]:
    return {"requestBody": {"required": True, "content": {media_type: described}}}
