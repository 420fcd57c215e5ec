"""What Portuguese, Polish and Russian need beyond the tables of sentences."""

import subprocess
import sys

import pytest

from sayso.results.term import Gender
from sayso_services.grammar.checker import NO_NEUTRAL, Checker
from sayso_services.text.language import is_wrong_language

F, M, N = Gender.FEMININE, Gender.MASCULINE, Gender.NEUTRAL


@pytest.mark.parametrize(
    ("language", "style", "text", "gender", "wanted"),
    [
        ("pl", "-u", "Byłem wysoki i zrobiłbym to.", N, "Byłum wysoku i zrobiłubym to."),
        ("pl", "-x", "Powinienem być gotowy.", N, "Powinnxm być gotowx."),
        ("pl", "-o", "Jestem nauczycielem.", N, "Jestem nauczycielką/nauczycielem."),
        ("pl", None, "Jestem wytrwały i gotów.", F, "Jestem wytrwała i gotowa."),
        ("pl", None, "Jestem dyrektorką.", M, "Jestem dyrektorem."),
        ("pl", None, "Zrobiłem/am to.", N, "Zrobiłom to."),
        ("ru", None, "Я работала учительницей.", M, "Я работал учителем."),
        ("ru", None, "Я прочитал(а) правила.", F, "Я прочитала правила."),
        ("ru", None, "Я ЕЩЁ НЕ ПРИШЛА.", M, "Я ЕЩЁ НЕ ПРИШЁЛ."),
        ("pt", "-x", "Sou o primeiro.", N, "Sou x primeirx."),
    ],
)
def test_rewrites(language, style, text, gender, wanted):
    assert Checker(language, style).check(text, speaker=gender).rewrites.form(gender) == wanted


def test_russian_says_that_it_has_no_neutral():
    warnings = [Checker("ru").check("Я устал.", speaker=gender).warnings for gender in (N, F)]
    assert warnings == [(NO_NEUTRAL.format("Russian"),), ()]


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("ru", "Вчера ходил в кино.", "someone else"),
        ("ru", "Я знаю, что Том хотел прийти, но не смог.", "someone else"),
        ("ru", "Я женат.", "other words"),
        ("pl", "Jestem żonaty.", "other words"),
        ("pl", "Bylem tam wczoraj.", "dictionaries"),
        ("pl", "Zgooglowałem to.", "dictionaries"),
    ],
)
def test_doubts_are_left_as_written(language, text, reason):
    finding = Checker(language).check(text, speaker=F)
    assert (finding.rewrites.feminine, finding.needs_review) == (text, True)
    assert reason in finding.terms[-1].reason


@pytest.mark.parametrize(
    ("language", "person", "source", "masculine", "feminine"),
    [
        ("ru", "neighbour", "My new neighbour came.", "Мой новый сосед пришел.", "Моя новая соседка пришла."),
        ("ru", "doctor", "The doctor was tired.", "Врач устал.", "Врач устала."),
        ("ru", "singer", "I wrote to the singer.", "Я пишу певцу.", "Я пишу певице."),
        ("ru", "Саша", None, "Саша, который устал, ушел.", "Саша, которая устала, ушла."),
        ("pl", "student", "The student was tired.", "Student był zmęczony.", "Studentka była zmęczona."),
        ("pl", "students", "The students came.", "Nowi studenci przyszli.", "Nowe studentki przyszły."),
        ("pl", "student", "I help the student.", "Pomagam studentowi.", "Pomagam studentce."),
        ("pt", "teacher", "I asked the teacher.", "Perguntei ao professor.", "Perguntei à professora."),
        (
            "pt",
            "teacher",
            "It was made by a teacher.",
            "Foi feito pelo professor.",
            "Foi feito pela professora.",
        ),
        (
            "pt",
            "citizens",
            "The citizens feel alone.",
            "Os cidadãos se sentem sozinhos.",
            "As cidadãs se sentem sozinhas.",
        ),
        (
            "de",
            "teachers",
            "I speak with the teachers.",
            "Ich rede mit den Lehrern.",
            "Ich rede mit den Lehrerinnen.",
        ),
        (
            "de",
            "doctor",
            "That is the doctor's car.",
            "Das ist das Auto des Arztes.",
            "Das ist das Auto der Ärztin.",
        ),
        ("de", "doctor", "It is from the doctor.", "Es kommt vom Arzt.", "Es kommt von der Ärztin."),
    ],
)
def test_third_persons(language, person, source, masculine, feminine):
    for text, gender, wanted in ((masculine, F, feminine), (feminine, M, masculine)):
        people = Checker(language, people={person: gender}).check(text, source).people
        assert [each.rewrites.form(gender) for each in people if each.declared] == [wanted]


@pytest.mark.parametrize(
    ("language", "text", "is_wrong"),
    [
        ("ru", "Я вчора була вдома і дуже втомилася.", True),
        ("ru", "Аз бях много уморена и се прибрах вкъщи.", True),
        ("ru", "I was very tired.", True),
        ("ru", "Я купил iPhone в Apple Store.", False),
        ("pl", "Byla jsem včera velmi unavená.", True),
        ("pl", "Я очень устала.", True),
        ("pt", "Estaba muy cansada y me fui a casa.", True),
        ("pt", "Hoxe non estou moi cansa.", True),
        ("pt", "Parti uma unha ontem.", False),
        ("es", "Byłam wczoraj bardzo zmęczona.", True),
    ],
)
def test_a_neighbour_does_not_pass(language, text, is_wrong):
    assert is_wrong_language(text, language) is is_wrong


def test_a_dictionary_loads_on_first_use_and_its_absence_names_the_extra():
    script = """
import sys
from sayso import errors
from sayso_services.grammar.checker import Checker
Checker("es").check("Estoy cansado.")
assert not {"morfeusz2", "pymorphy3", "sayso_services.grammar.slavic"} & set(sys.modules)
sys.modules["morfeusz2"] = None
try:
    Checker("pl").check("Byłem tu.")
except errors.LanguageError as error:
    print(error)
"""
    assert "pip install 'sayso[pl]'" in subprocess.check_output([sys.executable, "-c", script], text=True)
