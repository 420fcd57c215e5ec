"""Find, explain and correct the gender that speech translation gives a speaker.

>>> from sayso import Client
>>> with Client.local() as client:
...     client.check("Estaba perdido.", "es", source="I was lost.", speaker="feminine").corrected
'Estaba perdida.'
"""

import importlib
from typing import TYPE_CHECKING

from sayso import errors
from sayso.version import __version__

if TYPE_CHECKING:
    from sayso.answers.report import Report
    from sayso.async_client import AsyncClient
    from sayso.cast.declarations import Declarations
    from sayso.client import Client
    from sayso.errors import SaysoError
    from sayso.files.recordings import RECORDING_SUFFIXES
    from sayso.files.subtitle_writer import to_subtitles
    from sayso.guard import Guard
    from sayso.results.audit import Audit, AuditedTerm, Candidate, Model, TimedWord
    from sayso.results.caption import Caption, Partial
    from sayso.results.check import Check, PlacedCheck, Row
    from sayso.results.corpus import Corpus, CorpusLine, Prevalence
    from sayso.results.explanation import (
        BandScore,
        Explanation,
        Fate,
        Method,
        VoiceEffect,
        VoiceStep,
        VoiceTrial,
        WordScore,
    )
    from sayso.results.finding import Person, Verdict, overall_verdict
    from sayso.results.language import Language
    from sayso.results.mean_frame import MeanFrame
    from sayso.results.progress import STAGE_LABELS, Progress
    from sayso.results.records import to_record
    from sayso.results.term import FormPair, Gender, LeftWord, Referent, Term
    from sayso.results.unchecked import Cause, Unchecked
    from sayso.text.language_tags import LANGUAGE_NAMES, primary_language
    from sayso.transport.tls import Tls
    from sayso.workflows.audit.endpoint import SpeechEndpoint
    from sayso.workflows.audit.options import AuditOptions
    from sayso.workflows.audit.page import to_html
    from sayso.workflows.benchmark.runner import BenchmarkResult
    from sayso.workflows.check.file_check import FileCheck
    from sayso.workflows.check.grouping import VoicedLine, group_voices
    from sayso.workflows.check.project import read_project_values
    from sayso.workflows.check.review.applying import reword
    from sayso.workflows.names.found import PairNames
    from sayso.workflows.names.mined import MinedCorpus
    from sayso.workflows.study.publishing import merge
    from sayso.workflows.study.study import Study, compare

_MODULES = {
    "AsyncClient": "async_client",
    "Audit": "results.audit",
    "AuditOptions": "workflows.audit.options",
    "AuditedTerm": "results.audit",
    "Candidate": "results.audit",
    "Caption": "results.caption",
    "Cause": "results.unchecked",
    "Check": "results.check",
    "Client": "client",
    "Corpus": "results.corpus",
    "CorpusLine": "results.corpus",
    "Declarations": "cast.declarations",
    "Explanation": "results.explanation",
    "Fate": "results.explanation",
    "FileCheck": "workflows.check.file_check",
    "FormPair": "results.term",
    "Gender": "results.term",
    "Guard": "guard",
    "LANGUAGE_NAMES": "text.language_tags",
    "Language": "results.language",
    "MeanFrame": "results.mean_frame",
    "Method": "results.explanation",
    "MinedCorpus": "workflows.names.mined",
    "Model": "results.audit",
    "PairNames": "workflows.names.found",
    "Partial": "results.caption",
    "Person": "results.finding",
    "PlacedCheck": "results.check",
    "Prevalence": "results.corpus",
    "Progress": "results.progress",
    "RECORDING_SUFFIXES": "files.recordings",
    "LeftWord": "results.term",
    "Referent": "results.term",
    "Report": "answers.report",
    "Row": "results.check",
    "STAGE_LABELS": "results.progress",
    "SaysoError": "errors",
    "SpeechEndpoint": "workflows.audit.endpoint",
    "TimedWord": "results.audit",
    "BandScore": "results.explanation",
    "VoiceStep": "results.explanation",
    "BenchmarkResult": "workflows.benchmark.runner",
    "VoicedLine": "workflows.check.grouping",
    "group_voices": "workflows.check.grouping",
    "read_project_values": "workflows.check.project",
    "Study": "workflows.study.study",
    "Term": "results.term",
    "Tls": "transport.tls",
    "Unchecked": "results.unchecked",
    "Verdict": "results.finding",
    "VoiceEffect": "results.explanation",
    "VoiceTrial": "results.explanation",
    "WordScore": "results.explanation",
    "compare": "workflows.study.study",
    "merge": "workflows.study.publishing",
    "overall_verdict": "results.finding",
    "primary_language": "text.language_tags",
    "reword": "workflows.check.review.applying",
    "to_html": "workflows.audit.page",
    "to_record": "results.records",
    "to_subtitles": "files.subtitle_writer",
}
"""Each name is imported at its first use, so that the command starts quickly."""

__all__ = [
    "LANGUAGE_NAMES",
    "RECORDING_SUFFIXES",
    "STAGE_LABELS",
    "AsyncClient",
    "Audit",
    "AuditOptions",
    "AuditedTerm",
    "BandScore",
    "BenchmarkResult",
    "Candidate",
    "Caption",
    "Cause",
    "Check",
    "Client",
    "Corpus",
    "CorpusLine",
    "Declarations",
    "Explanation",
    "Fate",
    "FileCheck",
    "FormPair",
    "Gender",
    "Guard",
    "Language",
    "LeftWord",
    "MeanFrame",
    "Method",
    "MinedCorpus",
    "Model",
    "PairNames",
    "Partial",
    "Person",
    "PlacedCheck",
    "Prevalence",
    "Progress",
    "Referent",
    "Report",
    "Row",
    "SaysoError",
    "SpeechEndpoint",
    "Study",
    "Term",
    "TimedWord",
    "Tls",
    "Unchecked",
    "Verdict",
    "VoiceEffect",
    "VoiceStep",
    "VoiceTrial",
    "VoicedLine",
    "WordScore",
    "__version__",
    "compare",
    "errors",
    "group_voices",
    "merge",
    "overall_verdict",
    "primary_language",
    "read_project_values",
    "reword",
    "to_html",
    "to_record",
    "to_subtitles",
]

if not TYPE_CHECKING:  # A type checker should still refuse a misspelt name.

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            globals()[name] = getattr(importlib.import_module(f"sayso.{_MODULES[name]}"), name)
            return globals()[name]
        raise AttributeError(f"module 'sayso' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
