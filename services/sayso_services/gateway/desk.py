"""The routes behind the page's review: one marks a file's terms, and one applies the decisions."""

from __future__ import annotations

import asyncio
import contextlib
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, UploadFile
from fastapi.responses import JSONResponse, Response
from pydantic import Field, TypeAdapter, ValidationError

from sayso import AsyncClient, SaysoError
from sayso.files.document import ReadOptions
from sayso.files.voices.names import VoiceHints
from sayso.results.finding import Verdict
from sayso.workflows.check.review.blocks import find_blocks
from sayso.workflows.check.review.items import read_key
from sayso.workflows.check.review.sheet import Decision
from sayso.workflows.check.uploads import CheckedUpload, apply_to_upload
from sayso.workflows.check.voices import voices_of
from sayso_services.gateway.files import FileChecker, naming_fields, read
from sayso_services.gateway.languages import LanguageCache
from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.recordings import MULTIPART
from sayso_services.gateway.schemas import FileForm, ReadForm

ROUTES = _REVIEW, _APPLY = "/page/review", "/page/apply"

_SAMPLE_CHARACTERS = 2_000
_Wording = Annotated[str, Field(max_length=1_000, pattern=r"^[^\x00-\x1f]+$")]
_WORDINGS = TypeAdapter(dict[str, _Wording])


class _ApplyForm(ReadForm):
    wordings: UploadFile
    """JSON: the new words for each term's key. It is a file because a field may hold only 1 MB."""
    as_text: bool = False


async def _likely_language(upload: CheckedUpload, client: AsyncClient, cache: LanguageCache) -> str | None:
    """If most of the text is in the wrong language, the only other one that would take it."""
    checks = [check for _, check in upload.checked]
    wrong = [check.translation for check in checks if check.verdict is Verdict.WRONG_LANGUAGE]
    if 2 * sum(map(len, wrong)) <= sum(len(check.translation) for check in checks):
        return None
    sample, passing = " ".join(wrong)[:_SAMPLE_CHARACTERS], []
    for language in await cache.get():
        with contextlib.suppress(SaysoError):  # Its extra may not be installed.
            if (await client.check(sample, language.code)).verdict is not Verdict.WRONG_LANGUAGE:
                passing.append(language.code)
    return passing[0] if len(passing) == 1 else None


def _review(upload: CheckedUpload, warnings: list[str], likely_language: str | None) -> JSONResponse:
    return JSONResponse(
        {
            "blocks": list(map(asdict, find_blocks(upload))),
            "voices": list(map(asdict, voices_of(each.passage for each in upload.passages))),
            "is_text": upload.is_text,
            "warnings": warnings,
            "likely_language": likely_language,
        }
    )


def _decisions(wordings: bytes) -> list[Decision]:
    try:
        texts = _WORDINGS.validate_json(wordings)
    except ValidationError:
        raise HttpError(422, "new words must be one line of at most 1,000 characters", "wordings") from None
    return [Decision(row, "", *read_key(key), text) for row, (key, text) in enumerate(texts.items(), 1)]


def routes(files: FileChecker, language_cache: LanguageCache) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post(_REVIEW)
    async def review(form: Annotated[FileForm, MULTIPART]) -> JSONResponse:
        upload, warnings = await files.check(form, lists_voices=True)
        likely = await _likely_language(upload, files.client, language_cache)
        return await asyncio.to_thread(_review, upload, warnings, likely)

    @router.post(_APPLY)
    async def apply(form: Annotated[_ApplyForm, MULTIPART]) -> Response:
        upload, decisions = await read(form.file), _decisions((await read(form.wordings, "wordings")).data)
        options = ReadOptions(form.format, form.encoding, VoiceHints(lists_voices=True))
        with naming_fields():
            data = await asyncio.to_thread(apply_to_upload, upload, decisions, options, form.as_text)
        return Response(data, media_type="application/octet-stream")

    return router
