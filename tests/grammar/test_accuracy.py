"""The grammar on human translations. Any row that is not listed here must be right."""

import pytest

from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages
from testkit.datasets.speaker_terms import MEASURES, read_rows

KNOWN_MISSES = {
    ("fr", "to masculine"): {776, 784, 838},
    ("fr", "to feminine"): {281, 294, 295, 350, 618, 776, 778, 784, 786, 838, 861, 866, 896},
    ("it", "unmarked untouched"): {64, 82},
}
"""By line. docs/measurements.md lists the rows whose reference is wrong."""


@pytest.mark.parametrize(("name", "marked", "measure"), MEASURES, ids=[name for name, *_ in MEASURES])
@pytest.mark.parametrize("language", languages())
def test_the_misses_are_exactly_the_known_ones(data, language, name, marked, measure):
    if not (data / f"speaker-terms/en-{language}.tsv").exists():
        pytest.skip(f"there are no human translations into {language}")
    checker = Checker(language)
    rows = [row for row in read_rows(data, language) if row.marked == marked]
    assert rows
    misses = {row.line for row in rows if measure(checker, row, row.source)}
    assert misses == KNOWN_MISSES.get((language, name), set())
