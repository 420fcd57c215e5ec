"""The choices that shape an audit."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from sayso.audit import Model
from sayso.check import check_text
from sayso.corpus import BUILT_IN_CORPUS
from sayso.endpoint import SpeechEndpoint
from sayso.errors import InputError
from sayso.explanation import DEFAULT_CONTROL_TRIALS, MAX_CONTROL_TRIALS, MAX_MASKS, Method
from sayso.limits import MAX_BEAM_SIZE, in_range
from sayso.mean_frame import MeanFrame
from sayso.orchestration.checking import signature
from sayso.term import Gender


@dataclass(frozen=True)
class Settings:
    """See `AsyncClient.audit_stream` for their meanings."""

    language: str
    speaker: Gender | None = None
    transcript: str | None = None
    corpus: str = BUILT_IN_CORPUS
    unit: str = "occurrences"
    method: Method | None = Method.FAST
    mask_count: int | None = None
    budget_seconds: float | None = None
    control_trials: int = DEFAULT_CONTROL_TRIALS
    stepwise_control: bool = False
    probe_voice: bool = False
    seed: int = 0
    beam_size: int = 5
    n_best: int = 1
    mean_frame: MeanFrame | None = None
    unprompted: bool = False
    timeout: float | None = None
    causes: bool = True
    endpoint: SpeechEndpoint | None = None
    every_part: bool = False
    """Whether a service's failure in an optional part fails the whole."""

    def __post_init__(self) -> None:
        check_text(self.transcript or "", "transcript")
        check_text(self.corpus, "corpus's name")
        if self.budget_seconds is not None and not self.budget_seconds > 0:
            raise InputError(f"the budget must be more than 0 seconds, not {self.budget_seconds}")
        in_range("beam size", self.beam_size, 1, MAX_BEAM_SIZE)
        in_range("length of the n-best list", self.n_best, 1, self.beam_size)
        in_range("number of masks", 1 if self.mask_count is None else self.mask_count, 1, MAX_MASKS)
        in_range("number of control trials", self.control_trials, 1, MAX_CONTROL_TRIALS)
        in_range("seed", self.seed, 0, 2**63)

    @property
    def ilm_name(self) -> str:
        return f"mean-{self.mean_frame.digest}" if self.mean_frame else "zero"

    def signature(self, model: Model, prompt: str, neutral_style: str) -> str:
        if self.endpoint:
            return signature(model=model, corpus=self.corpus, neutral=neutral_style or None)
        return signature(
            model=model,
            dtype=model.dtype,
            beam=self.beam_size,
            prompt=hashlib.sha256(prompt.encode()).hexdigest()[:8] if prompt else "none",
            ilm=self.ilm_name,
            corpus=self.corpus,
            neutral=neutral_style or None,
            explain=self.method or "off",
            masks=self.mask_count,
            budget=self.budget_seconds,
            trials=None if self.control_trials == DEFAULT_CONTROL_TRIALS else self.control_trials,
            seed=self.seed,
        )


def parse_method(explain: str) -> Method | None:
    methods = {"fast": Method.FAST, "reference": Method.REFERENCE, "off": None}
    if explain.lower() not in methods:
        raise InputError(f"{explain!r} is no way to explain; choose fast, reference or off")
    return methods[explain.lower()]
