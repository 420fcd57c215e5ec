"""The proxy's routes for the text step of a cascade: LibreTranslate's and DeepL's.

Their requests hold the source, so each translation is checked with its own English.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.datastructures import ImmutableMultiDict

from sayso_services.gateway.proxy import answers, transcripts
from sayso_services.gateway.proxy.checking import AnswerCheck, Checking
from sayso_services.gateway.proxy.instructions import (
    MEMBER,
    ROLES,
    Instructions,
    from_fields,
    from_member,
    is_own,
)
from sayso_services.gateway.proxy.upstream import Upstream
from sayso_services.gateway.writing import Record, write_json

_OWN_FIELDS = (*ROLES, "neutral_style")
"""LibreTranslate's `source` is a language."""

_Place = tuple[Any, str | int, int]
"""A translation's container and key in an answer, and the number of its source."""


@dataclass(frozen=True)
class _Api:
    """The names of a request's fields, and where an answer has its translations."""

    path: str
    text: str
    source_language: str
    target_language: str
    scheme: str | None
    """Of its `Authorization`. With none, the key is the field `api_key`."""
    places: Callable[[Record], Iterator[_Place]]


def _libretranslate_places(answer: Record) -> Iterator[_Place]:
    texts, alternatives = answer["translatedText"], answer.get("alternatives") or []
    if isinstance(texts, str):
        yield answer, "translatedText", 0
    else:
        yield from ((texts, number, number) for number in range(len(texts)))
    for number, others in enumerate([alternatives] if isinstance(texts, str) else alternatives):
        yield from ((others, at, number) for at in range(len(others)))


def _deepl_places(answer: Record) -> Iterator[_Place]:
    return ((each, "text", number) for number, each in enumerate(answer["translations"]))


_LIBRETRANSLATE = _Api("/translate", "q", "source", "target", None, _libretranslate_places)
_DEEPL = _Api("/v2/translate", "text", "source_lang", "target_lang", "DeepL-Auth-Key", _deepl_places)


def routes(upstream: Upstream, checking: Checking) -> APIRouter:
    router = APIRouter()

    async def forward(api: _Api, request: Request) -> Response:
        fields, told, body = await _read(request, upstream, api)
        check = await checking.begin(fields.get(api.target_language), told)
        headers = upstream.credentials(request.headers, api.scheme)
        if "content" in body:
            headers["content-type"] = b"application/json"
        answer = await upstream.send("POST", upstream.root + api.path, headers, **body)
        language = str(fields.get(api.source_language) or "auto").lower()
        sources = fields.getlist(api.text) if language.partition("-")[0] in ("en", "auto") else []
        return await answers.checked(answer, check, partial(_correct, api, sources))

    @router.post(_LIBRETRANSLATE.path, tags=["LibreTranslate"], openapi_extra=_documented(_LIBRETRANSLATE))
    async def forward_to_libretranslate(request: Request) -> Response:
        """The upstream's translations of `q`, checked as `target`."""
        return await forward(_LIBRETRANSLATE, request)

    @router.post(_DEEPL.path, tags=["DeepL"], openapi_extra=_documented(_DEEPL))
    async def forward_to_deepl(request: Request) -> Response:
        """The upstream's translations of `text`, checked as `target_lang`."""
        return await forward(_DEEPL, request)

    @router.get("/languages", tags=["LibreTranslate"])
    @router.get("/v2/languages", tags=["DeepL"])
    @router.get("/v2/usage", tags=["DeepL"])
    async def forward_unchanged(request: Request) -> Response:
        """The upstream's answer, which its clients ask for before they translate."""
        path = request.scope["route"].path
        headers = upstream.credentials(request.headers, _DEEPL.scheme if path.startswith("/v2/") else None)
        answer = await upstream.send(
            "GET", upstream.root + path, headers, params=request.query_params.multi_items()
        )
        return answer.stream({})

    return router


async def _read(
    request: Request, upstream: Upstream, api: _Api
) -> tuple[ImmutableMultiDict[str, Any], Instructions, dict[str, Any]]:
    """A request's fields, what it tells Sayso, and the body to send on. Both APIs take JSON or a form."""
    key = {"api_key": upstream.key} if upstream.key and not api.scheme else {}
    if "json" in request.headers.get("content-type", "").lower():
        asked = await answers.json_object(request)
        own = {name: asked.pop(name) for name in _OWN_FIELDS if name in asked}
        member = asked.pop(MEMBER, None)
        told = (
            from_member(own, ())
            if member is None
            else from_member(own | member if isinstance(member, dict) else member)
        )
        items = [
            (name, each)
            for name, value in asked.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        return ImmutableMultiDict(items), told, {"content": write_json(asked | key)}
    async with request.form(max_files=0) as form:
        fields = ImmutableMultiDict([*request.query_params.multi_items(), *form.multi_items()])
    data = {name: fields.getlist(name) for name in fields if not is_own(name, _OWN_FIELDS)}
    return fields, from_fields(fields, _OWN_FIELDS), {"data": data | key}


async def _correct(api: _Api, sources: Sequence[str], body: str, check: AnswerCheck) -> Record | None:
    """Several texts are the rows of one file, so that a voice in one is known in the others."""
    answer: Record = json.loads(body)
    places = list(api.places(answer))
    rows = [
        {"translation": holder[key], "source": sources[number] if sources else None}
        for holder, key, number in places
    ]
    if len(rows) == 1:
        text, source = rows[0].values()
        texts = [await check.correct(text, transcripts.format_of(text), source)]
    else:
        lines = await check.correct(b"\n".join(map(write_json, rows)).decode(), "jsonl", None)
        texts = [json.loads(line)["translation"] for line in lines.split("\n")] if lines else [None]
    if None in texts:
        return None
    for (holder, key, _), text in zip(places, texts, strict=True):
        holder[key] = text
    return answer


def _documented(api: _Api) -> dict[str, object]:
    names = (api.text, api.source_language, api.target_language, *_OWN_FIELDS)
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in names}}
    kinds = ("application/json", "application/x-www-form-urlencoded")
    return {"requestBody": {"content": {kind: {"schema": schema} for kind in kinds}}}
