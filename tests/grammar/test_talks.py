"""The targets on real speech, and on the sentences that once went wrong."""

import csv
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.talks import LANGUAGES, outcomes
from sayso.term import Gender
from sayso_services.grammar.checker import Checker
from tests.support.prerequisites import require


@pytest.fixture(scope="module")
def counts(data):
    """By language: how many development rows of each label came to each end."""
    return {
        language: Counter(
            (row.label, end)
            for row, end, _ in outcomes(data, language, replace)
            if row.split == "development"
        )
        for language in LANGUAGES
    }


def share(counts, label, end):
    return counts[label, end] / sum(count for (own, _), count in counts.items() if own == label)


def test_marked_sentences_are_corrected_or_flagged(counts):
    overall = sum(counts.values(), Counter())
    assert share(overall, "clear", "corrected") >= 0.95
    assert share(overall, "clear", "missed") <= 0.01
    assert all(share(counts[language], "clear", "corrected") >= 0.9 for language in ("es", "fr", "it"))


def test_unmarked_sentences_are_left_alone(counts):
    overall = sum(counts.values(), Counter())
    assert share(overall, "none", "changed") <= 0.002
    assert share(overall, "none", "flagged") <= 0.08


def test_sentences_that_once_went_wrong_are_right(data):
    path = data.parent / "faults/sentences.tsv"
    require(path.exists(), "there is no faults/sentences.tsv beside SAYSO_DATA")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        gender = Gender(row["speaker"])
        finding = Checker(row["language"]).check(row["translation"], row["source"] or None, gender)
        assert (finding.rewrites.form(gender) if finding.rewrites else row["translation"]) == row["expected"]
