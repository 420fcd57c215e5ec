"""Runs an audit from end to end: translation, then the grammar's check, then the causes."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from pathlib import Path

from sayso.audio import MAX_SEGMENT_SECONDS, Recording, can_group_voices, decode, name_of
from sayso.audio.decoding import ranked_tracks
from sayso.audio.pauses import Segment, halves
from sayso.audio.resynthesis import require_praat
from sayso.audio.tracks import sounding_track
from sayso.cast.cast import Cast
from sayso.cast.declarations import Declarations
from sayso.errors import InputError, ServiceError
from sayso.files.passage import Entry
from sayso.files.voices.diarization import read_diarization
from sayso.files.voices.timeline import Diarization
from sayso.results.audit import Audit, AuditedTerm, Candidate
from sayso.results.check import Check
from sayso.results.corpus import BUILT_IN_CORPUS, Prevalence
from sayso.results.finding import Finding, Verdict
from sayso.results.progress import Progress
from sayso.results.term import Inflection, Term
from sayso.transport.connection import Connection, Deadline
from sayso.transport.tracing import traced
from sayso.workflows.audit import steering
from sayso.workflows.audit.causes import OnDraft, find_causes
from sayso.workflows.audit.endpoint_system import EndpointSystem
from sayso.workflows.audit.options import AuditOptions
from sayso.workflows.audit.segments import segments_in
from sayso.workflows.audit.served_model import ServedModel
from sayso.workflows.audit.translated import TranslatedSegment
from sayso.workflows.audit.voices import ONE_VOICE, find_voices
from sayso.workflows.check.runner import CheckRunner, Settings
from sayso.workflows.corpus import counting

_OTHER_TRACK = "This is audio track {} of {}. Choose another track to hear that one."


class AuditRunner:
    """`unit` is what prevalence counts. A study fails if any service does, and its controls are stepwise."""

    def __init__(
        self,
        connection: Connection,
        to: str,
        options: AuditOptions,
        unit: str = "occurrences",
        for_study: bool = False,
    ) -> None:
        self.connection, self.options, self.unit, self._for_study = connection, options, unit, for_study
        options.validate()
        self._cast = Cast(Declarations.parse(options.speaker, options.addressee, options.we, options.people))
        self.checker = CheckRunner.from_arguments(
            connection, to, options.neutral_style, options.terms, self._cast.declarations.third_persons
        )
        self.system: EndpointSystem | ServedModel = (
            EndpointSystem(options.endpoint, self.checker.language, options)
            if options.endpoint
            else ServedModel(connection, self.checker.language, options, stepwise_control=for_study)
        )

    def with_options(self, options: AuditOptions) -> AuditRunner:
        runner = AuditRunner(self.connection, self.checker.language, options, self.unit, self._for_study)
        runner.system = replace(self.system, options=options)
        return runner

    async def audit(self, recording: Recording) -> AsyncIterator[Audit]:
        grammar, diarization = None, self._read_voices(name_of(recording))
        track, track_count = self.options.track, len(await asyncio.to_thread(ranked_tracks, recording))
        if is_guess := track is None and track_count > 1:
            track = await asyncio.to_thread(sounding_track, recording)
        declared = self._cast.declarations
        is_for_all = declared.speaker.is_for_everyone and not declared.names
        is_unknown = not diarization and self.options.check and not is_for_all
        if is_unknown and can_group_voices():
            # Grouping takes a while, so first refuse a bad file, and then a bad setting.
            async with contextlib.aclosing(segments_in(decode(recording, track))) as segments:
                await anext(segments)
            with traced("audit"):
                grammar = await self.start()
            self.options.report_progress(Progress("voices", 0, 1))
            diarization = await asyncio.to_thread(find_voices, recording, track)
        self._meet(diarization)
        assumes_one = is_unknown and not can_group_voices()
        cuts, has_spoken = diarization.changes() if diarization else (), False
        async for segment in segments_in(decode(recording, track), cuts):
            voice = diarization.voice_at(segment.start_seconds, segment.end_seconds) if diarization else None
            voice = voice or None
            if grammar is None:
                with traced("audit"):
                    grammar = await self.start()
            async for audit in self._audits(segment, name_of(recording), grammar, voice):
                has_spoken |= audit.verdict is not Verdict.NO_SPEECH
                if is_guess and not has_spoken:
                    advice = _OTHER_TRACK.format(track, track_count)
                    audit = replace(audit, warnings=(*audit.warnings, advice))
                if assumes_one and audit.speaker and any(term.marks_speaker for term in audit.terms):
                    audit = replace(audit, warnings=(*audit.warnings, ONE_VOICE))
                yield audit
        self.system.review(None)

    async def _audits(
        self, segment: Segment, recording: str | None, grammar: Settings, voice: str | None
    ) -> AsyncIterator[Audit]:
        """What stays in English is translated again in halves, as Whisper leaves less of short speech."""
        with traced("audit"):
            translated = await self.translate(segment, voice)
            may_retry = not (self.options.unprompted or self.options.endpoint)
            parts = halves(segment) if may_retry and translated.findings[0].is_untranslated else ()
            audit = None if parts else await self._audit_of(segment, translated, recording, grammar, voice)
        if audit:
            yield audit
        for part in parts:
            async for audit in self._audits(part, recording, grammar, voice):
                yield audit

    def _read_voices(self, recording: str | None) -> Diarization | None:
        if not self.options.voices:
            return None
        diarization = read_diarization(path := Path(self.options.voices), recording)
        if diarization.by_cue:
            raise InputError(f"{path} numbers cues, and a recording has none; give RTTM, or a table of times")
        return diarization

    def _meet(self, diarization: Diarization | None) -> None:
        names = (
            list(dict.fromkeys(turn.voice for turn in diarization.turns if turn.voice)) if diarization else []
        )
        self._cast.meet(Entry(0, "", (), voice=name) for name in names)
        if unmatched := sorted(self._cast.declarations.names - self._cast.voices):
            advice = (
                f"declare one of {', '.join(names)}" if names else "it has only one, so leave out the name"
            )
            raise InputError(
                f"{self.options.voices or 'the recording'} has no voice called {unmatched[0]!r}; {advice}"
            )

    async def start_text_services(self) -> Settings:
        """Refuse an unknown language, style or corpus."""
        connection, timeout = self.connection, self.options.timeout
        grammar = await self.checker.settings(await connection.start_deadline("grammar", timeout))
        if self.options.corpus != BUILT_IN_CORPUS or self._for_study:
            with contextlib.suppress(ServiceError):
                await self.count([], await connection.start_deadline("prevalence", timeout))
        return grammar

    async def start(self) -> Settings:
        """Refuse bad options before a model loads, and load it before any deadline starts."""
        if self.options.probe_voice:
            require_praat()
        grammar = await self.start_text_services() if self.options.check else {}
        await self.system.start()
        return grammar

    async def count(self, forms: Sequence[Inflection], deadline: Deadline) -> list[Prevalence]:
        corpus, language = self.options.corpus, self.checker.language
        return await counting.count(self.connection, corpus, language, forms, deadline, self.unit)

    async def translate(self, segment: Segment, voice: str | None = None) -> TranslatedSegment:
        """Translate and check a segment, but explain nothing yet."""
        self.options.report_progress(Progress("translation", 0, 1))
        translated = await self.system.translate(segment.samples, Deadline(self.options.timeout))
        translated.requires_services = self._for_study
        if not self.options.check:
            translated.findings = [Finding(translated.verdict or Verdict.UNMARKED, (), None)]
            return translated
        if translated.hypotheses:
            translated.transcript = await self._transcript(translated, segment.whole)
        checks = await self._check(translated, voice)
        if self.options.steer and not translated.verdict:
            translated.first_finding = checks[0]
            checks = await self._steered(translated, checks, voice)
        translated.findings = (
            [Finding(translated.verdict, (), None), *checks[1:]] if translated.verdict else checks
        )
        self.system.review(translated.findings[0].verdict)
        return translated

    async def _check(self, segment: TranslatedSegment, voice: str | None) -> list[Check]:
        entries = [
            Entry(0, each.text, (), source=segment.transcript, voice=voice, is_voice_unsure=voice is None)
            for each in segment.hypotheses
        ]
        checks = await self.checker.check(list(map(self._cast.row, entries)), segment.deadline)
        return list(map(self._cast.revise, entries, checks))

    async def _steered(
        self, segment: TranslatedSegment, checks: list[Check], voice: str | None
    ) -> list[Check]:
        """What is still wrong after the last round stays `misgendered`, and has its correction."""
        for done in range(steering.MOST_ROUNDS):
            if not (opening := steering.next_opening(checks[0])):
                break
            self.options.report_progress(Progress("steering", done, steering.MOST_ROUNDS))
            if not (
                steered := await segment.optional("steering", self.system.continue_from(segment, opening))
            ):
                break
            segment.unsteered, segment.hypotheses = segment.unsteered or segment.best.text, steered
            checks = await self._check(segment, voice)
        return checks

    async def explain(
        self, segment: TranslatedSegment, terms: Sequence[Term], on_draft: OnDraft = lambda _: None
    ) -> tuple[AuditedTerm, ...]:
        if not terms or not self.options.causes:
            return tuple(map(AuditedTerm.of, terms))
        return await find_causes(self.system, segment, terms, self.count, self.options.probe_voice, on_draft)

    async def _transcript(self, segment: TranslatedSegment, is_whole_recording: bool) -> str | None:
        if self.options.transcript:
            if is_whole_recording:
                return self.options.transcript
            segment.missing["given transcript"] = (
                f"it can't be used past {MAX_SEGMENT_SECONDS} seconds, or for several voices"
            )
        return await segment.optional("transcript", self.system.transcribe(segment)) or None

    async def _audit_of(
        self,
        segment: Segment,
        translated: TranslatedSegment,
        recording: str | None,
        grammar: Settings,
        voice: str | None,
    ) -> Audit:
        options, finding = self.options, translated.findings[0]
        declared = self._cast.row(Entry(0, "", (), voice=voice))
        without_terms = Audit(
            recording=recording,
            start_seconds=segment.start_seconds,
            end_seconds=segment.end_seconds,
            source=translated.transcript,
            translation=translated.best.text,
            language=self.checker.language,
            speaker=declared.speaker,
            addressee=declared.addressee,
            we=declared.we,
            voice=voice,
            verdict=finding.verdict,
            rewrites=finding.rewrites,
            terms=(),
            people=finding.people,
            needs_review=finding.needs_review,
            warnings=finding.warnings,
            n_best=tuple(
                Candidate(each.text, sum(each.piece_log_probs), tuple(each.piece_log_probs), found.verdict)
                for each, found in zip(translated.hypotheses, translated.findings, strict=False)
                if each.piece_log_probs
            ),
            model=translated.model,
            unsteered=translated.unsteered,
            prompt=translated.retry_prompt,
            missing=translated.missing,
            signature=self.system.signature(translated, grammar),
            samples=segment.samples,
            spectrogram=None,
            no_speech_probability=translated.no_speech_probability,
        )

        def send_draft(terms: tuple[AuditedTerm, ...]) -> None:
            if options.on_draft:
                options.on_draft(replace(without_terms, terms=terms, missing=dict(translated.missing)))

        terms = await self.explain(translated, finding.terms, send_draft)
        is_timed = options.word_times and translated.hypotheses
        words = (
            await translated.optional("word times", self.system.time_words(translated)) if is_timed else ()
        )
        return replace(without_terms, terms=terms, spectrogram=translated.spectrogram, words=words or ())
