"""Puts the gateway's routes together."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import httpx
from fastapi import APIRouter, Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.utils import get_openapi
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from sayso import AsyncClient, __version__
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway import (
    captions,
    desk,
    files,
    headers,
    languages,
    openai_audio,
    page,
    problems,
    recordings,
    texts,
)
from sayso_services.gateway.admission import AdmissionMiddleware
from sayso_services.gateway.proxy import audio, cascade, chat, passthrough, realtime
from sayso_services.gateway.proxy.checking import Checking
from sayso_services.gateway.proxy.upstream import Upstream
from sayso_services.gateway.slots import Slots

_SOCKETS = "/v1/captions", "/v1/realtime/translations"


def build_app(
    client: AsyncClient,
    settings: GatewaySettings,
    slots: Slots,
    keys: Collection[str],
    upstream_key: str | None,
) -> ASGIApp:
    checker = texts.RowChecker(client)
    api = _api(client, checker, settings, keys, upstream_key)
    paths = {*api.openapi()["paths"], *page.ROUTES, *desk.ROUTES, *_SOCKETS}
    app: ASGIApp = AdmissionMiddleware(texts.CheckShortcut(api, checker), settings, slots, keys, paths)
    if not settings.allowed_origins:
        return app
    return CORSMiddleware(
        app,
        allow_origins=settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=[*headers.HEADERS, "Retry-After"],
    )


def _api(
    client: AsyncClient,
    checker: texts.RowChecker,
    settings: GatewaySettings,
    keys: Collection[str],
    upstream_key: str | None,
) -> FastAPI:
    needs_key, upstream = bool(keys), None
    app = FastAPIOffline(
        title="Sayso",
        version=__version__,
        summary="Find, explain and correct the gender that speech translation gives a speaker.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        # FastAPI's own spans would hold URLs and errors' messages. AdmissionMiddleware makes ours.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    handler, language_cache = (
        recordings.RecordingHandler(client, settings.max_minutes),
        languages.LanguageCache(client),
    )
    # AdmissionMiddleware checks the keys. This only declares them in the OpenAPI document.
    security = [Depends(HTTPBearer(auto_error=False))] if needs_key else []
    api = APIRouter(responses=problems.documented(), dependencies=security)
    for router in (
        texts.routes(client, checker),
        files.routes(client),
        languages.routes(language_cache),
        recordings.routes(handler),
    ):
        api.include_router(router, prefix="/v1")
    if settings.upstream:
        http = httpx.AsyncClient(limits=httpx.Limits(max_connections=None))  # Admission limits them.
        upstream = Upstream(settings.upstream, http, upstream_key, keys, bool(settings.allowed_origins))
        checking = Checking(client, settings)
        for proxied in (audio, chat, cascade):
            api.include_router(proxied.routes(upstream, checking))
        app.include_router(realtime.routes(upstream, checking))
    else:
        api.include_router(openai_audio.routes(handler, client), prefix="/v1")
    app.include_router(api)
    app.include_router(captions.routes(client), prefix="/v1")
    app.include_router(page.routes(handler, language_cache, settings, needs_key))
    app.include_router(desk.routes(client, language_cache))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))

    @app.get("/healthz", include_in_schema=False)
    async def health() -> dict[str, str]:
        return {"status": "serving"}

    if upstream:  # Last, since it takes every path.
        app.include_router(
            passthrough.routes(
                upstream,
                {
                    *get_openapi(title="Sayso", version=__version__, routes=app.routes)["paths"],
                    *page.ROUTES,
                    *desk.ROUTES,
                },
            ),
            dependencies=security,
            responses=problems.documented(),
        )
    problems.add_to(app)
    return app
