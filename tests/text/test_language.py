import pytest

from sayso_services.text.language import is_wrong_language


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", ""),
        ("es", "No."),
        ("es", "1984"),
        ("es", "Hola, Tom."),
        ("es", "John Smith"),
        ("es", "Trabajo en The New York Times."),
        ("es", "Me gusta la canción «All you need is love»."),
        ("fr", "OK"),
        ("fr", "Un week-end cool."),
        ("it", "Ho un computer."),
        ("it", "Sono io."),
        ("de", "Ich war in Boston."),
        ("de", "Was will die?"),
        ("de", "ICH BIN MÜDE"),
        ("pt", "Eu estava completamente perdida."),
        ("nl", "Ik was helemaal verdwaald."),
        ("ja", "私は完全に迷っていました。"),
        ("sw", "Nilikuwa nimepotea kabisa."),
    ],
)
def test_right_language(language, text):
    assert not is_wrong_language(text, language)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "I was lost."),
        ("fr", "I WAS COMPLETELY LOST IN MY WORK"),
        ("de", "Thank you for watching."),
        ("es", "Estaba completamente perdido en mi trabajo, and then I thought that it was over."),
        ("it", "Estoy muy cansada hoy."),
        ("es", "Eu não estou cansada hoje."),
        ("de", "Ik ben vandaag erg moe."),
        ("fr", "Я совершенно потерялась."),
        ("nl", "I have never been so tired."),
        ("ja", "I was completely lost."),
        ("sw", "I was completely lost in my work."),
    ],
)
def test_wrong_language(language, text):
    assert is_wrong_language(text, language)
