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
    from sayso.async_client import AsyncClient
    from sayso.client import Client
    from sayso.errors import SaysoError
    from sayso.results.audit import Audit, AuditedTerm
    from sayso.results.caption import Caption, Partial
    from sayso.results.check import Check, Row
    from sayso.results.corpus import Corpus, CorpusLine, Prevalence
    from sayso.results.explanation import Explanation
    from sayso.results.finding import Person, Verdict
    from sayso.results.language import Language
    from sayso.results.mean_frame import MeanFrame
    from sayso.results.progress import Progress
    from sayso.results.records import to_record
    from sayso.results.term import FormPair, Gender, Referent, Term
    from sayso.transport.tls import Tls
    from sayso.workflows.audit.endpoint import SpeechEndpoint
    from sayso.workflows.names.mined import MinedCorpus
    from sayso.workflows.study.publishing import merge
    from sayso.workflows.study.study import Study, compare

_MODULES = {
    "AsyncClient": "async_client",
    "Audit": "results.audit",
    "AuditedTerm": "results.audit",
    "Caption": "results.caption",
    "Check": "results.check",
    "Client": "client",
    "Corpus": "results.corpus",
    "CorpusLine": "results.corpus",
    "Explanation": "results.explanation",
    "FormPair": "results.term",
    "Gender": "results.term",
    "Language": "results.language",
    "MeanFrame": "results.mean_frame",
    "MinedCorpus": "workflows.names.mined",
    "Partial": "results.caption",
    "Person": "results.finding",
    "Prevalence": "results.corpus",
    "Progress": "results.progress",
    "Referent": "results.term",
    "Row": "results.check",
    "SaysoError": "errors",
    "SpeechEndpoint": "workflows.audit.endpoint",
    "Study": "workflows.study.study",
    "Term": "results.term",
    "Tls": "transport.tls",
    "Verdict": "results.finding",
    "compare": "workflows.study.study",
    "merge": "workflows.study.publishing",
    "to_record": "results.records",
}
"""Each name is imported at its first use, so that the command starts quickly."""

__all__ = [
    "AsyncClient",
    "Audit",
    "AuditedTerm",
    "Caption",
    "Check",
    "Client",
    "Corpus",
    "CorpusLine",
    "Explanation",
    "FormPair",
    "Gender",
    "Language",
    "MeanFrame",
    "MinedCorpus",
    "Partial",
    "Person",
    "Prevalence",
    "Progress",
    "Referent",
    "Row",
    "SaysoError",
    "SpeechEndpoint",
    "Study",
    "Term",
    "Tls",
    "Verdict",
    "__version__",
    "compare",
    "errors",
    "merge",
    "to_record",
]

if not TYPE_CHECKING:  # A type checker should still refuse a misspelt name.

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            globals()[name] = getattr(importlib.import_module(f"sayso.{_MODULES[name]}"), name)
            return globals()[name]
        raise AttributeError(f"module 'sayso' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
