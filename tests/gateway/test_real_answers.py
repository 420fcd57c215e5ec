"""The proxy against whole answers, in the shapes that real servers give."""

import json
import random
import re
from itertools import pairwise

import httpx
import openai
import pytest

from testkit.answers import diarized, whisper_cpp
from tests.support.proxy import outcome, proxying

FORMATS = ("json", "text", "srt", "vtt", "verbose_json")
TALK = " Hola, soy un buen profesor. Estoy muy cansado, pero mi hermano está contento. Me quedé solo."
CORRECTED = " Hola, soy una buena profesora. Estoy muy cansada, pero mi hermano está contento. Me quedé sola."
TURNS = ("A", "Estoy cansado."), ("B", "Yo estoy listo."), ("A", "Soy médico.")
VOICES_VTT = "WEBVTT\n\n" + "".join(
    f"00:0{at}.000 --> 00:0{at + 1}.000\n<v {voice}>{text}\n\n" for at, (voice, text) in enumerate(TURNS)
)


def readings(body):
    """What an answer says, by each of the ways in which it says it."""
    if not body.startswith("{"):
        return {re.sub(r"WEBVTT|(\d+\n)?.* --> .*|\n", "", body)}
    answer = json.loads(body)
    found = {answer["text"].replace("\n", "")}
    if segments := answer.get("segments"):
        found.add("".join(each["text"] for each in segments))
        found.add("".join(word["word"] for each in segments for word in each["words"]))
    return found


@pytest.mark.parametrize("asked", FORMATS)
def test_the_answer_is_read_as_what_it_is_whatever_was_asked(proxy, asked):
    for sent in FORMATS:
        answer = proxy.transcribe(*whisper_cpp([" Estoy cansado."], sent), asked)
        assert (readings(answer.text), outcome(answer)) == (
            {" Estoy cansada."},
            ["done", "misgendered", "false"],
        )


def test_text_inside_json_is_read_as_text_or_subtitles(proxy):
    subtitles, _ = whisper_cpp([" Soy un", " buen médico."], "srt")
    assert readings(json.loads(proxy.transcribe({"text": subtitles}).text)["text"]) == {
        " Soy una buena médica."
    }
    assert proxy.transcribe('"Estoy cansado."', response_format="text").text == '"Estoy cansada."'


@pytest.mark.parametrize(
    "body",
    [
        "<!DOCTYPE html><html><body>Estoy cansado.</body></html>",
        '{"error": "failed to process audio"}',
        '{"text": "Estoy cans',
        '{"text": null}',
        '[{"text": "Estoy cansado."}]',
        'data: {"text": "Estoy cansado."}\n\n',
        '{"text": "Estoy cansado \\ud800."}',
        b" Soy m\xc3\n\xa9dico.",
        '{"a":' * 100_000,
    ],
    ids=range(9),
)
def test_what_is_no_transcript_passes_and_is_not_called_done(proxy, body):
    answer = proxy.transcribe(body, response_format="srt")
    assert answer.content == (body.encode() if isinstance(body, str) else body)
    assert outcome(answer) == ["failed", None, "true"]


@pytest.mark.parametrize("form", FORMATS)
def test_a_correct_word_that_is_cut_in_two_stays_as_it_is(proxy, form):
    body, kind = whisper_cpp([" Soy profesor", "a de inglés."], form)
    answer = proxy.transcribe(body, kind, form)
    assert (readings(answer.text), outcome(answer)) == (
        {" Soy profesora de inglés."},
        ["done", "consistent", "false"],
    )
    answer = proxy.transcribe(body, kind, form, speaker="masculine")
    assert readings(answer.text) == {" Soy profesor de inglés."}


@pytest.mark.parametrize("form", FORMATS)
def test_wherever_segments_are_cut_the_text_is_corrected_the_same(proxy, form):
    rng, places = random.Random(form), [at for at in range(2, len(TALK)) if TALK[at - 1] != " "]
    for _ in range(15):
        cuts = [0, *sorted(rng.sample(places, 4)), len(TALK)]
        segments = [TALK[start:end] for start, end in pairwise(cuts)]
        assert readings(proxy.transcribe(*whisper_cpp(segments, form), form).text) == {CORRECTED}, segments


def test_a_break_that_may_be_inside_a_word_needs_review(proxy):
    unsure = proxy.transcribe("Soy profesor\na de inglés.\n")
    assert (unsure.text, outcome(unsure)[2]) == ("Soy profesor\na de inglés.\n", "true")
    assert proxy.transcribe(" Soy profesor\n a ratos.\n").text == " Soy profesora\n a ratos.\n"
    assert proxy.transcribe("Estoy muy\ncansado.\n").text == "Estoy muy\ncansada.\n"


def test_a_text_that_says_more_than_its_segments_is_checked_too(proxy):
    answer = {"text": "Estoy cansado. Soy médico.", "segments": [{"text": "Estoy cansado."}]}
    assert proxy.transcribe(answer).parse().text == "Estoy cansada. Soy médica."
    answer = {"text": "Hola. Soy profesor\na.", "segments": [{"text": " Soy profesor"}, {"text": "a."}]}
    told = proxy.transcribe(answer).parse()
    assert (told.text, told.sayso["needs_review"]) == (answer["text"], False)


