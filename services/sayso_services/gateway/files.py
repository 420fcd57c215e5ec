"""The route that takes a file of translations, and answers with its checks and its corrected text."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, UploadFile
from fastapi.responses import JSONResponse

from sayso import AsyncClient, FileCheck, to_record
from sayso_services.gateway import answers
from sayso_services.gateway.guarded_request import check_size
from sayso_services.gateway.recordings import MULTIPART
from sayso_services.gateway.schemas import FileForm

MAX_FILE_BYTES = 16 << 20


async def check_upload(client: AsyncClient, form: FileForm, **overrides: Any) -> FileCheck:
    english = form.source_file if form.source_file and form.source_file.size else None
    options = form.model_dump(
        include={"speaker", "addressee", "we", "terms", "neutral_style", "format", "encoding", "track"}
    )
    return await client.check_file(
        await read(form.file),
        form.language,
        name=name_of(form.file),
        source_file=await read(english, "source_file") if english else None,
        source_name=name_of(english, "source_file") if english else None,
        people=form.person or False,
        **options | overrides,
    )


async def read(file: UploadFile, field: str = "file") -> bytes:
    check_size(file.size or 0, MAX_FILE_BYTES, field)
    return await file.read()


def name_of(file: UploadFile, field: str = "file") -> str:
    return (file.filename or field)[-200:]


def _answer(checked: FileCheck) -> JSONResponse:
    return JSONResponse(
        {
            "results": list(map(to_record, checked.findings)),
            "not_checked": list(map(to_record, checked.unchecked)),
            "corrected_file": checked.corrected_text,
            "warnings": checked.warnings,
        }
    )


def routes(client: AsyncClient) -> APIRouter:
    router = APIRouter(tags=["Text"])

    @router.post("/check/file", summary="Check a file", response_model=answers.FileAnswer)
    async def check_a_file(form: Annotated[FileForm, MULTIPART]) -> JSONResponse:
        """Check any file that `sayso check` reads, and correct it to the genders declared."""
        return await asyncio.to_thread(_answer, await check_upload(client, form))

    return router
