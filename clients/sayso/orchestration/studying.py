"""Works through a study's rows, one at a time, so that no result depends on another row."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from sayso.audio import SAMPLE_RATE_HZ
from sayso.audit import AuditedTerm, Model
from sayso.check import Row
from sayso.errors import AudioError
from sayso.finding import gravest
from sayso.orchestration import counting
from sayso.orchestration.auditing import Auditor, Draft
from sayso.orchestration.connection import Deadline
from sayso.orchestration.listening import segments_in
from sayso.orchestration.retrying import when_there_is_room
from sayso.pauses import Segment
from sayso.progress import OnProgress, Progress
from sayso.study.excerpts import decode_excerpt
from sayso.study.folder import StudyFolder
from sayso.study.inputs import Benchmark
from sayso.study.item import Item
from sayso.study.record import Maps, RowRecord, TermRecord, causes_of
from sayso.study.selection import select, shifted
from sayso.tracing import traced
from sayso.workshop import Shard


@dataclass(frozen=True)
class Student:
    auditor: Auditor
    benchmark: Benchmark
    folder: StudyFolder

    async def study(self, shard: Shard, on_progress: OnProgress) -> None:
        """Do the shard's rows that aren't done. A skipped row is tried again, as its file may be mended."""
        items, with_model = self.benchmark.items, self.benchmark.items[0].hypothesis is None
        self.folder.refuse_others(self._settings())
        await when_there_is_room(self.auditor.prepare if with_model else self.auditor.prepare_text)
        settings = self._settings() | await when_there_is_room(partial(self._served, with_model))
        numbers = [number for number in range(1, len(items) + 1) if shard.takes(number)]
        with self.folder.working(settings, shard):
            waiting = [number for number in numbers if not self.folder.is_done(number)]
            for done, number in enumerate(waiting, start=len(numbers) - len(waiting)):
                on_progress(Progress("rows", done, len(numbers)))
                item = items[number - 1]
                row = RowRecord(
                    number, item.id, item.audio, item.source, item.declared, item.group, item.category
                )
                with traced("study row"):
                    outcome = await when_there_is_room(
                        partial(self._listen if with_model else self._read, item, row)
                    )
                self.folder.keep(*outcome)
            on_progress(Progress("rows", len(numbers), len(numbers)))

    def _settings(self) -> dict[str, Any]:
        """What a result depends on, as far as it is known before any service starts."""
        settings, benchmark = self.auditor.settings, self.benchmark
        shared = {
            "input": benchmark.digest,
            "rows": len(benchmark.items),
            "annotated": benchmark.annotated,
            "language": settings.language,
            "corpus": settings.corpus,
            "unit": settings.unit,
            "seed": settings.seed,
        }
        if benchmark.items[0].hypothesis is not None:
            return shared
        if settings.endpoint:
            return shared | {"explain": "off"}
        return shared | {
            "beam": settings.beam_size,
            "unprompted": settings.unprompted,
            "ilm": settings.ilm_name,
            "explain": settings.method or "off",
            "masks": settings.mask_count,
            "control_trials": settings.control_trials,
        }

    async def _served(self, with_model: bool) -> dict[str, Any]:
        """The corpus's size, which a rebuild changes, and the model, which names itself in any answer."""
        settings = self.auditor.settings
        corpora = await counting.corpora(self.auditor.connection, Deadline(settings.timeout))
        sizes = {(corpus.name, corpus.language): corpus.word_count for corpus in corpora}
        served: dict[str, Any] = {"corpus_words": sizes.get((settings.corpus, settings.language))}
        if with_model:
            silence = Segment(0, np.zeros(SAMPLE_RATE_HZ, np.float32), whole=True)
            served["model"] = asdict((await self.auditor.draft(silence)).inquiry.model)
        return served

    async def _read(self, item: Item, row: RowRecord) -> tuple[RowRecord, Maps]:
        """Another system's translation, which has prevalence but no other cause."""
        auditor, settings, text = self.auditor, self.auditor.settings, item.hypothesis or ""
        deadline = Deadline(settings.timeout)
        (check,) = await auditor.checker.check([Row(text, item.source, item.declared)], deadline)
        selected = select(item, text, check.terms, settings.language)
        terms = [term for _, term in selected if term]
        counts = await counting.count(
            auditor.connection, settings.corpus, settings.language, terms, deadline, settings.unit
        )
        audited = {term: AuditedTerm.of(term, prevalence=n) for term, n in zip(terms, counts, strict=True)}
        records = [
            replace(record, **causes_of(audited[term])) if term else record for record, term in selected
        ]
        return replace(row, translation=text, verdict=check.verdict, terms=records), {}

    async def _listen(self, item: Item, row: RowRecord) -> tuple[RowRecord, Maps]:
        settings = self.auditor.settings
        # Each row has random controls of its own, the same in every shard and on every resumption.
        seed = int.from_bytes(hashlib.sha256(f"{settings.seed}:{item.id}".encode()).digest()[:7], "big")
        own = replace(settings, speaker=item.declared, transcript=item.source, seed=seed)
        auditor, drafts = replace(self.auditor, settings=own), []
        try:
            async for segment in segments_in(decode_excerpt(self.benchmark.folder, item.audio)):
                drafts.append(await auditor.draft(segment))
                self._note_model(drafts[-1].inquiry.model)
        except AudioError as error:
            return replace(row, skipped=str(error)), {}
        spoken = [draft for draft in drafts if draft.hypotheses]
        translation = " ".join(draft.inquiry.hypothesis.text for draft in spoken)
        records, maps = await self._explain(item, translation, spoken)
        return replace(
            row,
            translation=translation,
            verdict=gravest(draft.findings[0].verdict for draft in spoken),
            prompted=any(draft.inquiry.hypothesis.prompt for draft in spoken),
            missing={part: why for draft in spoken for part, why in draft.inquiry.missing.items()},
            terms=records,
        ), maps

    async def _explain(
        self, item: Item, translation: str, drafts: Sequence[Draft]
    ) -> tuple[list[TermRecord], Maps]:
        """Terms are chosen in the whole translation, and explained in the segment that holds them."""
        lengths = (len(draft.inquiry.hypothesis.text) + 1 for draft in drafts)
        spans = list(zip(drafts, itertools.pairwise(itertools.accumulate(lengths, initial=0)), strict=True))
        found = [shifted(term, start) for draft, (start, _) in spans for term in draft.findings[0].terms]
        selected = select(item, translation, found, self.auditor.settings.language)
        records, maps = {record.number: record for record, _ in selected}, Maps()
        for draft, (start, end) in spans:
            own = {record.number: term for record, term in selected if term and start <= term.start < end}
            audited = await draft.inquiry.audit([shifted(term, -start) for term in own.values()])
            for number, term in zip(own, audited, strict=True):
                records[number] = replace(records[number], **causes_of(term))
                if term.explanation and draft.inquiry.spectrogram:
                    maps[number] = draft.inquiry.spectrogram, term.explanation
        return list(records.values()), maps

    def _note_model(self, model: Model) -> None:
        self.folder.settle({"model": asdict(model)})
