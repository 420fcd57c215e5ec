"""The order of an n-best list that prefers what was declared, and then what assumes least."""

from __future__ import annotations

from sayso.check import Check
from sayso.finding import Verdict


def demerits(check: Check) -> tuple[bool, int, int]:
    """Lower is better. A candidate that is empty or untranslated assumes nothing, and still comes last."""
    is_useless = check.verdict is Verdict.WRONG_LANGUAGE or not check.translation.strip()
    wrong = sum(
        word.form(gender) != check.translation[word.start : word.end] for word, gender in check.corrections
    )
    return is_useless, wrong, check.assumed_terms
