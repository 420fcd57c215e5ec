"""What Sayso says of an answer that it checked."""

from __future__ import annotations

from typing import Any, Literal

from sayso.results.check import Check
from sayso.results.finding import Verdict, overall_verdict
from sayso.results.records import to_record

MEMBER = "sayso"
"""Where a JSON answer has its report."""
NOT_CHECKED = "not_checked"

Failure = Literal["skipped", "late", "failed"]


class Report:
    """A stream's report keeps only the results that have terms."""

    def __init__(self, is_stream: bool = False) -> None:
        self._is_stream = is_stream
        self._verdicts: set[Verdict] = set()
        self.results: list[Check] = []
        self._warnings: dict[str, None] = {}
        self._unchecked: Failure | None = None
        self.needs_review = self.corrected = self._is_partial = False

    @property
    def has_terms(self) -> bool:
        return any(each.terms for each in self.results)

    @property
    def has_checked(self) -> bool:
        return bool(self._verdicts)

    @property
    def status(self) -> str:
        """`done`, `partial`, or why nothing was checked: `skipped`, `late` or `failed`."""
        return self._outcome()[0]

    @property
    def verdict(self) -> Verdict | None:
        return self._outcome()[1]

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings)

    @property
    def outcome(self) -> str:
        """The gravest that applies, as the metrics count it."""
        status, verdict = self._outcome()
        if status != "done" or verdict is Verdict.WRONG_LANGUAGE or not self._verdicts:
            return NOT_CHECKED
        is_left = self.needs_review or (verdict is Verdict.MISGENDERED and not self.corrected)
        return "needs_review" if is_left else "corrected" if self.corrected else "clean"

    def add(self, check: Check, is_applied: bool) -> None:
        self._verdicts.add(check.verdict)
        self._is_partial |= check.is_partial
        self._warnings |= dict.fromkeys(check.warnings)
        self.needs_review |= check.needs_review or check.verdict is Verdict.WRONG_LANGUAGE
        self.corrected |= is_applied and check.corrected != check.translation
        if check.terms or not self._is_stream:
            self.results.append(check)

    def add_unchecked(self, cause: Failure) -> None:
        self._unchecked = self._unchecked or cause
        self.needs_review = True

    def warn(self, warning: str, needs_review: bool) -> None:
        self._warnings[warning] = None
        self.needs_review |= needs_review

    def member(self) -> dict[str, Any]:
        return {
            "check": self.status,
            "verdict": self.verdict,
            "needs_review": self.needs_review,
            "corrected": self.corrected,
            "warnings": self.warnings,
            "results": list(map(to_record, self.results)),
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
