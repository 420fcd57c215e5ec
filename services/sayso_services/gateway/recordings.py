"""The routes that take a recording, and answer with its audits, whole or as they arrive."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import JSONResponse, Response, StreamingResponse

from sayso import AsyncClient, Audit, Progress, SaysoError, to_record
from sayso.audio import SAMPLE_RATE_HZ, decode, sounding_track
from sayso_services.gateway.answers import AuditsAnswer
from sayso_services.gateway.problems import HttpError, problem_of
from sayso_services.gateway.schemas import AuditForm, TranslateForm
from sayso_services.gateway.writing import Record

Render = Callable[[Audit, bool], Record]
"""From an audit, and whether it is a draft."""

MULTIPART = Form(media_type="multipart/form-data")
_EVENTS = "application/x-ndjson"


@dataclass(frozen=True)
class RecordingHandler:
    client: AsyncClient
    max_minutes: float

    async def read(self, file: UploadFile, track: int | None = None) -> bytes:
        """Refuse what is not audio, or too long, before any of it reaches a model."""
        recording = await file.read()
        await asyncio.to_thread(self._measure, recording, track)
        return recording

    def _measure(self, recording: bytes, track: int | None) -> None:
        samples = 0
        for block in decode(recording, track or sounding_track(recording)):
            if (samples := samples + len(block)) > self.max_minutes * 60 * SAMPLE_RATE_HZ:
                raise HttpError(
                    413, f"a recording may last at most {self.max_minutes:g} minutes; split it", "file"
                )

    async def answer(self, form: TranslateForm, render: Render) -> Response:
        options = form.model_dump(exclude={"file", "language", "stream"})
        if not isinstance(form, AuditForm):
            options |= {"causes": False, "explain": "off"}
        events = self._events(
            await self.read(form.file, form.track), form.file.filename, form.language, options
        )
        if not form.stream:
            audits = [audit async for kind, audit in events if kind == "audit"]
            return JSONResponse(
                {"segments": [await asyncio.to_thread(render, audit, False) for audit in audits]}
            )
        first = await anext(events)  # So that an immediate refusal gets its own HTTP status.
        return StreamingResponse(
            _lines(first, events, render), media_type=_EVENTS, headers={"X-Accel-Buffering": "no"}
        )

    async def _events(
        self, recording: bytes, name: str | None, language: str, options: dict[str, Any]
    ) -> AsyncIterator[tuple[str, Any]]:
        queue: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()

        async def work() -> None:
            async for audit in self.client.audit_stream(
                recording,
                language,
                on_progress=lambda progress: queue.put_nowait(("progress", progress)),
                on_draft=lambda draft: queue.put_nowait(("draft", replace(draft, recording=name))),
                **options,
            ):
                queue.put_nowait(("audit", replace(audit, recording=name)))

        task = asyncio.ensure_future(work())
        task.add_done_callback(lambda _: queue.put_nowait(("done", None)))
        if caller := asyncio.current_task():  # It may end while this generator is suspended.
            caller.add_done_callback(lambda _: task.cancel())
        while (event := await queue.get())[0] != "done":
            yield event
        await task


async def _lines(
    first: tuple[str, Any], rest: AsyncIterator[tuple[str, Any]], render: Render
) -> AsyncIterator[str]:
    async def line(kind: str, content: Audit | Progress | Record) -> str:
        if isinstance(content, Audit):
            content = {"audit": await asyncio.to_thread(render, content, kind == "draft")}
        fields = asdict(content) if isinstance(content, Progress) else content
        return json.dumps({"event": kind, **fields}, ensure_ascii=False) + "\n"

    try:
        yield await line(*first)
        async for event in rest:
            yield await line(*event)
        yield await line("done", {})
    except SaysoError as error:
        yield await line("error", problem_of(error).model_dump())


def _plain(audit: Audit, _: bool) -> Record:
    return to_record(audit)


def _with_maps(audit: Audit, _: bool) -> Record:
    record = to_record(audit)
    record["frame_seconds"] = audit.spectrogram and audit.spectrogram.frame_seconds
    for term, fields in zip(audit.terms, record["terms"], strict=True):
        if term.explanation:
            rows = term.explanation.saliency.tolist()
            fields["explanation"]["saliency"] = [[float(f"{cell:.4g}") for cell in row] for row in rows]
    return record


def routes(recordings: RecordingHandler) -> APIRouter:
    router = APIRouter(
        tags=["Recordings"], responses={200: {"model": AuditsAnswer, "content": {_EVENTS: {}}}}
    )

    @router.post("/translate")
    async def translate(form: Annotated[TranslateForm, MULTIPART]) -> Response:
        """Translate a recording, and check the translation. `segments` are audits with no causes."""
        return await recordings.answer(form, _plain)

    @router.post("/audit")
    async def audit(form: Annotated[AuditForm, MULTIPART]) -> Response:
        """Also say why the model chose each gender. `segments` are the objects of `audit --json`."""
        return await recordings.answer(form, _plain)

    @router.post("/attribution")
    async def attribution(form: Annotated[AuditForm, MULTIPART]) -> Response:
        """An audit whose explanations hold their `saliency`, as `bin_hz` × frames of `frame_seconds`."""
        return await recordings.answer(form, _with_maps)

    return router
