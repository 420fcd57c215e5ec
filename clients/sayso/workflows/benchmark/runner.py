"""Runs the benchmark. Its folder is a study's, so it resumes, and `sayso compare` reads it."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.files.parquet import require_parquet
from sayso.limits import in_range
from sayso.transport.connection import Connection
from sayso.workflows.audit.options import AuditOptions
from sayso.workflows.audit.runner import AuditRunner
from sayso.workflows.benchmark.figures import Figures, figures, figures_table
from sayso.workflows.benchmark.items import built_in, sentences
from sayso.workflows.resumable import Shard
from sayso.workflows.study.folder import StudyFolder
from sayso.workflows.study.publishing import publish
from sayso.workflows.study.runner import StudyRunner
from sayso.workflows.study.study import Study


@dataclass(frozen=True)
class BenchmarkResult:
    study: Study
    figures: Figures


async def run_benchmark(
    connection: Connection, to: str, out: Path, sentence_count: int | None, options: AuditOptions
) -> BenchmarkResult:
    require_parquet()
    if sentence_count is not None:
        in_range("number of sentences", sentence_count, 1, len(sentences()))
    own = replace(options, explain="off", steer=not options.endpoint, on_progress=None)
    auditor = AuditRunner(connection, to, own, for_study=True)
    runner = StudyRunner(auditor, built_in(sentence_count, own.steer), StudyFolder(out))
    await runner.run(Shard(), options.report_progress)
    study = await asyncio.to_thread(publish, out)
    result = BenchmarkResult(study, figures(study.rows))
    figures_table(result.figures).save(out / "tables")
    return result
