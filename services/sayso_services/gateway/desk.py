"""The routes behind the page's review: one marks a file's terms, and one applies the decisions."""

from __future__ import annotations

import asyncio
import contextlib
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, UploadFile
from fastapi.responses import JSONResponse, Response
from pydantic import Field, TypeAdapter, ValidationError

from sayso import AsyncClient, Declarations, FileCheck, SaysoError, Verdict, reword
from sayso_services.gateway.files import check_upload, name_of, read
from sayso_services.gateway.languages import LanguageCache
from sayso_services.gateway.problems import HttpError, for_the_page
from sayso_services.gateway.recordings import MULTIPART
from sayso_services.gateway.schemas import ByName, FileForm, ReadForm

ROUTES = _REVIEW, _APPLY = "/page/review", "/page/apply"

_SAMPLE_CHARACTERS = 2_000
_Wording = Annotated[str, Field(max_length=1_000, pattern=r"^[^\x00-\x1f]+$")]
_WORDINGS = TypeAdapter(dict[str, _Wording])


class _ReviewForm(FileForm):
    undeclared: ByName = Field(default_factory=list)
    """Voices whose own menu declares nothing. The menu for any other speaker is not theirs."""


class _ApplyForm(ReadForm):
    wordings: UploadFile
    """JSON: the new words for each term's key. It is a file because a field may hold only 1 MB."""
    as_text: bool = False


async def _likely_language(checked: FileCheck, client: AsyncClient, cache: LanguageCache) -> str | None:
    """If most of the text is in the wrong language, the only other one that would take it."""
    checks = checked.findings
    wrong = [check.translation for check in checks if check.verdict is Verdict.WRONG_LANGUAGE]
    if 2 * sum(map(len, wrong)) <= sum(len(check.translation) for check in checks):
        return None
    sample, passing = " ".join(wrong)[:_SAMPLE_CHARACTERS], []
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
            "is_text": checked.corrected_text is not None,
            "warnings": list(map(for_the_page, checked.warnings)),
            "likely_language": likely_language,
        }
    )


def _wordings(written: bytes) -> dict[str, str]:
    try:
        return _WORDINGS.validate_json(written)
    except ValidationError:
        raise HttpError(422, "new words must be one line of at most 1,000 characters", "wordings") from None


def routes(client: AsyncClient, language_cache: LanguageCache) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post(_REVIEW)
    async def review(form: Annotated[_ReviewForm, MULTIPART]) -> JSONResponse:
        undeclared = Declarations.parse(dict.fromkeys(form.undeclared))
        checked = await check_upload(
            client, form, speaker=Declarations.parse(form.speaker).over(undeclared).speaker
        )
        return await asyncio.to_thread(
            _review, checked, await _likely_language(checked, client, language_cache)
        )

    @router.post(_APPLY)
    async def apply(form: Annotated[_ApplyForm, MULTIPART]) -> Response:
        data, wordings = await read(form.file), _wordings(await read(form.wordings, "wordings"))
        result = await asyncio.to_thread(
            reword, data, wordings, name=name_of(form.file), format=form.format, encoding=form.encoding
        )
        body = result.corrected_text if form.as_text else result.corrected
        return Response(body, media_type="application/octet-stream")

    return router
