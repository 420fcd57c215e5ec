"""The route that takes a file of translations, and answers with its checks and its corrected text."""

from __future__ import annotations

import asyncio
import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, UploadFile
from fastapi.responses import JSONResponse

from sayso import AsyncClient, Check, Row
from sayso.errors import InputError
from sayso.files.document import ReadOptions
from sayso.files.voices.names import VoiceHints
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.passages import PassageChecker, row_record
from sayso.workflows.check.summary import Summary
from sayso.workflows.check.uploads import CheckedUpload, Upload, check_upload
from sayso_services.gateway import answers
from sayso_services.gateway.guarded_request import check_size
from sayso_services.gateway.recordings import MULTIPART
from sayso_services.gateway.schemas import FileForm

MAX_FILE_BYTES = 16 << 20

_FLAG = re.compile(r"(?<![\w-])--(source-file|encoding|format|speaker)\b")


@dataclass(frozen=True)
class FileChecker:
    client: AsyncClient

    async def check(self, form: FileForm, lists_voices: bool = False) -> tuple[CheckedUpload, list[str]]:
        """The file, and any reasons not to trust a clean result."""
        loop, declarations = asyncio.get_running_loop(), Declarations(form.speaker, form.addressee, form.we)
        persons = form.persons()

        def check_many(rows: Sequence[Row]) -> list[Check]:
            call = self.client.check_many(
                rows,
                form.language,
                neutral_style=form.neutral_style,
                terms=form.terms,
                people=persons or False,
            )
            return asyncio.run_coroutine_threadsafe(call, loop).result()

        upload, english = await read(form.file), None
        if form.source_file and form.source_file.size:
            english = await read(form.source_file, "source_file")
        options = ReadOptions(form.format, form.encoding, VoiceHints(declarations.names, None, lists_voices))
        with naming_fields():
            checker = PassageChecker(check_many, declarations)
            checked = await asyncio.to_thread(check_upload, upload, english, checker, options)
        return checked, await asyncio.to_thread(_warnings, checked, Summary(dict(persons)), declarations)


def _warnings(checked: CheckedUpload, summary: Summary, declarations: Declarations) -> list[str]:
    for entry, check in checked.checked:
        summary.add(check, entry.voice or entry.speaker)
    summary.unreadable = len(checked.unreadable)
    unread = [f"line {row.line} was not checked: {_with_fields(row.message)}" for row in checked.unreadable]
    return [*summary.warnings(declarations.unmatched), *unread]


async def read(file: UploadFile, field: str = "file") -> Upload:
    check_size(file.size or 0, MAX_FILE_BYTES, field)
    return Upload(Path((file.filename or field)[-200:]), await file.read())


@contextlib.contextmanager
def naming_fields() -> Iterator[None]:
    """The readers' advice names the command's flags. Here each is a field of the form."""
    try:
        yield
    except InputError as error:
        raise type(error)(_with_fields(str(error))) from None


def _with_fields(message: str) -> str:
    return _FLAG.sub(lambda flag: f"`{flag[1].replace('-', '_')}`", message)


def _answer(checked: CheckedUpload, warnings: list[str]) -> JSONResponse:
    results = [row_record(entry, check) for entry, check in checked.checked]
    return JSONResponse({"results": results, "corrected_file": checked.corrected(), "warnings": warnings})


def routes(files: FileChecker) -> APIRouter:
    router = APIRouter(tags=["Text"])

    @router.post("/check/file", summary="Check a file", response_model=answers.FileAnswer)
    async def check_a_file(form: Annotated[FileForm, MULTIPART]) -> JSONResponse:
        """Check any file that `sayso check` reads, and correct it to the genders declared."""
        return await asyncio.to_thread(_answer, *await files.check(form))

    return router