def test_each_voice_gets_its_own_gender(proxy):
    speakers = ["A=feminine", "B=masculine"]
    answer = proxy.transcribe(diarized(*TURNS), None, "diarized_json", speaker=speakers).parse()
    assert answer.text == "Estoy cansada. Yo estoy listo. Soy médica."
    assert [each.text for each in answer.segments] == ["Estoy cansada.", "Yo estoy listo.", "Soy médica."]
    assert set(proxy.upstream.requests[-1][2]) == {"file", "model", "response_format", "language", "stream"}
    expected = VOICES_VTT.replace("cansado", "cansada").replace("médico", "médica")
    assert proxy.transcribe(VOICES_VTT, speaker=speakers).text == expected
    fields = {"language": "es", "speaker": speakers}
    assert (
        httpx.post(f"{proxy.gateway.url}/inference", data=fields, files={"file": b"x"}, trust_env=False).text
        == expected
    )
    assert proxy.upstream.requests[-1][0] == "/inference"


@pytest.mark.parametrize(
    "body", [diarized(*TURNS), VOICES_VTT, "(speaker 0) Estoy cansado.\n(speaker 1) Estoy listo.\n"]
)
def test_one_bare_declaration_for_several_voices_changes_nothing(proxy, body):
    answer = proxy.transcribe(body)
    assert "cansada" not in answer.text.partition('"sayso"')[0]
    assert (*outcome(answer), answer.headers["sayso-corrected"]) == ("done", "assumed", "true", "false")
    assert "lista" in proxy.transcribe(body, speaker="*=feminine").text


def test_one_voice_takes_a_bare_declaration_and_a_name_that_nobody_has_needs_review(proxy):
    assert proxy.transcribe(diarized(TURNS[0])).parse().text == "Estoy cansada."
    told = proxy.transcribe(diarized(TURNS[0]), speaker="Ana=feminine").parse()
    assert (told.text, told.sayso["needs_review"]) == ("Estoy cansado.", True)
    assert "'ana'" in told.sayso["warnings"][0]
    with pytest.raises(openai.UnprocessableEntityError, match="two genders") as refusal:
        proxy.transcribe(diarized(TURNS[0]), speaker=["feminine", "masculine"])
    assert refusal.value.param == "speaker"


def test_each_subtitle_has_its_own_english(proxy):
    said = [
        " Fui a ver a mi hermano.",
        " Estaba cansado.",
        " Después volví a casa por el bosque.",
        " Estaba perdido.",
    ]
    source = "I went to see my brother. He was tired. Then I went back home through the forest. I was lost."
    (text,) = readings(proxy.transcribe(*whisper_cpp(said, "srt"), source=source).text)
    assert text == "".join(said).replace("perdido", "perdida")


@pytest.mark.parametrize("form", ["json", "srt"])
@pytest.mark.parametrize(
    "foreign", [" And then we all went to the beach.", " Je suis très fatigué et très content."]
)
def test_an_answer_that_is_partly_in_another_language_is_not_cleared(proxy, form, foreign):
    said = [
        " Estoy cansada de todo el trabajo que hicimos ayer por la tarde con los niños del pueblo.",
        foreign,
    ]
    assert outcome(proxy.transcribe(*whisper_cpp(said, form))) == ["partial", "wrong_language", "true"]
    if form == "json":
        assert outcome(proxy.transcribe({"text": "".join(said)})) == ["partial", "wrong_language", "true"]


def test_an_answer_with_an_unreadable_cue_is_not_cleared(proxy):
    subtitles = whisper_cpp([" Estoy cansada."], "srt")[0] + "2\n00:00 -> 00:01\nEstoy listo.\n"
    assert outcome(proxy.transcribe(subtitles)) == ["partial", None, "true"]


def test_headers_in_any_encoding_pass_and_the_upstream_can_t_speak_for_sayso(proxy):
    proxy.answer_with({"text": "Estoy cansado."})
    proxy.upstream.headers = {"X-File": "録音.wav", "Sayso-Check": "late", "Set-Cookie": "a=b"}
    for _ in range(2):
        create = proxy.client().audio.transcriptions.with_raw_response.create
        answer = create(file=b"x", model="m", language="es")
    assert (answer.headers["x-file"], answer.headers["sayso-check"]) == ("録音.wav", "done")
    assert "Cookie" not in proxy.upstream.requests[-1][1]


@pytest.mark.parametrize(
    ("languages", "detected", "check"),
    [
        (["es"], [], "done"),
        (["en", "es"], [], "done"),
        (["fr", "es"], ["es"], "done"),
        (["fr", "es"], [], "skipped"),
    ],
)
def test_the_language_may_come_as_a_list(proxy, languages, detected, check):
    proxy.answer_with({"text": "Estoy cansado.", "languages": [{"code": each} for each in detected]})
    create = proxy.client().audio.transcriptions.with_raw_response.create
    answer = create(file=b"x", model="m", languages=languages, extra_body={"speaker": "feminine"})
    assert (answer.headers["sayso-check"], answer.parse().text[-2]) == (
        check,
        "a" if check == "done" else "o",
    )


def test_the_time_limit_grows_with_the_text(text_server):
    """Its check takes several times the limit for a short text."""
    with proxying(text_server, "--check-seconds", 0.5) as proxy:
        answer = proxy.transcribe({"text": "Estoy muy cansado de todo esto. " * 10_000})
    assert answer.parse().text == "Estoy muy cansada de todo esto. " * 10_000
