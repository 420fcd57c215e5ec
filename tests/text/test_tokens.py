import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.text.tokens import normal_form, tokenize, words

TEXTS = st.text(st.sampled_from("aeilmqsuAÉéñßİə1 \n\u00a0\u0301\u0303'’·*:_/@().,-«한"), max_size=30)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("¿Estoy  PERDIDA?", ["¿", "estoy", "perdida", "?"]),
        ("L’étudiante", ["l'", "étudiante"]),
        ("un'amica, un po' stanca", ["un'", "amica", ",", "un", "po", "'", "stanca"]),
        ("l' amie", ["l'", "amie"]),
        ("aujourd'hui", ["aujourd'hui"]),
        ("I’m sure I've won", ["i'm", "sure", "i've", "won"]),
        ("moi-même", ["moi", "-", "même"]),
        ("pre\u0302te\u00a0!", ["prête", "!"]),
        ("prêt·e prêt(e) (prête)", ["prêt·e", "prêt(e)", "(", "prête", ")"]),
        ("ein*e Lehrer:in: innen", ["ein*e", "lehrer:in", ":", "innen"]),
        ("cansad@ cansado/a stancə", ["cansad@", "cansado/a", "stancə"]),
        ("थकी हूँ", ["थकी", "हूँ"]),
    ],
)
def test_tokens(text, expected):
    assert [token.text for token in tokenize(text)] == expected


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS, st.sampled_from(["NFC", "NFD"]))
def test_offsets_index_the_text_as_given(text, form):
    text = unicodedata.normalize(form, text)
    for token in tokenize(text):
        assert not token.is_word or normal_form(text[token.start : token.end]) == token.text


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS)
def test_words_are_the_word_tokens(text):
    assert words(text) == [token.text for token in tokenize(text) if token.is_word]
    assert words(text) == words(unicodedata.normalize("NFD", text))


def test_every_combining_mark_of_the_basic_plane_stays_inside_its_word():
    marks = [mark for mark in map(chr, range(0x10000)) if unicodedata.category(mark)[0] == "M"]
    assert [mark for mark in marks if len(tokenize(f"q{mark}q")) != 1] == []
