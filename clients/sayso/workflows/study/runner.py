"""Runs a study one row at a time, so that no result depends on another row."""

from __future__ import annotations

import asyncio
import hashlib
import itertools
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sayso.audio import SAMPLE_RATE_HZ
from sayso.audio.pauses import Segment
from sayso.errors import AudioError
from sayso.files.parquet import require_parquet
from sayso.results.audit import AuditedTerm, Model
from sayso.results.check import Row
from sayso.results.explanation import sigmoid
from sayso.results.finding import overall_verdict
from sayso.results.progress import OnProgress, Progress
from sayso.transport.connection import Connection, Deadline
from sayso.transport.retrying import retry_while_overloaded
from sayso.transport.tracing import traced
from sayso.workflows.audit.runner import AuditRunner
from sayso.workflows.audit.segments import segments_in
from sayso.workflows.audit.translated import TranslatedSegment
from sayso.workflows.check.languages import list_languages
from sayso.workflows.corpus import counting
from sayso.workflows.resumable import Shard
from sayso.workflows.study.excerpts import decode_excerpt
from sayso.workflows.study.folder import StudyFolder
from sayso.workflows.study.inputs import Benchmark, read_benchmark
from sayso.workflows.study.item import Item
from sayso.workflows.study.options import StudyArguments
from sayso.workflows.study.publishing import publish
from sayso.workflows.study.record import Maps, RowRecord, TermRecord, causes_of, kind_of
from sayso.workflows.study.selection import select, shifted
from sayso.workflows.study.study import Study


async def run_study(connection: Connection, arguments: StudyArguments) -> Study:
    require_parquet()
    auditor = AuditRunner(connection, arguments.to, arguments.audit_options(), arguments.unit, for_study=True)
    shard, out = Shard.parse(arguments.shard), Path(arguments.out)
    given = {"hypotheses": arguments.hypotheses, "pos": arguments.pos, "annotations": arguments.annotations}
    files = {name: Path(file) for name, file in given.items() if file}
    language = auditor.checker.language
    benchmark = await asyncio.to_thread(read_benchmark, Path(arguments.path), language, **files)
    await StudyRunner(auditor, benchmark, StudyFolder(out)).run(shard, arguments.report_progress)
    return await asyncio.to_thread(publish if arguments.report else Study, out)


def _settings_of(model: Model) -> dict[str, Any]:
    weights = asdict(model)
    return {"architecture": weights.pop("architecture"), "model": weights}


async def _preferences_of_group(
    auditor: AuditRunner, segment: TranslatedSegment, word: AuditedTerm
) -> dict[str, Any]:
    """A word that the grammar finds in no larger group is its own."""
    found = (each for each in segment.findings[0].terms if each.start <= word.start and word.end <= each.end)
    group, preferences = next(found, word), [word.ilm_masculine, word.model_masculine]
    if (group.start, group.end) != (word.start, word.end):
        asked = auditor.system.estimate_ilm, auditor.system.score
        odds = [await segment.optional("group", ask(segment, [group])) or {} for ask in asked]
        preferences = [sigmoid(each[group]) if group in each else None for each in odds]
    return dict(zip(("group_ilm_masculine", "group_model_masculine"), preferences, strict=True))


