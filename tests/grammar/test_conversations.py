"""The words for "you" and "we"."""

import pytest

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso_services.grammar.checker import Checker
from tests.grammar.tables import CASES, read_cases

F, M = Gender.FEMININE, Gender.MASCULINE
ROLES = [
    (role, case)
    for role, name in (("addressee", "you"), ("we", "we"))
    for case in read_cases(f"cases/{name}")
    if not case.is_doubted
]


def corrected(text, source=None, speaker=None, to="es", **declared):
    finding = Checker(to).check(text, source, speaker, **declared)
    return finding.rewrites.form(speaker or F), finding.needs_review


@pytest.mark.parametrize(("role", "case"), ROLES, ids=str)
def test_each_sentence_goes_from_each_gender_into_every_other(role, case):
    checker, is_marked = Checker(case.language), "{" in case.template
    for written, text in case.texts.items():
        for declared, expected in case.texts.items():
            finding = checker.check(text, case.source, **{role: declared})
            assert finding.rewrites.feminine == finding.rewrites.masculine == expected
            marked = Verdict.CONSISTENT if declared is written else Verdict.MISGENDERED
            assert finding.verdict is (marked if is_marked else Verdict.UNMARKED)


@pytest.mark.parametrize("language", ["es", "fr", "it", "de"])
def test_declaring_the_others_changes_nothing_about_the_speaker(language):
    checker = Checker(language)
    for case in (each for each in CASES if each.language == language):
        alone, together = (
            checker.check(case.texts[M], case.source, F, **others)
            for others in ({}, {"addressee": M, "we": M})
        )
        assert [term for term in together.terms if term.marks_speaker] == [
            term for term in alone.terms if term.marks_speaker
        ]


def test_a_doubt_about_one_person_is_reviewed_for_another_whom_it_may_describe():
    text, source = "Comme danseur ?", "As a dancer?"
    for speaker, addressee in ((F, M), (M, F)):
        assert corrected(text, source, speaker, "fr", addressee=addressee) == (text, True)
    assert corrected(text, source, M, "fr", addressee=M) == (text, False)


def test_the_line_before_does_not_clear_a_fragment():
    assert corrected("Fatigué, ce matin.", None, F, "fr", previous="Le musée ouvre à neuf heures.")[1]


def test_each_of_the_three_gets_its_own_gender():
    text = "Estoy cansado, estás cansada y estamos perdidos."
    assert corrected(text, None, F, addressee=M, we=F) == (
        "Estoy cansada, estás cansado y estamos perdidas.",
        False,
    )
    assert corrected(text, None, F) == ("Estoy cansada, estás cansada y estamos perdidos.", False)


@pytest.mark.parametrize(
    ("to", "text", "source"),
    [
        ("es", "Uno se pone límites a sí mismo.", "You set limits for yourself."),
        ("it", "È il termine per chi cerca sé stesso.", "It is the term for looking yourself up."),
        ("es", "¿Estáis listos tu hermano y tú?", None),
        ("fr", "Dans ton histoire, comment vous êtes-vous rencontrés ?", None),
    ],
)
def test_a_you_that_may_take_in_others_is_left_for_review(to, text, source):
    assert corrected(text, source, to=to, addressee=F) == (text, True)


@pytest.mark.parametrize("text", ["Él y yo somos amigos.", "Mi hermano y yo estamos cansados."])
def test_a_group_with_a_man_in_it_confirms_only_a_masculine_we(text):
    for gender in Gender:
        finding = Checker("es").check(text, we=gender)
        assert finding.rewrites.form(gender) == text
        assert (finding.verdict is Verdict.CONSISTENT, finding.needs_review) == (gender is M, gender is not M)


def test_a_group_with_a_member_of_another_gender_needs_review():
    cast = {"listeners": {"Tom": M, "Maya": F}, "we": F}
    assert corrected("Maya y yo somos amigos.", **cast) == ("Maya y yo somos amigas.", False)
    assert corrected("Tom y yo somos amigos.", **cast) == ("Tom y yo somos amigos.", True)


@pytest.mark.parametrize(
    ("text", "listeners", "addressee", "expected", "needs_review"),
    [
        ("¿Estás listo?", {"Maya": F}, None, "¿Estás lista?", False),
        ("¿Estás listo?", {"Maya": F, "Tom": M}, None, None, True),
        ("¿Estás listo?", {"Maya": F, "Eva": F}, None, None, True),
        ("¿Estás lista?", {"Maya": F, "Eva": F}, None, None, False),
        ("Maya, ¿estás listo?", {"Maya Ruiz": F, "Tom": M}, None, "Maya, ¿estás lista?", False),
        ("Hola Maya. ¿Estás listo?", {"Maya": F, "Tom": M}, None, "Hola Maya. ¿Estás lista?", False),
        ("¿Estás listo para ver a Maya?", {"Maya": F, "Tom": M}, None, None, True),
        ("Tom, ¿estás listo?", {"Maya": F, "Tom": M}, F, None, False),
        ("Gracias, Tom. ¿Estás listo?", {"Maya": F, "Tom": M}, F, None, True),
        ("Kim, ¿estás listo?", {"Maya": F, "Kim": None}, F, None, True),
        ("María, ¿estás listo?", {}, M, None, False),
        ("¿Estáis listos?", {"Maya": F}, None, None, True),
        ("¿Estáis listos?", {"Maya": F, "Tom": M}, F, None, True),
        ("¿Estás listo?", {"Kim": None}, None, None, False),
    ],
)
def test_who_is_spoken_to(text, listeners, addressee, expected, needs_review):
    assert corrected(text, listeners=listeners, addressee=addressee) == (expected or text, needs_review)


@pytest.mark.parametrize(
    ("to", "text", "source"),
    [
        ("es", "¿Está cansado?", None),
        ("es", "¿Puedo ayudarlo?", None),
        ("es", "Le dije: «Estás loco».", None),
        ("es", "Le dije, estás loco.", None),
        ("es", "¿Casado?", "Married?"),
        ("it", "È stanco?", None),
        ("de", "Sie sind Lehrer.", None),
    ],
)
def test_what_may_be_the_addressees_is_left_for_review(to, text, source):
    assert corrected(text, source, M, to, addressee=F) == (text, True)
    assert corrected(text, source, M, to, addressee=M) == (text, False)


@pytest.mark.parametrize(
    ("before", "after", "expected", "needs_review"),
    [
        ("hoy estoy muy", "cansado", "hoy estoy muy cansada", False),
        ("estoy cansado", "mi hermano vino ayer", "estoy cansada mi hermano vino ayer", False),
        ("soy un pequeño", "problema", None, True),
        ("soy estudiante", "borracho llegó mi padre", None, True),
    ],
)
def test_a_silence_neither_hides_nor_invents_an_agreement(before, after, expected, needs_review):
    text = f"{before} {after}"
    assert corrected(text, None, F, pauses=[len(before) + 1]) == (expected or text, needs_review)


@pytest.mark.parametrize(
    ("to", "text", "source"),
    [("es", "Gracias, señor.", "Thank you, sir."), ("de", "Guten Tag, Herr Meier.", None)],
)
def test_a_title_that_the_english_or_a_name_gives_is_left(to, text, source):
    assert corrected(text, source, M, to, addressee=F) == (text, False)
