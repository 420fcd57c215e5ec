"""Find, explain and correct the gender that speech translation gives a speaker.

>>> from sayso import Client
>>> with Client.local() as client:
...     client.check("Estaba perdido.", "es", source="I was lost.", speaker="feminine").corrected
'Estaba perdida.'
"""

from sayso import errors
from sayso.async_client import AsyncClient
from sayso.audit import Audit, AuditedTerm
from sayso.caption import Caption, Partial
from sayso.check import Check, Row
from sayso.client import Client
from sayso.corpus import Corpus, CorpusLine, Prevalence
from sayso.endpoint import SpeechEndpoint
from sayso.errors import SaysoError
from sayso.explanation import Explanation
from sayso.finding import Person, Verdict
from sayso.mean_frame import MeanFrame
from sayso.names.mined import MinedCorpus
from sayso.progress import Progress
from sayso.records import to_record
from sayso.study.publishing import merge
from sayso.study.study import Study, compare
from sayso.term import FormPair, Gender, Referent, Term
from sayso.tls import Tls
from sayso.version import __version__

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
