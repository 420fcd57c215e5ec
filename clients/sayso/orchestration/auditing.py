"""An audit from end to end: translation, then grammar, then the causes."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import asdict, dataclass, replace

from sayso.audio import MAX_SEGMENT_SECONDS, Recording, decode, name_of
from sayso.audit import Audit, AuditedTerm, Candidate, Model
from sayso.check import Row
from sayso.corpus import BUILT_IN_CORPUS
from sayso.errors import InputError, SaysoError, ServiceError
from sayso.finding import Finding, Verdict
from sayso.orchestration import counting
from sayso.orchestration.causes import Inquiry
from sayso.orchestration.checking import Checker
from sayso.orchestration.connection import Connection, Deadline
from sayso.orchestration.listening import same_model, segments_in
from sayso.orchestration.settings import Settings
from sayso.pauses import Segment, is_silent
from sayso.progress import OnProgress, Progress
from sayso.resynthesis import require_praat
from sayso.tracing import traced
from sayso.v1 import common_pb2
from sayso.v1 import translation_pb2 as pb
from sayso.wire import pack_audio, unpack_flat

_UNCHECKABLE = {pb.OUTCOME_NO_SPEECH: Verdict.NO_SPEECH, pb.OUTCOME_WRONG_LANGUAGE: Verdict.WRONG_LANGUAGE}


@dataclass(frozen=True)
class Draft:
    """A segment that is translated and checked, with nothing explained yet."""

    inquiry: Inquiry
    hypotheses: Sequence[common_pb2.Hypothesis]
    findings: Sequence[Finding]
    """One for each hypothesis, and at least one."""


@dataclass(frozen=True)
class Auditor:
    connection: Connection
    checker: Checker
    settings: Settings
    on_progress: OnProgress
    on_draft: Callable[[Audit], object] | None = None

    async def audit(self, recording: Recording) -> AsyncIterator[Audit]:
        neutral_style = None
        async for segment in segments_in(decode(recording)):
            with traced("audit"):
                if neutral_style is None:
                    neutral_style = await self.prepare()
                audit = await self._audit_segment(segment, name_of(recording), neutral_style)
            yield audit

    async def prepare_text(self) -> str:
        """Refuse an unknown language, style or corpus. Returns the neutral style in force."""
        connection, settings = self.connection, self.settings
        await connection.open("grammar")
        neutral_style = await self.checker.style(Deadline(settings.timeout))
        if settings.corpus != BUILT_IN_CORPUS or settings.every_part:
            with contextlib.suppress(ServiceError):
                await connection.open("prevalence")
                deadline = Deadline(settings.timeout)
                await counting.count(
                    connection, settings.corpus, settings.language, [], deadline, settings.unit
                )
        return neutral_style

    async def prepare(self) -> str:
        """Refuse bad settings before a model loads, and load it before any deadline starts to run."""
        connection, settings = self.connection, self.settings
        if settings.probe_voice:
            require_praat()
        neutral_style = await self.prepare_text()
        if settings.endpoint:
            return neutral_style
        await connection.open("translation")
        if not settings.causes:
            return neutral_style
        for service in ("prevalence", "ilm", "attribution") if settings.method else ("prevalence", "ilm"):
            with contextlib.suppress(SaysoError):  # The audit tells of this if it needs the service.
                await connection.open(service)
        return neutral_style

    async def draft(self, segment: Segment) -> Draft:
        settings, audio = self.settings, pack_audio(segment.samples)
        deadline = Deadline(settings.timeout)
        self.on_progress(Progress("translation", 0, 1))
        response = await self._translate(segment, audio, deadline)
        model, hypotheses = unpack_flat(Model, response.model), response.hypotheses
        if settings.mean_frame and settings.mean_frame.model.revision != model.revision:
            raise InputError(f"the mean frame is that of {settings.mean_frame.model}, not of {model}")
        best = hypotheses[0] if hypotheses else common_pb2.Hypothesis()
        inquiry = Inquiry(self.connection, settings, deadline, self.on_progress, model, audio, best)
        if hypotheses:
            inquiry.transcript = await self._transcript(segment, inquiry)

        rows = [Row(each.text, inquiry.transcript, settings.speaker) for each in hypotheses]
        findings: list[Finding] = [*await self.checker.check(rows, deadline)]
        if response.outcome in _UNCHECKABLE:
            findings[:1] = [Finding(_UNCHECKABLE[response.outcome], (), None)]
        return Draft(inquiry, hypotheses, findings)

    async def _translate(
        self, segment: Segment, audio: common_pb2.Audio, deadline: Deadline
    ) -> pb.TranslateResponse:
        settings = self.settings
        if endpoint := settings.endpoint:
            text = (
                ""
                if is_silent(segment.samples)
                else await endpoint.translate(segment.samples, settings.language, deadline.seconds_left(None))
            )
            return pb.TranslateResponse(
                model=asdict(endpoint.identity),
                hypotheses=[common_pb2.Hypothesis(text=text, language=settings.language)] if text else [],
                outcome=pb.OUTCOME_TRANSLATED if text else pb.OUTCOME_NO_SPEECH,
            )
        request = pb.TranslateRequest(
            audio=audio,
            language=settings.language,
            beam_size=settings.beam_size,
            n_best=settings.n_best,
            unprompted=settings.unprompted,
        )
        response: pb.TranslateResponse = await self.connection.call(
            "translation", "Translate", request, deadline
        )
        return response

    async def _audit_segment(self, segment: Segment, recording: str | None, neutral_style: str) -> Audit:
        settings, draft = self.settings, await self.draft(segment)
        inquiry, hypotheses, findings = draft.inquiry, draft.hypotheses, draft.findings
        model, best = inquiry.model, inquiry.hypothesis
        bare = Audit(
            recording=recording,
            start_seconds=segment.start_seconds,
            end_seconds=segment.end_seconds,
            source=inquiry.transcript,
            translation=best.text,
            language=settings.language,
            speaker=settings.speaker,
            verdict=findings[0].verdict,
            rewrites=findings[0].rewrites,
            terms=(),
            people=findings[0].people,
            needs_review=findings[0].needs_review,
            warnings=findings[0].warnings,
            n_best=tuple(
                Candidate(each.text, sum(each.piece_log_probs), tuple(each.piece_log_probs), finding.verdict)
                for each, finding in zip(hypotheses, findings, strict=False)
                if each.piece_log_probs
            ),
            model=model,
            prompt=best.prompt or None,
            missing=inquiry.missing,
            signature=settings.signature(model, best.prompt, neutral_style),
            samples=segment.samples,
            spectrogram=None,
        )

        def tell(terms: tuple[AuditedTerm, ...]) -> None:
            if self.on_draft:
                self.on_draft(replace(bare, terms=terms, missing=dict(inquiry.missing)))

        terms = await inquiry.audit(findings[0].terms, tell)
        return replace(bare, terms=terms, spectrogram=inquiry.spectrogram)

    async def _transcript(self, segment: Segment, inquiry: Inquiry) -> str | None:
        if self.settings.transcript:
            if segment.whole:
                return self.settings.transcript
            inquiry.missing["given transcript"] = f"it can't be used past {MAX_SEGMENT_SECONDS} seconds"
        if endpoint := self.settings.endpoint:
            heard = endpoint.transcribe(segment.samples, inquiry.deadline.seconds_left(None))
            return await inquiry.optional("transcript", heard) or None
        request = pb.TranscribeRequest(audio=inquiry.audio)
        call = self.connection.call("translation", "Transcribe", request, inquiry.deadline)
        if response := await inquiry.optional("transcript", call):
            same_model(inquiry.model, response.model, "translation")
            return str(response.transcript) or None
        return None
