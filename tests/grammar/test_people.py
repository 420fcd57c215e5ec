"""Third persons. `{feminine|masculine|neutral}` stands wherever the one asked about is marked."""

import random
import unicodedata
from itertools import pairwise

import pytest

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.text.tokens import tokenize
from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages
from tests.grammar.tables import CASES, Case

PEOPLE = [
    (who, Case(language, template, source))
    for language, who, template, source in (
        ("es", "Kai", "Kai es {ingeniera|ingeniero|ingeniere}.", "Kai is an engineer."),
        ("es", "Kai", "Kai está {cansada|cansado|cansade}.", None),
        ("es", "Kai", "Kai dijo que estaba {cansada|cansado}.", "Kai said they were tired."),
        ("es", "Kai", "Soy profesora y Kai es {médica|médico}.", "I am a teacher and Kai is a doctor."),
        (
            "es",
            "O'Neill",
            "{La doctora|El doctor} O'Neill está {ocupada|ocupado}.",
            "Doctor O'Neill is busy.",
        ),
        ("es", "Jean-Luc", "Jean-Luc, {la directora|el director}, se siente {sola|solo}.", None),
        (
            "es",
            "nurse",
            "El médico habló {a la enfermera|al enfermero|a le enfermere}.",
            "The doctor spoke to the nurse.",
        ),
        (
            "es",
            "neighbours",
            "{Todas las vecinas|Todos los vecinos} están {invitadas|invitados}.",
            "All the neighbours are invited.",
        ),
        (
            "es",
            "lawyer",
            "{La abogada|El abogado} que vino ayer está {enferma|enfermo}.",
            "The lawyer who came yesterday is ill.",
        ),
        ("fr", "Łucja", "Łucja est {partie|parti|parti·e}.", "Łucja left."),
        (
            "fr",
            "Kai",
            "Kai ne sait pas {si elle|s'il|si iel} est {prête|prêt|prêt·e}.",
            "Kai doesn't know if they are ready.",
        ),
        (
            "fr",
            "Kai",
            "Kai s'est {assise|assis}, et s'est demandé pourquoi.",
            "Kai sat down, and wondered why.",
        ),
        ("fr", "manager", "J'ai parlé {à la directrice|au directeur}.", "I spoke to the manager."),
        ("fr", "someone", "{Quelqu'une|Quelqu'un} est {entrée|entré}.", "Someone came in."),
        ("it", "Andrea", "Andrea è {andata|andato|andatə} a casa.", "Andrea went home."),
        ("it", "friend", "Ho scritto {alla mia amica|al mio amico}.", "I wrote to my friend."),
        (
            "it",
            "tourists",
            "{Le turiste|I turisti} cinesi sono {arrivate|arrivati}.",
            "The Chinese tourists have arrived.",
        ),
        ("de", "Taylor", "Taylor ist {Ingenieurin|Ingenieur|Ingenieur*in}.", "Taylor is an engineer."),
        (
            "de",
            "Taylor",
            "Taylor ist {eine gute Ärztin|ein guter Arzt} und arbeitet als {Lehrerin|Lehrer}.",
            "Taylor is a good doctor and works as a teacher.",
        ),
        (
            "de",
            "teacher",
            "Ich habe {die Lehrerin|den Lehrer} gesehen, {die|der} hier wohnt.",
            "I saw the teacher who lives here.",
        ),
        (
            "de",
            "patient",
            "Die Ärztin spricht mit {der Patientin|dem Patienten}.",
            "The doctor talks with the patient.",
        ),
    )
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
