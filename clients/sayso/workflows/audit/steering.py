"""Has the model write the declared genders: a wrong term is forced right, and it decodes on from there."""

from __future__ import annotations

from sayso.results.check import Check
from sayso.text.edits import apply_edits, corrections

MOST_ROUNDS = 12
"""For one segment. Each forces one term, and most later ones then agree by themselves."""


def next_opening(check: Check) -> str | None:
    """The translation to the end of its first wrong term, corrected. None if no term is wrong."""
    if not (wrong := [term for term in check.terms if check.would_change(term)]):
        return None
    edits = [each for each in corrections(check) if each.start < wrong[0].end]
    return apply_edits(check.translation[: max(wrong[0].end, edits[-1].end)], edits)
