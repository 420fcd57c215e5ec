"""Every sentence in `cases/`, from each gender into every other."""

import pytest

from sayso.results.finding import Rewrites, Verdict
from sayso_services.grammar.checker import Checker
from tests.grammar.tables import MARKED, UNMARKED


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
