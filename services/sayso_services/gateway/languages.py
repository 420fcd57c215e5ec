"""The languages and neutral styles that the grammar service has, for the page and for `GET /v1/languages`."""

from __future__ import annotations

import asyncio
import time
from dataclasses import asdict

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from sayso import AsyncClient, Language
from sayso_services.gateway.answers import LanguagesAnswer

_CACHE_SECONDS = 60
_TIMEOUT_SECONDS = 2


class LanguageCache:
    """A GET needs no key and has no rate limit, so many of them must not become many calls."""

    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._call: asyncio.Future[list[Language]] | None = None
        self._expires = 0.0

    async def get(self) -> list[Language]:
        call = self._call
        if not call or (call.done() and (call.exception() or time.monotonic() > self._expires)):
            call = self._call = asyncio.ensure_future(self._client.languages(timeout=_TIMEOUT_SECONDS))
            self._expires = time.monotonic() + _CACHE_SECONDS
        return await asyncio.shield(call)


def routes(cache: LanguageCache) -> APIRouter:
    router = APIRouter(tags=["Text"])

    @router.get("/languages", response_model=LanguagesAnswer)
    async def languages() -> JSONResponse:
        """The `languages` that can be checked. Each one's first neutral style is its default."""
        return JSONResponse({"languages": list(map(asdict, await cache.get()))})

    return router
