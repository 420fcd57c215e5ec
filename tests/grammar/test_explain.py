"""`explain` accounts for each word that can vary, and changes no result."""

import json
import random
from dataclasses import replace

import pytest

from sayso import Gender, Referent, Row
from sayso_services.grammar.decision import explaining
from sayso_services.text.profiles import languages
from testkit.processes import sayso
from tests.grammar.tables import CASES


def left(client, text, source=None, **declared):
    check = client.check(text, "es", source=source, explain=True, **declared)
    return {word.text: word for word in check.left_words}


def test_a_word_about_someone_else_has_its_forms_and_a_low_confidence(text_client):
    words = left(text_client, "Estoy listo, pero Tom está enfermo.", "I'm ready, but Tom is ill.")
    assert "listo" not in words
    word = words["enfermo"]
    assert (word.feminine, word.masculine, word.reason) == ("enferma", "enfermo", explaining.NOBODY)
    assert word.confidence < 0.03


@pytest.mark.parametrize(
    ("text", "source", "word", "reason"),
    [
        ("Mi padre dijo: «Estoy muy cansado».", None, "cansado", explaining.QUOTED),
        ("Gracias, amigo.", "Thanks, friend.", "amigo", explaining.UNDECLARED),
        ("(sonido lejano) Llueve.", None, "lejano", explaining.ASIDE),
        ("Vino con Blanca.", "He came with Blanca.", "Blanca", explaining.NAME),
    ],
)
def test_each_reason(text_client, text, source, word, reason):
    assert left(text_client, text, source, speaker="f")[word].reason == reason


def test_a_term_names_its_rule_unless_the_tagger_alone_found_it(text_client):
    check = text_client.check("Estoy listo, amigo.", "es", source="I'm ready, friend.", addressee="f")
    assert [(term.referent, term.rule) for term in check.terms] == [
        (Referent.SPEAKER, "predicate"),
        (Referent.YOU, None),
    ]


@pytest.mark.parametrize("language", languages())
def test_explaining_changes_nothing_and_points_into_the_text(text_client, language):
    cases = random.Random(0).sample([case for case in CASES if case.language == language], 25)
    rows = [Row(f"<i>&#8212; {case.texts[Gender.MASCULINE]}</i>", case.source, "f") for case in cases]
    explained = text_client.check_many(rows, language, explain=True)
    assert [replace(each, left_words=None) for each in explained] == text_client.check_many(rows, language)
    words = [(check, word) for check in explained for word in check.left_words]
    assert words
    for check, word in words:
        assert check.translation[word.start : word.end] == word.text and word.text[0].isalpha()
        assert not any(each.start <= word.start < each.end for term in check.terms for each in term.words)


def test_a_text_in_windows_has_each_word_once(text_client):
    text = "Llovía sobre los tejados de toda la ciudad, y Tom seguía enfermo. " * 320
    check = text_client.check(text, "es", explain=True)
    assert sum(word.text == "enfermo" for word in check.left_words) == 320


def test_the_command_explains_a_file(tmp_path):
    (path := tmp_path / "lines.txt").write_text("Estoy cansado.\nTom está enfermo.\n", "utf-8")
    arguments = "check", path, "--to", "es", "--speaker", "f", "--explain"
    shown = sayso(*arguments).stdout
    assert (
        "cansado (cansada / cansado): changed, “I” " in shown
        and "by the rule “predicate” and the tagger" in shown
    )
    assert "enfermo (enferma / enfermo): left, " in shown
    second = json.loads(sayso(*arguments, "--json").stdout.splitlines()[1])
    assert [word["text"] for word in second["left_words"]] == ["enfermo"]
