"""Ranks an n-best list: first by the declared genders, and then by the fewest assumed ones."""

from __future__ import annotations

from sayso.results.check import Check
from sayso.results.finding import Verdict


def rank_key(check: Check) -> tuple[bool, int, int]:
    """Lower is better. A candidate that is empty or untranslated assumes nothing, and still comes last."""
    is_useless = check.verdict is Verdict.WRONG_LANGUAGE or not check.translation.strip()
    wrong = sum(
        word.form(gender) != check.translation[word.start : word.end] for word, gender in check.corrections
    )
    return is_useless, wrong, check.assumed_terms
