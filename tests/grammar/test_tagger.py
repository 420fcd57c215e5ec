"""The tagger and the rules together, on lines that no table of cases has."""

import csv
import hashlib
import os
import random
import subprocess
import sys

import pytest

from sayso import Check, Gender, Row
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.tagger.encoding import WEIGHTS
from sayso_services.grammar.tagger.model import tagger_version
from tests.grammar.tables import MARKED

WOMEN = dict.fromkeys(("speaker", "addressee", "we"), Gender.FEMININE)


def check(language, text, source=None, **options):
    row = Row(text, source, **WOMEN | options)
    return Check.of(row, Checker(language).check_row(row), language)


@pytest.mark.parametrize(
    ("language", "source", "text", "corrected"),
    [
        (
            "es",
            "Put that down, you coward!",
            "¡Suelta eso, maldito traidor!",
            "¡Suelta eso, maldita traidora!",
        ),
        ("pt", "We came to warn you all.", "Viemos avisá-los.", "Viemos avisá-las."),
        (
            "it",
            "Hands off the cart, thief!",
            "Giù le mani dal carro, ladro!",
            "Giù le mani dal carro, ladra!",
        ),
        (
            "fr",
            "Drop the keys, you dirty liar!",
            "Lâche les clés, sale menteur !",
            "Lâche les clés, sale menteuse !",
        ),
        (
            "de",
            "Drop the keys, traitor!",
            "Lass die Schlüssel fallen, Verräter!",
            "Lass die Schlüssel fallen, Verräterin!",
        ),
        ("pl", "One of us has to stay.", "Jeden z nas musi zostać.", "Jedna z nas musi zostać."),
        ("ru", "Each of you gets a map.", "Каждый из вас получит карту.", "Каждая из вас получит карту."),
    ],
)
def test_it_finds_what_the_rules_miss(language, source, text, corrected):
    found = check(language, text, source)
    assert found.corrected == corrected and not found.needs_review
    assert all(0.5 < term.confidence <= 1 for term in found.terms) and not found.terms[0].rule


def test_it_stops_a_change_to_a_gender_that_the_english_states():
    text, source = "Ich bin kein Fürst, sondern ein Prinz.", "I am no lord, but a prince."
    found = check("de", text, source)
    assert found.corrected == text and any(term.rule for term in found.terms)


def test_a_word_that_the_dictionaries_lack_is_a_doubt():
    found = check("es", "¡Fuera de aquí, maldito zarambeco!", "Get out of here, you damned scoundrel!")
    assert found.corrected == found.translation and found.needs_review
    assert [term.reason for term in found.terms] == [Doubt.UNKNOWN_WORD.value]


def test_a_quotation_that_opened_in_the_line_before_is_not_rewritten():
    text, source = "Estoy cansado de esperar aquí fuera».", 'I am tired of waiting out here."'
    assert check("es", text, source, previous="Mi abuelo nos dijo: «Abrid la puerta.").corrected == text


@pytest.mark.parametrize(
    ("language", "text", "source"),
    [
        ("es", "{}, ¿estás listo para salir, amigo?", "{}, are you ready to go, friend?"),
        ("fr", "Je suis {}, et je suis venu seul.", "I am {}, and I came alone."),
        ("it", "Sei stato bravo, {}. Bentornato.", "You did well, {}. Welcome back."),
        ("de", "{}, du bist ein guter Freund.", "{}, you are a good friend."),
        ("pl", "{}, byłeś tam sam?", "{}, were you there alone?"),
    ],
)
def test_swapping_names_changes_nothing(language, text, source):
    checks = [check(language, text.format(name), source.format(name)) for name in ("Maria", "John", "Kim")]
    results = {tuple((t.text, t.feminine, t.doubtful, t.confidence) for t in each.terms) for each in checks}
    assert len(results) == 1 and results != {()}


def test_a_line_gives_the_same_result_alone_and_in_a_batch(text_client):
    cases = random.Random(0).sample([case for case in MARKED if case.language == "es"], 80)
    rows = [Row(case.texts[Gender.MASCULINE], case.source, **WOMEN) for case in cases]
    assert text_client.check_many(rows, "es") == [text_client.check_many([row], "es")[0] for row in rows]


def test_a_word_far_into_a_long_sentence_is_tagged():
    opening = "llovía sobre los tejados y las calles del pueblo, " * 30
    english = "it rained on the roofs and the streets of the town, " * 30
    [term] = check("es", opening + "y yo estaba agotado", english + "and I was exhausted").terms
    assert term.text == "agotado" and term.confidence > 0.5


def test_the_signature_names_the_weights(text_client):
    assert tagger_version() == hashlib.sha256((WEIGHTS / "tagger.onnx").read_bytes()).hexdigest()[:8]
    assert f"tagger:{tagger_version()}" in text_client.check("Estoy listo.", "es").signature.split("|")


@pytest.mark.parametrize(
    ("language", "text", "corrected"),
    [
        ("ru", "Я индеец.", "Я индианка."),
        ("ru", "Я изумлен.", "Я изумлена."),
        ("ru", "Ты слеп к её ошибкам.", "Ты слепа к её ошибкам."),
        ("pl", "Jestem przewodnikiem.", "Jestem przewodniczką."),
        ("pl", "Jestem twój.", "Jestem twoja."),
        ("de", "Ich bin ein Geist.", "Ich bin ein Geist."),
        ("fr", "Je suis le vainqueur.", "Je suis le vainqueur."),
        ("es", "Soy un volcán.", "Soy un volcán."),
    ],
)
def test_no_form_is_invented(language, text, corrected):
    assert check(language, text).corrected == corrected


def test_few_of_the_lines_that_a_release_damaged_are_damaged_now(data):
    with (data / "dialogue/harm.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    damaged = 0
    for row in rows:
        declared = {role: row[role] for role in WOMEN}
        corrected = check(row["language"], row["translation"], row["source"], **declared).corrected
        damaged += bool(set(corrected.split()) - {*row["translation"].split(), *row["expected"].split()})
    assert damaged <= len(rows) * 0.3


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    """With its telemetry on, it stores a device id and a queue of events as it starts."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment |= {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    environment.pop("CI", None)  # It is quiet on a build server.
    script = "from sayso_services.grammar.tagger.model import Tagger; Tagger()"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("language", "source", "text", "corrected"),
    [
        (
            "de",
            "Get lost, you traitors!",
            "Verschwindet, ihr Verräter!",
            "Verschwindet, ihr Verräterinnen!",
        ),
        ("de", "You are a poisoner.", "Du bist ein Giftmischer.", "Du bist eine Giftmischerin."),
        ("pl", "You opened the box.", "Otworzyłeś szkatułę.", "Otworzyłaś szkatułę."),
        ("ru", "I am prone to that.", "Я склонен к этому.", "Я склонна к этому."),
        ("es", "I warned you.", "Os lo advertí.", "Os lo advertí."),
    ],
)
def test_forms_that_are_easily_confused(language, source, text, corrected):
    assert check(language, text, source).corrected == corrected


def test_an_adjective_with_an_article_may_name_a_thing_and_so_needs_the_tagger():
    text = "Je ne suis pas un conduit."
    assert check("fr", text, "I am not a pipe.").corrected == text
    [term] = check("it", "Siete dei selvaggi.", "You are savages.").terms
    assert term.feminine == "delle selvagge"
