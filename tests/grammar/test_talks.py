"""The grammar on real speech, and on the sentences that once went wrong."""

import csv
from collections import Counter
from dataclasses import replace

from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker
from testkit.datasets.talks import LANGUAGES, outcomes
from tests.support.prerequisites import require


def test_none_is_damaged_and_few_are_missed_or_flagged(data):
    ends = Counter((row.label, end) for each in LANGUAGES for row, end, _ in outcomes(data, each, replace))
    assert {end for _, end in ends} <= {"corrected", "untouched", "flagged", "missed"}
    assert ends["clear", "missed"] <= 2
    assert ends["clear", "flagged"] < 0.08 * (ends["clear", "corrected"] + ends["clear", "flagged"])
    assert ends["none", "flagged"] < 0.06 * ends["none", "untouched"]


def test_sentences_that_once_went_wrong_are_right_or_flagged(data):
    path = data.parent / "faults/sentences.tsv"
    require(path.exists(), "there is no faults/sentences.tsv beside SAYSO_DATA")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    left_for_review = 0
    for row in rows:
        gender = Gender(row["speaker"])
        finding = Checker(row["language"]).check(row["translation"], row["source"] or None, gender)
        written = finding.rewrites.form(gender) if finding.rewrites else row["translation"]
        doubted = {word for term in finding.terms if term.needs_review for word in term.text.split()}
        pairs = zip(written.split(), row["expected"].split(), strict=True)
        assert {got.strip(".,;") for got, right in pairs if got != right} <= doubted, row["translation"]
        left_for_review += written != row["expected"]
    assert left_for_review <= 5
