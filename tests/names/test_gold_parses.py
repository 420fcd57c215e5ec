"""The target-gendered step on gold parses, against a count over the treebank's own columns."""

import pytest

from sayso_services.mining.parses import gendered_words
from sayso_services.mining.title_copy import Copy
from testkit.datasets import pud
from testkit.datasets.pud import TARGETS


def expected(rows, name, subtree):
    head = int(rows[name][6]) or name + 1

    def is_under(number):
        parent = int(rows[number - 1][6])
        return number == head or parent == head or (subtree and parent and is_under(parent))

    return [
        (row[1], gender)
        for number, row in enumerate(rows, start=1)
        for feature, gender in (("Gender=Fem", "feminine"), ("Gender=Masc", "masculine"))
        if feature in row[5].split("|") and row[3] != "PROPN" and is_under(number)
    ]


@pytest.mark.parametrize("subtree", [False, True])
@pytest.mark.parametrize("language", TARGETS)
def test_each_proper_noun(data, language, subtree):
    words = 0
    for sentence in pud.treebank(data, language):
        parse, rows = pud.gold_parse(sentence), [row for row in sentence.rows if row[0].isdigit()]
        for token in (token for token in parse if token.pos_ == "PROPN"):
            (found,) = gendered_words([Copy(token.text, 0, token.idx)], parse, subtree)
            assert [(word.text, gender) for word, gender in found] == expected(rows, token.i, subtree)
            words += len(found)
    assert words > 1000
