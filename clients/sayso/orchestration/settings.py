"""The choices that shape an audit."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from sayso.audit import Model
from sayso.check import check_text
from sayso.errors import InputError
from sayso.explanation import Method
from sayso.mean_frame import MeanFrame
from sayso.orchestration.checking import signature
from sayso.term import Gender


@dataclass(frozen=True)
class Settings:
    """See `AsyncClient.audit_stream` for their meanings."""

    language: str
    speaker: Gender | None
    transcript: str | None
    corpus: str
    method: Method | None
    mask_count: int | None
    seed: int
    beam_size: int
    n_best: int
    mean_frame: MeanFrame | None
    unprompted: bool
    timeout: float | None

    def __post_init__(self) -> None:
        check_text(self.transcript or "", "transcript")
        for what, value, lowest, highest in (
            ("beam size", self.beam_size, 1, 16),
            ("length of the n-best list", self.n_best, 1, self.beam_size),
            ("number of masks", 1 if self.mask_count is None else self.mask_count, 1, 100_000),
            ("seed", self.seed, 0, 2**63),
        ):
            if not lowest <= value <= highest:
                raise InputError(f"the {what} must be from {lowest} to {highest:,}, not {value}")

    def signature(self, model: Model, prompt: str, neutral_style: str) -> str:
        return signature(
            model=model,
            beam=self.beam_size,
            prompt=hashlib.sha256(prompt.encode()).hexdigest()[:8] if prompt else "none",
            ilm=f"mean-{self.mean_frame.digest}" if self.mean_frame else "zero",
            corpus=self.corpus,
            neutral=neutral_style or None,
            explain=self.method or "off",
            masks=self.mask_count,
            seed=self.seed,
        )


def parse_method(explain: str) -> Method | None:
    methods = {"fast": Method.FAST, "reference": Method.REFERENCE, "off": None}
    if explain.lower() not in methods:
        raise InputError(f"{explain!r} is no way to explain; choose fast, reference or off")
    return methods[explain.lower()]
