"""OpenAI's translation route, answered by Sayso's own model in the declared gender."""

from __future__ import annotations

import io
import zlib
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import JSONResponse, PlainTextResponse, Response

from sayso import Audit, Check, Verdict, to_record
from sayso.errors import LanguageError
from sayso.files.subtitle_writer import SubtitleWriter
from sayso.results.finding import overall_verdict
from sayso.results.records import Record
from sayso.text.language_tags import LANGUAGE_NAMES
from sayso_services.gateway.problems import HttpError
from sayso_services.gateway.recordings import MULTIPART, RecordingHandler
from sayso_services.gateway.schemas import OpenAiForm


def annotation(checks: Sequence[Check], corrected: bool) -> tuple[Record, dict[str, str]]:
    """The member `sayso` of a JSON answer, and the headers of any. The verdict is of the text as it was."""
    verdict = overall_verdict(check.verdict for check in checks)
    corrected &= verdict is Verdict.MISGENDERED
    needs_review = any(check.needs_review for check in checks)
    member = {
        "check": "done",
        "verdict": verdict,
        "needs_review": needs_review,
        "corrected": corrected,
        "results": list(map(to_record, checks)),
    }
    return member, {
        "Sayso-Check": "done",
        "Sayso-Verdict": verdict.value,
        "Sayso-Needs-Review": str(needs_review).lower(),
        "Sayso-Corrected": str(corrected).lower(),
    }


def routes(recordings: RecordingHandler) -> APIRouter:
    router = APIRouter(tags=["OpenAI"])

    @router.post("/audio/translations", responses={200: {"content": {"text/plain": {}}}})
    async def create_translation(form: Annotated[OpenAiForm, MULTIPART]) -> Response:
        """Translate English speech into `to_language`, in the gender that `speaker` declares."""
        try:
            audits = await recordings.client.audit(
                await recordings.read(form.file),
                form.to_language,
                speaker=form.speaker,
                addressee=form.addressee,
                we=form.we,
                transcript=form.source,
                neutral_style=form.neutral_style,
                causes=False,
                explain="off",
            )
        except LanguageError as error:
            raise HttpError(422, str(error), "to_language") from None
        member, headers = annotation(audits, corrected=True)
        spoken = [audit for audit in audits if audit.translation]
        text = " ".join(audit.corrected for audit in spoken)
        if form.response_format == "text":
            return PlainTextResponse(f"{text}\n", headers=headers)
        if form.response_format in ("srt", "vtt"):
            writer = SubtitleWriter(file := io.StringIO(), webvtt=form.response_format == "vtt")
            for audit in spoken:
                writer.add(audit)
            return PlainTextResponse(file.getvalue(), headers=headers)
        body: Record = {"text": text, "sayso": member}
        if form.response_format == "verbose_json":
            language = LANGUAGE_NAMES.get(audits[0].language, audits[0].language).lower()
            segments = [_segment(number, audit) for number, audit in enumerate(spoken)]
            body |= {
                "task": "translate",
                "language": language,
                "duration": audits[-1].end_seconds,
                "segments": segments,
            }
        return JSONResponse(body, headers=headers)

    return router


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
        "no_speech_prob": 0.0,
    }
