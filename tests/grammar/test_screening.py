"""The quick test that spares most sentences a parse must never hide a term."""

import random

import pytest

from sayso_services.grammar.checker import Checker
from sayso_services.grammar.romance.screening import Screening
from tests.grammar.tables import CASES


@pytest.mark.parametrize("language", ["es", "fr", "it"])
def test_screening_changes_no_result(language, monkeypatch):
    rng, checker = random.Random(0), Checker(language, tagger=False)
    whole = [
        (text, case.source) for case in CASES if case.language == language for text in case.texts.values()
    ]
    beginnings = [(" ".join(text.split()[: rng.randint(2, 6)]), source) for text, source in whole]
    screened = [checker.check(*pair) for pair in whole + beginnings]
    for name in ("may_mark_gender", "may_have_term"):
        monkeypatch.setattr(Screening, name, lambda *_: True)
    assert [checker.check(*pair) for pair in whole + beginnings] == screened
