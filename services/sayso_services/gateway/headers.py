"""The `Sayso-` headers, which say how an answer was checked."""

from __future__ import annotations

from sayso.answers import Report

HEADERS = {
    "Sayso-Check": "`done`, `partial`, `streaming`, `skipped`, `late` or `failed`.",
    "Sayso-Verdict": "The most severe verdict, of the text as the upstream wrote it.",
    "Sayso-Needs-Review": "Whether a doubtful term may be wrong, or some text could not be checked.",
    "Sayso-Corrected": "Whether the text was changed.",
}
_CHECK, _VERDICT, _NEEDS_REVIEW, _CORRECTED = HEADERS
SKIPPED = {_CHECK: "skipped"}
STREAMING = {_CHECK: "streaming", "X-Accel-Buffering": "no"}


def headers_of(report: Report) -> dict[str, str]:
    return {
        _CHECK: report.status,
        **({_VERDICT: report.verdict.value} if report.verdict else {}),
        _NEEDS_REVIEW: str(report.needs_review).lower(),
        _CORRECTED: str(report.corrected).lower(),
    }
