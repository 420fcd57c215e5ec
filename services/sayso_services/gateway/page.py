"""The web page, and the routes that answer in HTML. The report's templates render and escape that."""

from __future__ import annotations

from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from sayso import RECORDING_SUFFIXES, STAGE_LABELS, Audit, SaysoError, to_html
from sayso.audio import can_group_voices
from sayso.report.rendering import render
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway.files import MAX_FILE_BYTES
from sayso_services.gateway.languages import LanguageCache
from sayso_services.gateway.recordings import MULTIPART, RecordingHandler
from sayso_services.gateway.schemas import AuditForm
from sayso_services.gateway.writing import Record

ROUTES = (_AUDIT := "/page/audit",)


def _html(audit: Audit, is_draft: bool) -> Record:
    return {
        "start_seconds": audit.start_seconds,
        "end_seconds": audit.end_seconds,
        "translation": audit.translation,
        "source": audit.source,
        "voice": audit.voice,
        "html": to_html(audit, pending=is_draft, playable=True),
    }


def routes(
    recordings: RecordingHandler,
    language_cache: LanguageCache,
    settings: GatewaySettings,
    needs_key: bool,
) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    known = {
        "stages": {stage: label.capitalize() for stage, label in STAGE_LABELS.items()},
        "recordingSuffixes": sorted(RECORDING_SUFFIXES),
        "mostRecordingBytes": settings.max_upload_megabytes * 2**20,
        "groupsVoices": can_group_voices(),
        "mostTextBytes": MAX_FILE_BYTES,
    }

    @router.get("/")
    async def page() -> HTMLResponse:
        try:
            languages = await language_cache.get()
        except SaysoError:  # The page then takes any code, and a check says what is wrong with the service.
            languages = []
        return HTMLResponse(
            render(__package__, "live.html", languages=languages, known=known, needs_key=needs_key)
        )

    @router.get("/page/example.flac")
    async def example() -> Response:
        return Response(
            (files("sayso") / "cli/clips/synthetic-ljspeech.flac").read_bytes(), media_type="audio/flac"
        )

    @router.post(_AUDIT)
    async def audit(form: Annotated[AuditForm, MULTIPART]) -> Response:
        return await recordings.answer(form, _html)

    return router