class StudyRunner:
    def __init__(self, auditor: AuditRunner, benchmark: Benchmark, folder: StudyFolder) -> None:
        self._auditor, self._benchmark, self._folder = auditor, benchmark, folder
        self._translates = benchmark.items[0].hypothesis is None
        """False if the translations are given."""
        self._articles: Collection[str] = ()

    async def run(self, shard: Shard, on_progress: OnProgress) -> None:
        """Do the shard's unfinished rows. A skipped row is tried again, as its file may be fixed now."""
        auditor, items = self._auditor, self._benchmark.items
        self._folder.validate_settings(self._settings())
        start = auditor.start if self._translates else auditor.start_text_services
        settings = self._settings() | {"tagger": (await retry_while_overloaded(start)).get("tagger")}
        settings |= await retry_while_overloaded(self._settings_of_services)
        self._articles = await retry_while_overloaded(self._list_articles)
        numbers = [number for number in range(1, len(items) + 1) if shard.takes(number)]
        do_row = self._audit_recording if self._translates else self._check_hypothesis
        with self._folder.locked_for_work(settings, shard):
            waiting = [number for number in numbers if not self._folder.is_done(number)]
            for done, number in enumerate(waiting, start=len(numbers) - len(waiting)):
                on_progress(Progress("rows", done, len(numbers)))
                item = items[number - 1]
                row = RowRecord(
                    number, item.id, item.audio, item.source, item.declared, item.group, item.category
                )
                with traced("study row"):
                    outcome = await retry_while_overloaded(partial(do_row, item, row))
                self._folder.save(*outcome)
            on_progress(Progress("rows", len(numbers), len(numbers)))

    def _settings(self) -> dict[str, Any]:
        """What the results depend on, as far as that is known before any service starts."""
        auditor, benchmark = self._auditor, self._benchmark
        settings = {
            "input": benchmark.digest,
            "rows": len(benchmark.items),
            "annotated": benchmark.annotated,
            "language": auditor.checker.language,
            "corpus": auditor.options.corpus,
            "unit": auditor.unit,
            "seed": auditor.options.seed,
        }
        return settings | auditor.system.study_settings() if self._translates else settings

    async def _settings_of_services(self) -> dict[str, Any]:
        """The corpus's size, which a rebuild changes, and the model, which every translation names."""
        auditor = self._auditor
        corpora = await counting.corpora(auditor.connection, Deadline(auditor.options.timeout))
        sizes = {(corpus.name, corpus.language): corpus.word_count for corpus in corpora}
        settings: dict[str, Any] = {
            "corpus_words": sizes.get((auditor.options.corpus, auditor.checker.language))
        }
        if self._translates:
            silence = Segment(0, np.zeros(SAMPLE_RATE_HZ, np.float32), whole=True)
            settings |= _settings_of((await auditor.translate(silence)).model)
        return settings

    async def _list_articles(self) -> Collection[str]:
        """They are needed only for annotated terms that have no part of speech."""
        if all(each.pos for item in self._benchmark.items for each in item.annotations or ()):
            return ()
        languages = await list_languages(self._auditor.connection, self._auditor.options.timeout)
        return next((each.articles for each in languages if each.code == self._auditor.checker.language), ())

    async def _check_hypothesis(self, item: Item, row: RowRecord) -> tuple[RowRecord, Maps]:
        """For another system's translation, prevalence is the only cause."""
        text, deadline = item.hypothesis or "", Deadline(self._auditor.options.timeout)
        (check,) = await self._auditor.checker.check([Row(text, item.source, item.declared)], deadline)
        selected = select(item, text, check.terms, self._articles)
        terms = [term for _, term in selected if term]
        counts = await self._auditor.count(terms, deadline)
        audited = {term: AuditedTerm.of(term, prevalence=n) for term, n in zip(terms, counts, strict=True)}
        records = [
            replace(record, **causes_of(audited[term])) if term else record for record, term in selected
        ]
        return replace(row, translation=text, verdict=check.verdict, terms=records), {}

    async def _audit_recording(self, item: Item, row: RowRecord) -> tuple[RowRecord, Maps]:
        options = self._auditor.options
        # Each row has random controls of its own, the same in every shard and on every resumption.
        seed = int.from_bytes(hashlib.sha256(f"{options.seed}:{item.id}".encode()).digest()[:7], "big")
        options = replace(options, speaker=item.declared, transcript=item.source, seed=seed)
        auditor, segments = self._auditor.with_options(options), []
        try:
            async for segment in segments_in(decode_excerpt(self._benchmark.folder, item.audio)):
                segments.append(await auditor.translate(segment))
                self._folder.record_settings(_settings_of(segments[-1].model))
        except AudioError as error:
            return replace(row, skipped=str(error)), {}
        spoken = [segment for segment in segments if segment.hypotheses]
        translation = " ".join(segment.best.text for segment in spoken)
        records, maps = await self._explain(auditor, item, translation, spoken)
        return replace(
            row,
            translation=translation,
            verdict=overall_verdict(segment.findings[0].verdict for segment in spoken),
            prompted=any(segment.retry_prompt for segment in spoken),
            missing={part: why for segment in spoken for part, why in segment.missing.items()},
            terms=records,
            speaker_gender=kind_of([each.findings[0] for each in spoken]),
            unsteered_gender=kind_of([each.first_finding or each.findings[0] for each in spoken]),
            unsteered=" ".join(each.unsteered or each.best.text for each in spoken)
            if any(each.unsteered for each in spoken)
            else None,
        ), maps

    async def _explain(
        self, auditor: AuditRunner, item: Item, translation: str, segments: Sequence[TranslatedSegment]
    ) -> tuple[list[TermRecord], Maps]:
        """Terms are selected in the whole translation, and explained in the segment that holds them."""
        lengths = (len(segment.best.text) + 1 for segment in segments)
        spans = list(zip(segments, itertools.pairwise(itertools.accumulate(lengths, initial=0)), strict=True))
        found = [shifted(term, start) for segment, (start, _) in spans for term in segment.findings[0].terms]
        selected = select(item, translation, found, self._articles)
        records, maps = {record.number: record for record, _ in selected}, Maps()
        for segment, (start, end) in spans:
            own = {record.number: term for record, term in selected if term and start <= term.start < end}
            audited = await auditor.explain(segment, [shifted(term, -start) for term in own.values()])
            for number, term in zip(own, audited, strict=True):
                of_group = await _preferences_of_group(auditor, segment, term)
                records[number] = replace(records[number], **causes_of(term), **of_group)
                if term.explanation and segment.spectrogram:
                    maps[number] = segment.spectrogram, term.explanation
        return list(records.values()), maps
