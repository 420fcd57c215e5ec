"""The options of a study, beside those that it shares with an audit."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass, fields, replace
from pathlib import Path

from sayso.workflows.audit.options import AUTO, AuditOptions, ModelOptions
from sayso.workflows.option import Flag, option

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class StudyArguments(ModelOptions):
    """The arguments of `AsyncClient.study`."""

    path: FilePath
    to: str
    out: FilePath
    _: KW_ONLY
    hypotheses: FilePath | None = option(
        None,
        "Score these translations, one for each row, and run no model.",
        Flag("--hypotheses", "FILE", Path),
    )
    pos: FilePath | None = option(None, "MuST-SHE's part-of-speech extension.", Flag("--pos", "FILE", Path))
    annotations: FilePath | None = option(
        None,
        "MuST-SHE's folder or table, to give terms to the rows of a manifest.",
        Flag("--annotations", "PATH", Path),
    )
    shard: str | None = option(
        None, "Do only the Ith of N shards of the rows, given as I/N.", Flag("--shard", "I/N")
    )
    unit: str = option("occurrences", 'Whether prevalence counts "occurrences" or "lines".')
    report: bool = option(True, "False writes only the records, as for a shard that will be merged.")

    def audit_options(self) -> AuditOptions:
        """A study reports its progress by rows, so its audits report none."""
        from sayso.workflows.study.folder import StudyFolder  # It needs NumPy, which a check never loads.

        shared = {each.name: getattr(self, each.name) for each in fields(ModelOptions)}
        if self.explain.lower() == AUTO and StudyFolder.is_at(out := Path(self.out)):
            shared["explain"] = StudyFolder(out).settings().get("explain", AUTO)
        return replace(AuditOptions(**shared), on_progress=None)
