import random

import pytest

from sayso.text.alignment import Features, align
from sayso.text.sentences import ends_sentence, split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("es", "Hola.|¿Qué tal?|¡Bien!"),
        ("es", "La Dra. Ruiz y J. Pérez ganan 3.5 millones.|nada más."),
        ("es", "Estoy... cansada…|Ya ves."),
        ("fr", "Il a dit : « Viens. »|Je suis venue."),
        ("en", 'She said "Go."|So did I.|Then we left.'),
        ("de", "Am 3. Mai war ich z.B. in Bonn.|Es war 1990.|Dann nicht."),
        ("de", "Ich bin\nÄrztin"),
    ],
)
def test_sentences(language, marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in split_sentences(text, language)] == marked.split("|")


def test_a_new_line_ends_a_sentence_only_before_a_capital_or_after_an_empty_one():
    text = "estoy muy\ncansada\nY tú\n\ny él"
    assert [text[start:end] for start, end in split_sentences(text)] == ["estoy muy\ncansada", "Y tú", "y él"]


@pytest.mark.parametrize(
    ("text", "ends"), [("Fin. ", True), ("«¿Sí?»", True), ("la Sra.", False), ("y", False)]
)
def test_the_end_of_a_sentence(text, ends):
    assert ends_sentence(text) is ends


def test_sentences_hold_all_but_the_white_space_of_any_text():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(
            rng.choices(["a", "Bc", ".", "…", "?", " ", "\n", '"', "»", "Dr", "3"], k=rng.randint(0, 12))
        )
        sentences = [text[start:end] for start, end in split_sentences(text)]
        assert "".join("".join(sentences).split()) == "".join(text.split())
        assert all(sentence and sentence == sentence.strip() for sentence in sentences)


def features(*sentences):
    return [Features(len(each), frozenset(each.split()), frozenset(each.split())) for each in sentences]


def test_alignment_survives_an_extra_a_merged_and_a_split_sentence():
    source = features("ant bee cow", "not translated at all", "dog eel", "fox gnu", "hen ibis jay koi")
    translation = features("ant bee cow", "dog eel fox gnu", "hen ibis", "jay koi")
    assert [list(groups[0].source) for groups in align(translation, source)] == [[0], [2, 3], [4], [4]]


def test_a_sentence_that_fits_two_has_both_as_candidates():
    [_, groups, _] = align(
        features("ant bee", "cow dog", "eel"), features("ant bee", "cow dog", "cow dog", "eel")
    )
    assert {(1,), (2,)} <= {tuple(group.source) for group in groups}
