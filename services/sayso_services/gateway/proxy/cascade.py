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

from sayso.answers import MEMBER, AnswerCheck, Prose, correct_texts
from sayso_services.gateway.proxy import answers
from sayso_services.gateway.proxy.checking import Checking
from sayso_services.gateway.proxy.documents import json_request, responses
from sayso_services.gateway.proxy.instructions import (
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
    router = APIRouter(responses=responses())

    async def forward(api: _Api, request: Request) -> Response:
        fields, told, body = await _read(request, upstream, api)
        check = await checking.begin(api.path, fields.get(api.target_language), told)
        headers = upstream.credentials(request.headers, api.scheme)
        if "content" in body:
            headers["content-type"] = b"application/json"
        answer = await upstream.send("POST", upstream.root + api.path, headers, **body)
        language = str(fields.get(api.source_language) or "auto").lower()
        sources = fields.getlist(api.text) if language.partition("-")[0] in ("en", "auto") else []
        tags = [tag.strip() for each in fields.getlist("ignore_tags") for tag in str(each).split(",")]
        return await answers.checked(answer, check, partial(_correct, api, sources, tags))

    @router.post(
        _LIBRETRANSLATE.path,
        tags=["LibreTranslate"],
        openapi_extra=json_request({"q": "I was lost.", "source": "en", "target": "es"}),
    )
    async def forward_to_libretranslate(request: Request) -> Response:
        """The upstream's translations of `q`, checked as `target`."""
        return await forward(_LIBRETRANSLATE, request)

    @router.post(
        _DEEPL.path,
        tags=["DeepL"],
        openapi_extra=json_request({"text": ["I was lost."], "target_lang": "ES"}),
    )
    async def forward_to_deepl(request: Request) -> Response:
        """The upstream's translations of `text`, checked as `target_lang`."""
        return await forward(_DEEPL, request)

    return router


async def _read(
    request: Request, upstream: Upstream, api: _Api
) -> tuple[ImmutableMultiDict[str, Any], Instructions, dict[str, Any]]:
    """A request's fields, what it tells Sayso, and the body to send on. Both APIs take JSON or a form."""
    key = {"api_key": upstream.key} if upstream.key and not api.scheme else {}
    if "json" in request.headers.get("content-type", "").lower():
        asked = dict(upstream.without_keys((await answers.json_object(request)).items()))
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
        fields = ImmutableMultiDict(
            upstream.without_keys([*request.query_params.multi_items(), *form.multi_items()])
        )
    data = {name: fields.getlist(name) for name in fields if not is_own(name, _OWN_FIELDS)}
    return fields, from_fields(fields, _OWN_FIELDS), {"data": data | key}


async def _correct(
    api: _Api, sources: Sequence[str], tags: Sequence[str], body: str, check: AnswerCheck
) -> Record | None:
    answer: Record = json.loads(body)
    places = list(api.places(answer))
    found = [Prose(0, 0, holder[key], sources[number] if sources else None) for holder, key, number in places]
    for (holder, key, _), text in zip(places, await correct_texts(found, check, None, tags), strict=True):
        holder[key] = text
    return answer if check.report.has_checked else None
