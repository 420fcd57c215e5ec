"""Codes and placeholders neither hide a word nor join two, and both forms become the declared one."""

import random

import pytest

from sayso import Check, Gender, Row
from sayso_services.grammar.checker import Checker


def check(language, text, gender="feminine", source=None):
    row = Row(text, source, gender, addressee=gender)
    return Check.of(row, Checker(language).check_row(row), language)


@pytest.mark.parametrize(
    ("language", "both", "feminine", "masculine"),
    [
        ("es", "Estoy cansado(a).", "Estoy cansada.", "Estoy cansado."),
        ("es", "Estoy cansada (o) y harto/-a.", "Estoy cansada y harta.", "Estoy cansado y harto."),
        ("es", "¿Estás SEGURO(A)?", "¿Estás SEGURA?", "¿Estás SEGURO?"),
        ("es", "Soy un(a) buen(a) profesor(a).", "Soy una buena profesora.", "Soy un buen profesor."),
        ("es", "Soy el/la nuevo/a director/directora.", "Soy la nueva directora.", "Soy el nuevo director."),
        ("es", "Soy un buen médico / una buena médica.", "Soy una buena médica.", "Soy un buen médico."),
        (
            "es",
            "Voy a 9 km/h y estoy listo [a].",
            "Voy a 9 km/h y estoy lista.",
            "Voy a 9 km/h y estoy listo.",
        ),
        ("fr", "Je suis heureux(euse).", "Je suis heureuse.", "Je suis heureux."),
        ("fr", "Je suis acteur/trice.", "Je suis actrice.", "Je suis acteur."),
        ("fr", "Je suis fatigué.e et prêt-e.", "Je suis fatiguée et prête.", "Je suis fatigué et prêt."),
        ("it", "Sono un(a) amico(a).", "Sono un'amica.", "Sono un amico."),
        ("it", "Sono stato/a invitato/a.", "Sono stata invitata.", "Sono stato invitato."),
        ("pt", "Obrigado(a), estou pronto(a).", "Obrigada, estou pronta.", "Obrigado, estou pronto."),
        ("de", "Ich bin Lehrer(in).", "Ich bin Lehrerin.", "Ich bin Lehrer."),
        ("de", "Ich bin ein/e Lehrer/-in.", "Ich bin eine Lehrerin.", "Ich bin ein Lehrer."),
        ("de", "Ich bin Arzt / Ärztin.", "Ich bin Ärztin.", "Ich bin Arzt."),
        ("pl", "Czy byłeś / byłaś tu?", "Czy byłaś tu?", "Czy byłeś tu?"),
        ("pl", "Byłem/am gotowy(-a).", "Byłam gotowa.", "Byłem gotowy."),
        ("pl", "Chciał(a)byś kawy?", "Chciałabyś kawy?", "Chciałbyś kawy?"),
        ("pl", "Byłem gotowy / byłam gotowa.", "Byłam gotowa.", "Byłem gotowy."),
        ("ru", "Я уверен(-а).", "Я уверена.", "Я уверен."),
        ("ru", "Я пришел/пришла и устал(а).", "Я пришла и устала.", "Я пришел и устал."),
    ],
)
def test_both_forms_become_the_declared_one(language, both, feminine, masculine):
    for gender, wanted in (("feminine", feminine), ("masculine", masculine)):
        found = check(language, both, gender)
        assert (found.corrected, found.verdict) == (wanted, "misgendered")
    assert check(language, both, "neutral").verdict == "consistent" or " / " in both


@pytest.mark.parametrize(
    ("text", "corrected", "doubts"),
    [
        ("Soy médico/enfermero.", "Soy médico/enfermero.", ["médico/enfermero"]),
        ("Estoy cansado / Vamos a casa.", "Estoy cansada / Vamos a casa.", []),
        ("Estoy cansado (otra vez).", "Estoy cansada (otra vez).", []),
        ("El/la usuario(a) está listo(a).", "El/la usuario(a) está listo(a).", []),
        ("Soy el %s favorito.", "Soy el %s favorito.", ["el", "favorito"]),
        ("Soy {profesor}.", "Soy {profesor}.", []),
        ("<td>Yo estoy</td><td>cerrado</td>", "<td>Yo estoy</td><td>cerrado</td>", ["cerrado"]),
    ],
)
def test_what_only_looks_like_that_is_not_damaged(text, corrected, doubts):
    found = check("es", text)
    assert (found.corrected, [term.text for term in found.terms if term.needs_review]) == (corrected, doubts)


@pytest.mark.parametrize(
    ("language", "text", "corrected"),
    [
        ("fr", "J&#39;étais fatigu&eacute;.", "J&#39;étais fatigu&eacute;e."),
        ("fr", "J&amp;apos;étais pr&#xEA;t.", "J&amp;apos;étais pr&#xEA;te."),
        ("es", "Estoy <b>c</b>ansad<i>o</i>.", "Estoy <b>c</b>ansad<i>a</i>."),
        ("es", "Estoy can\u00adsado.", "Estoy can\u00adsada."),
        ("es", "Estoy {0} cansado.", "Estoy {0} cansada."),
        ("es", "Capítulo uno<br>Estoy listo<p>Soy médico", "Capítulo uno<br>Estoy lista<p>Soy médica"),
        ("it", "Sono un<br>amico.", "Sono un'<br>amica."),
    ],
)
def test_a_word_is_read_as_it_shows(language, text, corrected):
    assert check(language, text).corrected == corrected


CODES = r"{w=0.5} {i} {/i} \C[2] \. [b] [color=#f00] <color=red> <#fff> §a ^1 ~r~ |cFF00FF00"
CODES += " %s %1$s {0} {{n}} ${n}"


@pytest.mark.parametrize("seed", range(40))
def test_codes_that_cling_to_words_change_nothing(seed):
    rng = random.Random(seed)
    before, after = (
        "Hoy estoy muy cansado y soy un buen médico",
        "Hoy estoy muy cansada y soy una buena médica",
    )
    around = [rng.choice(["{}", "{}", "CODE{}", "{}CODE"]) for _ in before.split()]
    codes = [rng.choice(CODES.split()) for _ in around]

    def coded(text):
        words = zip(around, text.split(), codes, strict=True)
        return " ".join(shape.format(word).replace("CODE", code) for shape, word, code in words)

    assert check("es", coded(before), Gender.FEMININE).corrected == coded(after)
