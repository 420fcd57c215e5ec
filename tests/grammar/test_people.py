"""Third persons."""

import random
import unicodedata
from itertools import pairwise

import pytest

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.text.tokens import tokenize
from sayso_services.grammar.checker import NOT_FOUND, Checker
from sayso_services.text.profiles import languages
from tests.grammar.tables import CASES, read_cases

PEOPLE = [
    (who, case._replace(template=template))
    for case in read_cases("cases/people")
    for who, _, template in [case.template.partition(": ")]
]


@pytest.mark.parametrize(("who", "case"), PEOPLE, ids=str)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_rewrites(who, case, form):
    texts = {gender: unicodedata.normalize(form, text) for gender, text in case.texts.items()}
    for written, text in texts.items():
        for declared, expected in texts.items():
            finding = Checker(case.language, people={who: declared}).check(text, case.source)
            (person,) = (each for each in finding.people if each.name == who)
            assert unicodedata.normalize(form, person.rewrites.form(declared)) == expected
            assert person.verdict is (Verdict.CONSISTENT if declared is written else Verdict.MISGENDERED)
            assert (finding.verdict is Verdict.MISGENDERED) == (declared is not written)


@pytest.mark.parametrize(
    ("language", "text", "source", "people"),
    [
        ("es", "Ana es médica.", "Ana is a doctor.", {"Ana": None}),
        ("es", "Mi madre vio a la médica.", "My mother saw the doctor.", {"madre": "mother", "médica": None}),
        ("es", "La médica terminó su trabajo.", "The doctor finished her work.", {"médica": "her"}),
        ("es", "El médico terminó su trabajo.", "The doctor finished her work.", {"médico": None}),
        ("es", "La médica le pidió que esperara.", "The doctor asked her to wait.", {"médica": None}),
        ("es", "Vio a la médica.", "She saw the doctor.", {"médica": None}),
        ("es", "Está cansada.", "She is tired.", {"she": "she"}),
        ("fr", "C'est un bon infirmier.", "He is a good nurse.", {"infirmier": "he"}),
        ("fr", "Mme Smith est professeure.", "Mrs. Smith is a teacher.", {"Smith": "mrs"}),
        ("fr", "L'actrice est arrivée.", "The actress has arrived.", {"actrice": "actress"}),
        (
            "it",
            "La moglie del dottore è stanca.",
            "The doctor's wife is tired.",
            {"dottore": None, "moglie": "wife"},
        ),
        ("de", "Sie ist Ingenieurin.", "She is an engineer.", {"she": "she"}),
        ("es", "Está roto.", "It is broken.", {}),
        ("es", "Madrid es bonita.", "Madrid is pretty.", {}),
        ("es", "La música es bonita.", "The music is pretty.", {}),
        ("fr", "Il est important de dormir.", "It is important to sleep.", {}),
        ("de", "Die Lehrer sind hier.", "The teachers are here.", {}),
    ],
)
def test_who_is_found_and_what_grounds_them(language, text, source, people):
    finding = Checker(language, people={}).check(text, source)
    assert {person.name: person.grounded_by for person in finding.people} == people
    assert all((person.verdict is Verdict.GROUNDED) == bool(person.grounded_by) for person in finding.people)
    assert not Checker(language).check(text, source).terms


@pytest.mark.parametrize(
    ("language", "text", "source", "expected", "doubted"),
    [
        (
            "it",
            "I soldati che assediavano la città furono respinti.",
            "The soldiers who besieged the city were pushed back.",
            "Le soldatesse che assediavano la città furono respinti.",
            "respinti",
        ),
        (
            "es",
            "El dueño de la tienda, un maestro, se jubila.",
            "The owner of the shop, a teacher, is retiring.",
            "La dueña de la tienda, un maestro, se jubila.",
            "un maestro",
        ),
        (
            "de",
            "Der Lehrer hat seinen Schlüssel verloren.",
            "The teacher lost his key.",
            "Die Lehrerin hat seinen Schlüssel verloren.",
            "seinen",
        ),
    ],
)
def test_a_word_that_may_agree_with_a_declared_person_is_left_for_review(
    language, text, source, expected, doubted
):
    who = source.split()[1]
    finding = Checker(language, people={who: Gender.FEMININE}).check(text, source)
    assert finding.rewrites.masculine == finding.people[0].rewrites.feminine == expected
    assert [term.text for term in finding.terms if term.needs_review] == [doubted]
    assert not Checker(language, people={who: Gender.MASCULINE}).check(text, source).needs_review


def test_a_declared_person_whose_word_is_not_found_is_no_all_clear():
    checker = Checker("it", people={"spy": Gender.FEMININE, "Kai": Gender.FEMININE})
    assert checker.check("Ha lasciato la città.", "The spy has left the city.").warnings == (
        NOT_FOUND.format("spy"),
    )
    assert not checker.check("Kai è partito.", "Kai has left.").warnings


def test_a_noun_that_is_the_same_for_everyone_takes_its_declaration_and_stays():
    text = "La vittima ha visto il vicino."
    finding = Checker("it", people={"victim": Gender.FEMININE}).check(text, "The victim saw the neighbour.")
    assert (finding.rewrites.feminine, finding.warnings) == (text, ())


