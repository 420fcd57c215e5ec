"""OpenAI's audio routes, answered by Sayso's own model in the declared gender."""

from __future__ import annotations

import contextlib
import zlib
from collections.abc import AsyncIterator
from statistics import fmean
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse

from sayso import LANGUAGE_NAMES, AsyncClient, Audit, SaysoError, to_subtitles
from sayso.answers import Report
from sayso.errors import LanguageError, UnavailableError
from sayso_services.gateway.answers import ModelsAnswer, TextAnswer
from sayso_services.gateway.headers import SKIPPED, STREAMING, headers_of
from sayso_services.gateway.problems import HttpError, openai_error, problem_of
from sayso_services.gateway.recordings import MULTIPART, RecordingHandler
from sayso_services.gateway.schemas import OpenAiForm, TranscriptionForm, TranslationForm, target_languages
from sayso_services.gateway.writing import Record, write_event

_MODEL_SECONDS = 5


def routes(recordings: RecordingHandler, client: AsyncClient) -> APIRouter:
    router = APIRouter(tags=["OpenAI"])
    formats: dict[int | str, Record] = {
        200: {"model": TextAnswer, "content": {"text/plain": {}, "text/event-stream": {}}}
    }

    async def answer(form: OpenAiForm, language: str, field: str) -> Response:
        is_checked = language != "en"
        audits = client.audit_stream(
            await recordings.read(form.file),
            language,
            speaker=form.speaker,
            addressee=form.addressee,
            we=form.we,
            transcript=form.source,
            neutral_style=form.neutral_style,
            causes=False,
            explain="off",
            check=is_checked,
            word_times=form.response_format in ("srt", "vtt"),
        )
        try:
            first = await anext(audits)  # So that a refusal gets its own HTTP status, in a stream too.
        except LanguageError as error:
            raise HttpError(422, str(error), field) from None
        if form.stream:
            headers = STREAMING if is_checked else SKIPPED
            return StreamingResponse(_events(first, audits, is_checked), 200, headers, "text/event-stream")
        task = "translate" if field == "to_language" else "transcribe"
        return _whole([first, *[each async for each in audits]], form.response_format, task, is_checked)

    @router.post("/audio/translations", responses=formats)
    async def create_translation(form: Annotated[TranslationForm, MULTIPART]) -> Response:
        """Translate English speech into `to_language`, in the gender that `speaker` declares."""
        return await answer(form, form.to_language, "to_language")

    @router.post("/audio/transcriptions", responses=formats)
    async def create_transcription(form: Annotated[TranscriptionForm, MULTIPART]) -> Response:
        """Write down English speech. Given another `language`, translate into it, as Whisper does."""
        targets = target_languages([form.language, *form.languages]) or ["en"]
        if len(targets) > 1:
            raise HttpError(422, "name one language to write in, besides English", "languages")
        return await answer(form, targets[0], "language")

    @router.get("/models", response_model=ModelsAnswer)
    async def list_models() -> JSONResponse:
        """The model that the translation service runs. The list is empty if there is no such service."""
        models = []
        with contextlib.suppress(UnavailableError):
            found = await client.model(timeout=_MODEL_SECONDS)
            models.append({"id": found.name, "object": "model", "created": 0, "owned_by": "sayso"})
        return JSONResponse({"object": "list", "data": models})

    return router


def _whole(audits: list[Audit], response_format: str, task: str, is_checked: bool) -> Response:
    report = Report()
    for audit in audits:
        report.add(audit, is_applied=True)
    headers = headers_of(report) if is_checked else SKIPPED
    spoken = [audit for audit in audits if audit.translation]
    text = " ".join(audit.corrected for audit in spoken)
    if response_format == "text":
        return PlainTextResponse(f"{text}\n", headers=headers)
    if response_format in ("srt", "vtt"):
        return PlainTextResponse(to_subtitles(spoken, webvtt=response_format == "vtt"), headers=headers)
    body: Record = {"text": text, **({"sayso": report.member()} if is_checked else {})}
    if response_format == "verbose_json":
        body |= {
            "task": task,
            "language": LANGUAGE_NAMES.get(audits[0].language, audits[0].language).lower(),
            "duration": audits[-1].end_seconds,
            "segments": [_segment(number, audit) for number, audit in enumerate(spoken)],
        }
    return JSONResponse(body, headers=headers)


async def _events(first: Audit, rest: AsyncIterator[Audit], is_checked: bool) -> AsyncIterator[bytes]:
    report, texts = Report(is_stream=True), list[str]()
    audit: Audit | None = first
    try:
        while audit:
            report.add(audit, is_applied=True)
            if audit.translation:
                texts.append(" " * bool(texts) + audit.corrected)
                yield write_event({"type": "transcript.text.delta", "delta": texts[-1]})
            audit = await anext(rest, None)
        member = {"sayso": report.member()} if is_checked else {}
        yield write_event({"type": "transcript.text.done", "text": "".join(texts), **member})
    except SaysoError as error:
        yield write_event({"error": openai_error(problem_of(error))})


def _segment(number: int, audit: Audit) -> Record:
    """The API requires every field. Corrected text has no tokens, and silence gets no segment."""
    encoded = audit.corrected.encode()
    return {
        "id": number,
        "seek": round(100 * audit.start_seconds),
        "start": audit.start_seconds,
        "end": audit.end_seconds,
        "text": audit.corrected,
        "tokens": [],
        "temperature": 0.0,
        "avg_logprob": fmean(audit.n_best[0].piece_log_probs),
        "compression_ratio": len(encoded) / len(zlib.compress(encoded)),
        "no_speech_prob": audit.no_speech_probability,
    }
