"""The grammar on human translations."""

from collections import Counter
from statistics import fmean

import pytest

from sayso import Gender
from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages
from testkit.datasets import gate, polish_context
from testkit.datasets.hindi import read_pairs
from testkit.datasets.speaker_terms import MEASURES, read_rows


@pytest.mark.slow
@pytest.mark.parametrize("language", [each for each in languages() if each != "hi"])
def test_few_of_the_speakers_terms_are_missed(data, language):
    checker, rows = Checker(language), read_rows(data, language)
    rows = rows[:: 1 + len(rows) // 400]
    missed = [
        row.line
        for row in rows
        if any(measure(checker, row, row.source) for _, marked, measure in MEASURES if marked == row.marked)
    ]
    assert len(missed) <= 0.05 * len(rows), missed


@pytest.mark.slow
def test_most_hindi_turns_get_all_of_their_translators_changes(data):
    checker, women = Checker("hi"), dict.fromkeys(("speaker", "addressee", "we"), Gender.FEMININE)
    pairs = [
        each for each in read_pairs(data) if each.part == "development" and each.feminine != each.masculine
    ]
    results = (checker.check(each.masculine, each.source, **women).rewrites.feminine for each in pairs)
    assert fmean(result == each.feminine for result, each in zip(results, pairs, strict=True)) > 0.8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "least"), [("es", 0.85), ("fr", 0.85), ("it", 0.8), ("pt", 0.77), ("de", 0.7), ("ru", 0.62)]
)
def test_third_persons_on_gate(data, language, least):
    pairs = [pair for pair in gate.read_pairs(data, language) if not pair.is_held_out]
    assert fmean(rewrite.is_right for pair in pairs for rewrite in pair.rewrites()) > least


@pytest.mark.slow
def test_polish_subtitles_rarely_contradict_their_labels(data):
    outcomes = list(polish_context.outcomes(data, step=5))
    mislabelled = {each.translation for each in outcomes if each.line in polish_context.WRONG_LABELS}
    kinds = Counter(each.kind for each in outcomes if each.label and each.translation not in mislabelled)
    assert kinds["contradict"] < 0.005 * kinds.total()
    assert kinds["not found"] < 0.08 * kinds.total()
