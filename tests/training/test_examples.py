"""Labels keep pointing at the right words, from a labeller's answer to a varied example."""

import random

import pytest

from sayso.text.tokens import tokenize
from sayso_services.grammar.tagger.encoding import LANGUAGES
from training.examples import Example, vary
from training.labelling import parse_answers
from training.marks import LABELS, read_marks, swap
from training.written_lines import WRITTEN, parse_line


@pytest.mark.parametrize(
    ("text", "answer", "other", "changing"),
    [
        ("Sono un atleta.", "1 I m un atleta > un'atleta", "Sono un'atleta.", ["un"]),
        ("Posso ajudá-lo?", "1 YOU m ajudá-lo > ajudá-la", "Posso ajudá-la?", ["lo"]),
        (
            "Soy un buen amigo.",
            "1 I m un buen amigo > una buena amiga",
            "Soy una buena amiga.",
            ["un", "buen", "amigo"],
        ),
    ],
)
def test_an_answer_marks_the_words_that_change(text, answer, other, changing):
    [marks] = parse_answers({1: {"language": "xx", "source": "", "translation": text}}, answer).values()
    assert swap(text, marks) == other
    words = [token for token in tokenize(text) if token.is_word]
    assert [w.text for w in words if any(mark.changes(w.start, w.end, text) for mark in marks)] == changing


@pytest.mark.parametrize("language", LANGUAGES)
def test_varying_a_line_keeps_each_mark_on_one_of_its_forms(language):
    chance = random.Random(0)
    lines = [
        line for path in WRITTEN.glob(f"{language}*.txt") for line in path.read_text("utf-8").splitlines()
    ]
    for _, source, text, marks in map(parse_line, filter(None, lines)):
        example = Example("written", language, source, text, marks)
        varied = vary(example, example, chance)
        forms = {text[m.start : m.end] for m in marks} | {
            text[m.start : m.start + m.kept] + m.ending for m in marks
        }
        assert {varied.translation[m.start : m.end].lower() for m in varied.marks} <= {*map(str.lower, forms)}


def test_no_row_of_the_test_set_was_trained_or_tuned_on():
    test, *others = (read_marks(*(LABELS / name).glob("*.tsv")) for name in ("test", "development", "train"))
    assert len(test) > 10_000 and all(test.keys().isdisjoint(each) for each in others)