@pytest.mark.parametrize(
    ("language", "who", "text", "source"),
    [
        (
            "fr",
            "author",
            "Monsieur le Président, je prends la parole.",
            "Mr President, as author, I take the floor.",
        ),
        ("de", "soldiers", "Die Heimkehrenden grüßten den König.", "The soldiers greeted the kai."),
        ("fr", "passengers", "Nous défendons les droits.", "We stand up for passengers."),
        ("it", "partners", "Parliamo con l'Unione.", "We are talking to partners."),
    ],
)
def test_a_word_that_may_translate_another_is_never_changed_and_never_passes(language, who, text, source):
    finding = Checker(language, people={who: Gender.FEMININE}).check(text, source)
    assert finding.rewrites.feminine == text
    assert finding.needs_review or finding.warnings


@pytest.mark.parametrize(
    ("language", "who", "text", "source", "kept"),
    [
        (
            "de",
            "teacher",
            "Die Lehrerin lacht, weil man sie liebt.",
            "The teacher laughs because they are loved.",
            "man sie",
        ),
        (
            "de",
            "Anna",
            "Anna mag die Stadt, weil sie schön ist.",
            "Anna likes the city for its beauty.",
            "sie schön",
        ),
        (
            "de",
            "teacher",
            "Die Lehrerin dankte der Familie für ihre Hilfe.",
            "The teacher thanked the family for their help.",
            "ihre Hilfe",
        ),
        (
            "de",
            "friend",
            "Sie stand dem Vater nahe. Eine neue Feindin erschien.",
            "She was a friend of the father. A new foe appeared.",
            "Eine neue Feindin",
        ),
        ("de", "teacher", "Die Lehrerin gab ihr Geld.", "The teacher gave the girl money.", "ihr Geld"),
        (
            "es",
            "doctor",
            "La médica llegó. Ayer, la abogada de la empresa llamó. Está cansada.",
            "The doctor came. Yesterday, the firm's lawyer called. Tired.",
            "Está cansada",
        ),
        (
            "ru",
            "cousin",
            "Моя сестра и моя двоюродная сестра пришли.",
            "My sister and my cousin came.",
            "Моя сестра",
        ),
    ],
)
def test_a_declaration_changes_no_word_of_another(language, who, text, source, kept):
    assert kept in Checker(language, people={who: Gender.MASCULINE}).check(text, source).rewrites.masculine


@pytest.mark.parametrize(
    "text", ["La médica habló con el enfermero, agotada.", "La médica habló horas y horas de pie, agotada."]
)
def test_an_adjective_is_changed_or_flagged_past_a_noun_that_it_does_not_fit(text):
    finding = Checker("es", people={"doctor": Gender.MASCULINE}).check(
        text, "The doctor spoke on and on, exhausted."
    )
    assert "agotado" in finding.rewrites.masculine or finding.needs_review


def test_two_declared_words_never_share_a_translation():
    checker = Checker("es", people={"doctor": Gender.FEMININE, "nurse": Gender.FEMININE})
    finding = checker.check(
        "Vinieron el médico y el enfermero.", "The doctor and nurse came round to see us all."
    )
    assert finding.rewrites.masculine == "Vinieron la médica y la enfermera."


@pytest.mark.parametrize("name", ["María", "John", "Andrea", "Wei"])
@pytest.mark.parametrize(("text", "gender"), [("es médica.", "feminine"), ("es médico.", "masculine")])
def test_a_name_never_gives_a_gender(name, text, gender):
    finding = Checker("es", people={}).check(f"{name} {text}", f"{name} is a doctor.")
    (person,) = finding.people
    assert (person.gender, person.verdict, finding.verdict) == (gender, Verdict.ASSUMED, Verdict.UNMARKED)


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_third_persons_never_disturb_the_speaker_s_terms(language):
    plain, rng = Checker(language), random.Random(0)
    checker = Checker(language, people={"Kai": Gender.FEMININE, "doctor": Gender.NEUTRAL, "they": None})
    cases = [case for case in (*CASES[::5], *(case for _, case in PEOPLE * 4)) if case.language == language]
    pieces = [
        [text[t.start : t.end] for t in tokenize(text)] for case in cases for text in case.texts.values()
    ]
    for _ in range(600):
        runs = [piece[rng.randrange(len(piece)) :][: rng.randint(1, 6)] for piece in rng.choices(pieces, k=3)]
        text = rng.choice([" ", " ", " ", ", ", "-"]).join(word for run in runs for word in run)
        source = rng.choice([None, "Kai said they were a doctor.", "She saw her mother, and I left."])
        finding = checker.check(text, source)
        own, alone = {term for term in finding.terms if not term.person}, set(plain.check(text, source).terms)
        assert own <= alone and all(term.doubtful and term.confidence < 0.5 for term in alone - own)
        assert all(text[term.start : term.end] == term.text for term in finding.terms)
        assert all(one.end <= other.start for one, other in pairwise(finding.terms)), text
        assert {person.name for person in finding.people} == {
            t.person for t in finding.terms if t.person and not t.doubtful
        }
