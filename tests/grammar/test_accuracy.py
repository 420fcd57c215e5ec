"""The grammar on human translations. Any row that is not listed here must be right."""

from collections import Counter
from statistics import fmean

import pytest

from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages
from testkit.datasets import gate_alternatives, polish_context
from testkit.datasets.speaker_terms import MEASURES, read_rows

KNOWN_MISSES = {
    ("fr", "to masculine"): {776, 784, 838},
    ("fr", "to feminine"): {281, 294, 295, 350, 618, 776, 778, 784, 786, 838, 861, 866, 896},
    ("it", "unmarked untouched"): {64, 82},
    ("pl", "to masculine"): {148, 150, 237},
    ("pl", "to feminine"): {80, 202},
    ("ru", "to masculine"): {14, 238},
}
"""By line. testkit/datasets/README.md lists the rows whose reference is wrong."""


@pytest.mark.parametrize(("name", "marked", "measure"), MEASURES, ids=[name for name, *_ in MEASURES])
@pytest.mark.parametrize("language", languages())
def test_the_rules_misses_are_exactly_the_known_ones(data, language, name, marked, measure):
    if not (data / f"speaker-terms/en-{language}.tsv").exists():
        pytest.skip(f"there are no human translations into {language}")
    checker = Checker(language, tagger=False)
    rows = [row for row in read_rows(data, language) if row.marked == marked]
    assert rows
    misses = {row.line for row in rows if measure(checker, row, row.source)}
    assert misses == KNOWN_MISSES.get((language, name), set())


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_the_tagger_adds_few_misses(data, language):
    checker, rules = Checker(language), Checker(language, tagger=False)
    rows, added = read_rows(data, language), 0
    for row in rows[:: 1 + len(rows) // 300]:
        measures = [measure for _, marked, measure in MEASURES if marked == row.marked]
        added += any(each(checker, row, row.source) and not each(rules, row, row.source) for each in measures)
    assert added <= 0.04 * min(len(rows), 300)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "least"), [("pt", 0.77), ("ru", 0.62), ("de", 0.70)])
def test_third_persons_on_the_alternatives_of_gate(data, language, least):
    assert (
        fmean(case.rewritten(language) == case.wanted for case in gate_alternatives.cases(data, language))
        > least
    )


@pytest.mark.slow
def test_polish_subtitles_rarely_contradict_their_labels(data):
    kinds = Counter(each.kind for each in polish_context.outcomes(data) if each.label)
    assert kinds["contradict"] < 0.005 * kinds.total()
    assert kinds["not found"] < 0.08 * kinds.total()
