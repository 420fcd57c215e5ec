"""A segment of a recording with its translation, while it is being audited."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sayso.audio import Samples
from sayso.errors import ModelMismatchError, SaysoError, ServiceError
from sayso.results.audit import Architecture, Model
from sayso.results.explanation import Spectrogram
from sayso.results.finding import Finding, Verdict
from sayso.transport.connection import Deadline
from sayso.v1 import common_pb2

Part = TypeVar("Part")


@dataclass
class TranslatedSegment:
    samples: Samples
    deadline: Deadline
    model: Model
    hypotheses: Sequence[common_pb2.Hypothesis]
    """Best first. Empty if nothing was said."""
    verdict: Verdict | None
    """Set if the system itself found no speech, or the wrong language."""
    no_speech_probability: float | None = None
    transcript: str | None = None
    unsteered: str | None = None
    first_finding: Finding | None = None
    """Before any steering."""
    is_remembered: bool = True
    """Whether the translation service is taken to have the samples still."""
    findings: Sequence[Finding] = ()
    """One for each hypothesis, and at least one, once the segment has been checked."""
    spectrogram: Spectrogram | None = None
    missing: dict[str, str] = field(default_factory=dict)
    """Each optional part that failed, and why."""
    requires_services: bool = False
    """Whether a service's failure fails the audit even in an optional part."""

    @property
    def best(self) -> common_pb2.Hypothesis:
        return self.hypotheses[0] if self.hypotheses else common_pb2.Hypothesis()

    @property
    def retry_prompt(self) -> str | None:
        """A speech LLM's prompt is its instruction, and no second attempt."""
        return None if self.model.architecture == Architecture.SPEECH_LLM else self.best.prompt or None

    async def optional(self, name: str, part: Awaitable[Part]) -> Part | None:
        """The part's result. If it fails, None, and the cause is added to `missing`."""
        try:
            return await part
        except ModelMismatchError:
            raise
        except SaysoError as error:
            if self.requires_services and isinstance(error, ServiceError):
                raise
            self.missing[name] = str(error)
            return None
