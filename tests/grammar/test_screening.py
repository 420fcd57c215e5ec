"""The quick test that spares most sentences a parse must never hide what a rule would find."""

import random

import pytest

from sayso_services.grammar.grammar import load_grammar
from sayso_services.grammar.reading.segmentation import read_sentences
from sayso_services.grammar.romance.screening import Screening
from tests.grammar.tables import CASES


@pytest.mark.parametrize("language", ["es", "fr", "it", "pt"])
def test_screening_changes_no_result(language, monkeypatch):
    rng, grammar = random.Random(0), load_grammar(language)
    whole = [
        (text, case.source) for case in CASES if case.language == language for text in case.texts.values()
    ]
    beginnings = [(" ".join(text.split()[: rng.randint(2, 6)]), source) for text, source in whole]
    sentences = [each for pair in whole + beginnings for each in read_sentences(*pair, grammar)]
    screened = [list(grammar.find(each)) for each in sentences]
    monkeypatch.setattr(Screening, "may_have_term", lambda *_: True)
    assert [list(grammar.find(each)) for each in sentences] == screened
