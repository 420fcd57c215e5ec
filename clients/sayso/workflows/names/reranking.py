"""Ranks an n-best list by the declared genders, then by doubts, and then by assumed genders."""

from __future__ import annotations

from sayso.results.check import Check
from sayso.results.finding import Verdict


def rank_key(check: Check) -> tuple[bool, int, int, int]:
    """Lower is better. A candidate that is empty or untranslated assumes nothing, and still comes last."""
    is_useless = check.verdict is Verdict.WRONG_LANGUAGE or not check.translation.strip()
    wrong = sum(
        word.form(gender) != check.translation[word.start : word.end] for word, gender in check.corrections
    )
    return is_useless, wrong, sum(term.needs_review for term in check.terms), check.assumed_terms
