"""The web page, and the two routes that give it HTML. The report's templates render and escape that."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from sayso import Audit
from sayso.languages import LANGUAGE_NAMES
from sayso.progress import STAGE_LABELS
from sayso.records import Record
from sayso.report.page import article
from sayso.report.rendering import render
from sayso_services.gateway.recordings import MULTIPART, Recordings
from sayso_services.gateway.requests import AuditForm, CheckRequest
from sayso_services.gateway.texts import check_rows

ROUTES = _CHECK, _AUDIT = "/page/check", "/page/audit"


def _html(audit: Audit, is_draft: bool) -> Record:
    return {"start_seconds": audit.start_seconds, "html": article(audit, pending=is_draft, playable=True)}


def routes(recordings: Recordings, needs_key: bool) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    languages = {code: name for code, name in LANGUAGE_NAMES.items() if code != "en"}
    stages = {stage: label.capitalize() for stage, label in STAGE_LABELS.items()}

    @router.get("/")
    async def page() -> HTMLResponse:
        return HTMLResponse(render("live.html", languages=languages, stages=stages, needs_key=needs_key))

    @router.post(_CHECK)
    async def check(request: CheckRequest) -> HTMLResponse:
        (result,) = await check_rows(recordings.client, [request], request)
        return HTMLResponse(render("check.html", check=result))

    @router.post(_AUDIT)
    async def audit(form: Annotated[AuditForm, MULTIPART]) -> Response:
        return await recordings.answer(form, _html)

    return router
