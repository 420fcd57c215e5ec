"""What Hindi needs beyond the tables of sentences."""

import unicodedata

import pytest

from sayso import Gender, Verdict
from sayso.text.sentences import split_sentences
from sayso_services.grammar.checker import NO_NEUTRAL, NO_THIRD_PERSONS, Checker
from sayso_services.text.language import is_wrong_language

F, M, N = Gender


def corrected(text, source=None, speaker=F, **declared):
    return Checker("hi").check(text, source, speaker, **declared).rewrites.form(speaker)


def test_each_of_the_three_gets_its_own_gender():
    text = "मैं जा रहा हूँ, आप रुकेंगी और हम कल मिलेंगे।"
    source = "I am leaving, you will stay, and we will meet tomorrow."
    assert corrected(text, source, addressee=M, we=F) == "मैं जा रही हूँ, आप रुकेंगे और हम कल मिलेंगी।"


def test_a_verb_changes_with_all_of_its_auxiliaries():
    [term] = Checker("hi").check("मैं कल घर जा रहा था।", "I was going home yesterday.").terms
    assert (term.text, term.feminine) == ("रहा था", "रही थी")


def test_the_neutral_is_both_forms_with_a_warning():
    finding = Checker("hi").check("मैं कल आऊँगा।", "I will come tomorrow.", N)
    assert finding.rewrites.neutral == "मैं कल आऊँगी/आऊँगा।"
    assert finding.warnings == (NO_NEUTRAL.format("Hindi"),)


@pytest.mark.parametrize("text", ["मैं मदद कर सकता/सकती हूँ।", "मैं मदद कर सकता/ती हूँ।", "मैं मदद कर सकता (सकती) हूँ।"])
def test_both_forms_become_the_declared_one(text):
    assert corrected(text, "I can help.") == "मैं मदद कर सकती हूँ।"


@pytest.mark.parametrize("letter", ["\u095d", "\u0922\u093c", "\u0922"], ids=ascii)
def test_a_nukta_keeps_its_spelling(letter):
    assert corrected(f"मैं रोज़ प{letter}ता हूँ।") == f"मैं रोज़ प{letter}ती हूँ।"
    assert unicodedata.normalize("NFC", "\u095d") != "\u095d"  # So no normal form could have kept it.


def test_a_danda_ends_a_sentence_with_or_without_a_space():
    text = "वह आया। मैं गया।फिर क्या?"
    assert [text[start:end] for start, end in split_sentences(text)] == ["वह आया।", "मैं गया।", "फिर क्या?"]


def test_a_group_with_another_member_is_not_rewritten():
    text = "मैं और मेरा भाई कल बाज़ार गए थे।"
    assert corrected(text, "My brother and I went to the market yesterday.", we=F) == text


def test_a_listener_is_called_by_name():
    text, listeners = "माया, तुम कब आओगे?", {"माया": F, "राज": M}
    assert corrected(text, listeners=listeners) == "माया, तुम कब आओगी?"


def test_asking_for_third_persons_says_that_they_are_not_checked():
    finding = Checker("hi", people={"doctor": F}).check("डॉक्टर आया।", "The doctor came.")
    assert (finding.verdict, finding.warnings) == (Verdict.UNMARKED, (NO_THIRD_PERSONS.format("Hindi"),))


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("I was very tired.", True),
        ("Main bahut thak gaya hoon.", True),
        ("मी खूप थकलो आहे.", True),
        ("म धेरै थाकेको छु।", True),
        ("मैंने Amazon से नया iPhone मँगाया।", False),
    ],
)
def test_a_neighbour_does_not_pass(text, is_wrong):
    assert is_wrong_language(text, "hi") is is_wrong


def test_subtitles_are_corrected_across_cues(text_client):
    cues = "1\n00:00:01,000 --> 00:00:02,000\nमैं कल घर जा {}\n\n"
    cues += "2\n00:00:02,000 --> 00:00:03,000\n{}। मैंने किताब पढ़ी।\n"
    checked = text_client.check_file(cues.format("रहा", "था").encode(), "hi", name="scene.srt", speaker="f")
    assert checked.corrected.decode() == cues.format("रही", "थी")
