"""What the gateway says of an answer that it checked: the `Sayso-` headers, and the JSON member `sayso`."""

from __future__ import annotations

from typing import Literal

from sayso import Check, Verdict, overall_verdict, to_record
from sayso_services.gateway.writing import Record

HEADERS = _CHECK, _VERDICT, _NEEDS_REVIEW, _CORRECTED = (
    "Sayso-Check",
    "Sayso-Verdict",
    "Sayso-Needs-Review",
    "Sayso-Corrected",
)
SKIPPED = {_CHECK: "skipped"}
STREAMING = {_CHECK: "streaming", "X-Accel-Buffering": "no"}
NOT_CHECKED = "not_checked"

Failure = Literal["skipped", "late", "failed"]


class Report:
    """A stream's report keeps only the results that have terms."""

    def __init__(self, is_stream: bool = False) -> None:
        self._is_stream = is_stream
        self._verdicts: set[Verdict] = set()
        self._results: list[Check] = []
        self._warnings: dict[str, None] = {}
        self._unchecked: Failure | None = None
        self._needs_review = self._corrected = self._is_partial = False

    @property
    def has_terms(self) -> bool:
        return any(each.terms for each in self._results)

    @property
    def has_checked(self) -> bool:
        return bool(self._verdicts)

    @property
    def needs_review(self) -> bool:
        return self._needs_review

    @property
    def outcome(self) -> str:
        """The gravest that applies, as the metrics count it."""
        status, verdict = self._outcome()
        if status != "done" or verdict is Verdict.WRONG_LANGUAGE or not self._verdicts:
            return NOT_CHECKED
        is_left = self._needs_review or (verdict is Verdict.MISGENDERED and not self._corrected)
        return "needs_review" if is_left else "corrected" if self._corrected else "clean"

    def add(self, check: Check, is_applied: bool) -> None:
        self._verdicts.add(check.verdict)
        self._is_partial |= check.is_partial
        self._warnings |= dict.fromkeys(check.warnings)
        self._needs_review |= check.needs_review or check.verdict is Verdict.WRONG_LANGUAGE
        self._corrected |= is_applied and check.corrected != check.translation
        if check.terms or not self._is_stream:
            self._results.append(check)

    def add_unchecked(self, cause: Failure) -> None:
        self._unchecked = self._unchecked or cause
        self._needs_review = True

    def warn(self, warning: str, needs_review: bool) -> None:
        self._warnings[warning] = None
        self._needs_review |= needs_review

    def member(self) -> Record:
        status, verdict = self._outcome()
        return {
            "check": status,
            "verdict": verdict,
            "needs_review": self._needs_review,
            "corrected": self._corrected,
            "warnings": list(self._warnings),
            "results": list(map(to_record, self._results)),
        }

    def headers(self) -> dict[str, str]:
        status, verdict = self._outcome()
        return {
            _CHECK: status,
            **({_VERDICT: verdict.value} if verdict else {}),
            _NEEDS_REVIEW: str(self._needs_review).lower(),
            _CORRECTED: str(self._corrected).lower(),
        }

    def _outcome(self) -> tuple[str, Verdict | None]:
        """The verdict is of the text as it came. A text that was checked only in part is never cleared."""
        if self._unchecked and not self._verdicts:
            return self._unchecked, None
        verdict, spoken = overall_verdict(self._verdicts), self._verdicts - {Verdict.NO_SPEECH}
        is_mixed = self._is_partial or {Verdict.WRONG_LANGUAGE} < spoken
        if not (is_mixed or self._unchecked):
            return "done", verdict
        if verdict in (Verdict.MISGENDERED, Verdict.ASSUMED):
            return "partial", verdict
        return "partial", Verdict.WRONG_LANGUAGE if is_mixed else None
