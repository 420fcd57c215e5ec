"""Puts the gateway's routes together."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import httpx
from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from sayso import AsyncClient, __version__
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway import languages, openai_audio, page, problems, proxy, recordings, texts
from sayso_services.gateway.admission import AdmissionMiddleware


def build_app(
    client: AsyncClient, settings: GatewaySettings, keys: Collection[str], upstream_key: str | None
) -> FastAPI:
    app = FastAPIOffline(
        title="Sayso",
        version=__version__,
        summary="Find, explain and correct the gender that speech translation gives a speaker.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        # FastAPI's own spans would hold URLs and errors' messages. AdmissionMiddleware makes ours.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    handler = recordings.RecordingHandler(client, settings.max_minutes)
    language_cache = languages.LanguageCache(client)
    # AdmissionMiddleware checks the keys. This only declares them in the OpenAPI document.
    security = [Depends(HTTPBearer(auto_error=False))] if keys else []
    api = APIRouter(prefix="/v1", responses=problems.documented(), dependencies=security)
    api.include_router(texts.routes(client))
    api.include_router(languages.routes(language_cache))
    api.include_router(recordings.routes(handler))
    if settings.upstream:
        http = httpx.AsyncClient(limits=httpx.Limits(max_connections=settings.max_uploads))
        api.include_router(proxy.routes(proxy.Proxy(client, http, settings, upstream_key, bool(keys))))
    else:
        api.include_router(openai_audio.routes(handler))
    app.include_router(api)
    app.include_router(page.routes(handler, language_cache, bool(keys)))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))

    @app.get("/healthz", include_in_schema=False)
    async def health() -> dict[str, str]:
        return {"status": "serving"}

    problems.add_to(app)
    app.add_middleware(
        AdmissionMiddleware, settings=settings, keys=keys, paths={*app.openapi()["paths"], *page.ROUTES}
    )
    return app
