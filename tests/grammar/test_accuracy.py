"""The accuracy targets, on human translations."""

import pytest

from benchmarks.speaker_terms import MEASURES, read_rows
from sayso_services.grammar.checker import Checker

MISLABELLED = {"it": {64, 82}}
"""Lines given as unmarked that do mark the speaker. The benchmark counts them as misses all the same."""


@pytest.mark.parametrize(("name", "marked", "measure"), MEASURES, ids=[name for name, *_ in MEASURES])
@pytest.mark.parametrize("language", ["de", "es", "fr", "it"])
def test_target(data, language, name, marked, measure):
    checker = Checker(language)
    rows = [row for row in read_rows(data, language) if row.marked == marked]
    misses = {row.line for row in rows if measure(checker, row, row.source)}
    if name.startswith("to "):
        assert len(misses) <= len(rows) * (0.1 if language == "de" else 0.05)
    elif marked:
        assert not misses
    else:
        assert len(misses - MISLABELLED.get(language, set())) <= len(rows) * 0.01
