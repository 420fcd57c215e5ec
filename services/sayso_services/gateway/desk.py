"""The page's routes: to mark a file's terms, group its voices, and apply the decisions."""

from __future__ import annotations

import asyncio
import contextlib
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, UploadFile
from fastapi.responses import JSONResponse, Response
from pydantic import Field, TypeAdapter, ValidationError

from sayso import (
    AsyncClient,
    FileCheck,
    Gender,
    SaysoError,
    Verdict,
    group_voices,
    read_project_values,
    reword,
)
from sayso_services.gateway.files import check_upload, name_of, read
from sayso_services.gateway.languages import LanguageCache
from sayso_services.gateway.problems import HttpError, for_the_page
from sayso_services.gateway.recordings import MULTIPART
from sayso_services.gateway.schemas import FileForm, ReadForm

ROUTES = _REVIEW, _APPLY, _VOICES, _PROJECT = "/page/review", "/page/apply", "/page/voices", "/page/project"

_SAMPLE_CHARACTERS = 2_000
_Wording = Annotated[str, Field(pattern=r"\S")]
_WORDINGS = TypeAdapter(dict[str, _Wording])
_ANY_PAIR = "she/he"
"""With a pair of its own, a check takes a language that has no grammar."""


class _ReviewForm(FileForm):
    """The page's cast comes as the two files that the command takes."""

    project: UploadFile | None = None
    voices: UploadFile | None = None


class _VoicesForm(ReadForm):
    recording: UploadFile


class _ApplyForm(ReadForm):
    wordings: UploadFile
    """JSON: the new words for each line's key. It is a file because a field may hold only 1 MB."""
    as_text: bool = False


async def _likely_language(checked: FileCheck, client: AsyncClient, cache: LanguageCache) -> str | None:
    """If most of the text is in the wrong language, the only other one that would take it."""
    checks = checked.findings
    wrong = [check.translation for check in checks if check.verdict is Verdict.WRONG_LANGUAGE]
    if 2 * sum(map(len, wrong)) <= sum(len(check.translation) for check in checks):
        return None
    sample, passing = " ".join(wrong)[:_SAMPLE_CHARACTERS], []
    if (await client.check(sample, "en", terms=[_ANY_PAIR])).verdict is not Verdict.WRONG_LANGUAGE:
        return "en"
    for language in await cache.get():
        with contextlib.suppress(SaysoError):  # Its extra may not be installed.
            if (await client.check(sample, language.code)).verdict is not Verdict.WRONG_LANGUAGE:
                passing.append(language.code)
    return passing[0] if len(passing) == 1 else None


def _review(checked: FileCheck, likely_language: str | None) -> JSONResponse:
    return JSONResponse(
        {
            "blocks": list(map(asdict, checked.blocks())),
            "voices": list(map(asdict, checked.voices)),
            "fingerprint": checked.fingerprint,
            "is_text": checked.corrected_text is not None,
            "warnings": list(map(for_the_page, checked.warnings)),
            "likely_language": likely_language,
        }
    )


def _wordings(written: bytes) -> dict[str, str]:
    try:
        return _WORDINGS.validate_json(written)
    except ValidationError:
        raise HttpError(422, "a line can't be left empty", "wordings") from None


def _spelt(word: str) -> str:
    return "undeclared" if word.strip().lower() == "undeclared" else Gender.parse(word)


def routes(client: AsyncClient, language_cache: LanguageCache) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post(_REVIEW)
    async def review(form: Annotated[_ReviewForm, MULTIPART]) -> JSONResponse:
        project, voices = form.project and await read(form.project, "project"), form.voices
        checked = await check_upload(
            client,
            form,
            project=project or False,
            voices=await read(voices, "voices") if voices else None,
            voices_name=name_of(voices) if voices else None,
            joins_lines=True,
        )
        return await asyncio.to_thread(
            _review, checked, await _likely_language(checked, client, language_cache)
        )

    @router.post(_APPLY)
    async def apply(form: Annotated[_ApplyForm, MULTIPART]) -> Response:
        data, wordings = await read(form.file), _wordings(await read(form.wordings, "wordings"))
        result = await asyncio.to_thread(
            reword,
            data,
            wordings,
            name=name_of(form.file),
            format=form.format,
            encoding=form.encoding,
            joins_lines=True,
        )
        body = result.corrected_text if form.as_text else result.corrected
        return Response(body, media_type="application/octet-stream")

    @router.post(_VOICES)
    async def voices(form: Annotated[_VoicesForm, MULTIPART]) -> JSONResponse:
        data, recording = await read(form.file), await form.recording.read()
        lines = await asyncio.to_thread(
            group_voices, data, recording, name=name_of(form.file), format=form.format, encoding=form.encoding
        )
        return JSONResponse(list(map(asdict, lines)))

    @router.post(_PROJECT)
    async def project(form: Annotated[ReadForm, MULTIPART]) -> JSONResponse:
        """Each gender is spelt as the page's menus have it."""
        values = await asyncio.to_thread(read_project_values, name_of(form.file), await read(form.file))
        for role in {"speaker", "addressee", "we", "people"}.intersection(values):
            named = values[role] if isinstance(values[role], dict) else {"*": values[role]}
            values[role] = {name: _spelt(word) for name, word in named.items()}
        return JSONResponse(values)

    return router
