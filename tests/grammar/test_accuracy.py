"""The accuracy targets, on human translations."""

import pytest

from benchmarks.speaker_terms import MEASURES, read_rows
from sayso_services.grammar.checker import Checker, languages


@pytest.mark.parametrize(("name", "marked", "measure"), MEASURES, ids=[name for name, *_ in MEASURES])
@pytest.mark.parametrize("language", languages())
def test_target(data, language, name, marked, measure):
    checker = Checker(language)
    rows = [row for row in read_rows(data, language) if row.marked == marked]
    misses = sum(measure(checker, row, row.source) is not None for row in rows)
    if name.startswith("to "):
        assert misses <= len(rows) * (0.1 if language == "de" else 0.05)
    else:
        assert misses <= (0 if marked else max(1, len(rows) * 0.01))
