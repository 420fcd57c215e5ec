"""Every sentence in `cases/`, from each gender into every other."""

import pytest

from sayso.results.finding import Rewrites, Verdict
from sayso.text.tokens import words
from sayso_services.grammar.checker import Checker
from tests.grammar.tables import MARKED, UNMARKED, read_cases


@pytest.mark.parametrize("case", MARKED, ids=str)
def test_marked(case):
    checker = Checker(case.language)
    for written, text in case.texts.items():
        assert checker.check(text, case.source).verdict is Verdict.ASSUMED
        for declared, expected in case.texts.items():
            finding = checker.check(text, case.source, declared)
            assert finding.rewrites.form(declared) == expected
            assert finding.verdict is (Verdict.CONSISTENT if declared is written else Verdict.MISGENDERED)


@pytest.mark.parametrize("case", UNMARKED, ids=str)
def test_unmarked(case):
    finding = Checker(case.language).check(case.template, case.source)
    assert finding.verdict is Verdict.UNMARKED
    assert finding.rewrites == Rewrites(case.template, case.template, case.template)


DOUBTED = [
    (role, case)
    for role, folder in (("speaker", "cases"), ("addressee", "cases/you"), ("we", "cases/we"))
    for case in read_cases(folder)
    if case.is_doubted
]


@pytest.mark.parametrize(("role", "case"), DOUBTED, ids=str)
def test_a_doubted_case_is_right_or_needs_review_and_is_never_wrong(role, case):
    checker, needs_review = Checker(case.language), False
    for text in case.texts.values():
        for declared, expected in case.texts.items():
            finding = checker.check(text, case.source, **{role: declared})
            result = finding.rewrites.form(declared)
            assert result == expected or finding.needs_review
            assert set(words(result)) <= {*words(text), *words(expected)}
            needs_review |= finding.needs_review
    assert needs_review, "it is no longer in doubt: take its `?` away"
