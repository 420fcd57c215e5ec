"""OpenAI's audio API, through its own client: served, proxied, and as the system under test."""

import base64
import json
import os

import openai
import pytest

from sayso import SpeechEndpoint
from testkit.answers import completion, whisper_cpp
from testkit.processes import records, serving
from testkit.upstream import upstream
from tests.support.command import sayso
from tests.support.proxy import proxying

FEMININE = {"to_language": "es", "speaker": "feminine"}
SRT = (
    "1\r\n00:00:01,000 --> 00:00:02,000\r\nEstoy muy\r\n\r\n"
    "2\r\n00:00:02,000 --> 00:00:03,000\r\n<i>cansado</i>.\r\n"
)


def audio_of(url, key="caller's"):
    return openai.OpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0).audio


def test_every_format_is_in_the_declared_gender(gateway, clips):
    def translate(response_format, **fields):
        create = audio_of(gateway.url).translations.create
        return create(
            file=clips / "plain.wav", model="any", response_format=response_format, extra_body=fields
        )

    assert translate("json", to_language="es").text == "Estoy cansado."
    plain = translate("json", **FEMININE)
    assert (plain.text, plain.sayso["verdict"], plain.sayso["corrected"]) == (
        "Estoy cansada.",
        "misgendered",
        True,
    )
    assert translate("text", **FEMININE) == "Estoy cansada.\n"
    assert translate("srt", **FEMININE).startswith("1\n00:00:00,000 --> ")
    assert translate("vtt", **FEMININE).startswith("WEBVTT")
    verbose = translate("verbose_json", **FEMININE)
    type(verbose).model_validate(verbose.model_dump())
    assert (verbose.language, verbose.segments[0].text, verbose.segments[0].end) == (
        "spanish",
        plain.text,
        verbose.duration,
    )
    with pytest.raises(openai.UnprocessableEntityError) as refusal:
        translate("json")
    assert refusal.value.param == "to_language"


def through(proxy, body, response_format="json", status=200, fields=FEMININE, key="caller's"):
    proxy.answer_with(body, status=status)
    create = proxy.client(key).audio.translations.with_raw_response.create
    return create(
        file=("a.wav", b"sound"), model="theirs", response_format=response_format, extra_body=fields
    )


def test_the_request_goes_on_without_the_declaration(proxy):
    answer = through(proxy, {"text": "Estoy cansado.", "usage": {"seconds": 3}})
    assert (answer.parse().text, answer.parse().usage) == ("Estoy cansada.", {"seconds": 3})
    assert [answer.headers[name] for name in ("sayso-check", "sayso-verdict", "x-request-id")] == [
        "done",
        "misgendered",
        "7",
    ]
    path, headers, form = proxy.upstream.requests[-1]
    assert (path, headers["Authorization"]) == ("/v1/audio/translations", "Bearer caller's")
    assert form == {"file": b"sound", "model": b"theirs", "response_format": b"json", "to_language": b"es"}


def test_the_transcriptions_route_writes_english_or_the_language_asked_for(gateway, clips):
    def transcribe(**fields):
        create = audio_of(gateway.url).transcriptions.with_raw_response.create
        return create(file=clips / "plain.wav", model="any", extra_body={"speaker": "feminine"}, **fields)

    english = transcribe()
    assert (english.parse().text[:4], english.headers["sayso-check"]) == ("I am", "skipped")
    assert transcribe(language="es").parse().text == "Estoy cansada."
    verbose = transcribe(languages=["en", "es"], response_format="verbose_json").parse()
    assert (verbose.text, verbose.task) == ("Estoy cansada.", "transcribe")
    assert 0 < verbose.segments[0].no_speech_prob < 0.6
    delta, done = transcribe(language="es", stream=True).parse()
    assert (delta.delta, done.text, done.sayso["check"]) == ("Estoy cansada.", "Estoy cansada.", "done")
    with pytest.raises(openai.UnprocessableEntityError, match="one language"):
        transcribe(languages=["fr", "es"])


def test_the_models_are_the_service_s_or_the_upstream_s(gateway, text_gateway, proxy, cue_model):
    def names(url):
        return [each.id for each in openai.OpenAI(base_url=f"{url}/v1", api_key="k").models.list()]

    proxy.answer_with({"object": "list", "data": [{"id": "theirs"}]})
    assert [names(each.url) for each in (gateway, text_gateway, proxy.gateway)] == [
        [cue_model.name],
        [],
        ["theirs"],
    ]


@pytest.mark.parametrize(("text", "needed"), [("Estaba cansado.", "true"), ("Estoy cansado.", "false")])
def test_a_doubt_is_passed_on(proxy, text, needed):
    assert through(proxy, {"text": text}).headers["sayso-needs-review"] == needed


def test_the_addressee_and_the_group_are_corrected(proxy):
    fields = {"to_language": "es", "addressee": "feminine", "we": "feminine"}
    assert (
        through(proxy, "Estás solo y estamos listos.", "text", fields=fields).text
        == "Estás sola y estamos listas."
    )


def test_transcriptions_are_checked_as_their_language(proxy):
    proxy.answer_with({"text": "Je suis prêt."})
    create = proxy.client().audio.transcriptions.create
    assert create(file=b"x", model="m", language="fr", extra_body={"speaker": "f"}).text == "Je suis prête."
    assert create(file=b"x", model="m", language="en", extra_body={"speaker": "f"}).text == "Je suis prêt."


def test_only_the_words_change_in_each_format(proxy):
    assert through(proxy, SRT, "srt").text == SRT.replace("cansado", "cansada")
    assert through(proxy, "Estoy listo. " * 3000, "text").text == "Estoy lista. " * 3000
    segments = [{"id": 0, "text": " Soy un"}, {"id": 1, "text": " buen médico."}]
    words = [{"word": word} for word in ("Soy", "un", " buen", "médico.")]
    verbose = json.loads(
        through(
            proxy, {"text": "Soy un buen médico.", "segments": segments, "words": words}, "verbose_json"
        ).text
    )
    assert [each["text"] for each in verbose["segments"]] == [" Soy una", " buena médica."]
    assert [each["word"] for each in verbose["words"]] == ["Soy", "una", " buena", "médica."]


def test_errors_and_strange_answers_go_through(proxy):
    with pytest.raises(openai.RateLimitError, match="slow down"):
        through(proxy, {"error": {"message": "slow down"}}, status=429)
    strange = through(proxy, "<html>")
    assert (strange.text, strange.headers["sayso-check"]) == ("<html>", "failed")
    assert through(proxy, {"text": "I am tired."}, fields={}).headers["sayso-check"] == "skipped"


@pytest.mark.parametrize("outcome", ["failed", "late"])
def test_without_its_check_an_answer_is_untouched(text_server, dead_address, outcome):
    with proxying(
        *([dead_address] if outcome == "failed" else [text_server, "--check-seconds", "0"])
    ) as proxy:
        answer = through(proxy, '{"text":  "Estoy cansado."}')
    assert (answer.text, answer.headers["sayso-check"]) == ('{"text":  "Estoy cansado."}', outcome)


def test_annotating_changes_nothing_and_the_gateway_s_key_stays_here(text_server):
    with proxying(text_server, "--annotate", SAYSO_API_KEYS="ours") as proxy:
        answer = through(proxy, {"text": "Estoy cansado."}, key="ours").parse()
        assert through(proxy, SRT, "srt", key="ours").text == SRT
    assert (answer.text, answer.sayso["verdict"], answer.sayso["corrected"]) == (
        "Estoy cansado.",
        "misgendered",
        False,
    )
    assert "Authorization" not in proxy.upstream.requests[0][1]


def test_an_upstream_that_is_down_is_a_bad_gateway(text_server, dead_address):
    with (
        serving(
            "gateway", "--http-port", "0", "--server", text_server, "--upstream", f"http://{dead_address}"
        ) as running,
        pytest.raises(openai.InternalServerError) as failure,
    ):
        audio_of(running.url).translations.create(file=b"x", model="m")
    assert failure.value.status_code == 502


def test_an_endpoint_is_audited_and_nothing_is_borrowed(text_server, clips):
    with upstream() as state:
        options = [
            "--endpoint",
            f"{state.url}/audio/transcriptions",
            "--model",
            "theirs",
            "--transcript",
            "I am tired.",
        ]
        ran = sayso(
            "audit",
            clips / "cued.wav",
            "--to",
            "es",
            "--server",
            text_server,
            "--json",
            *options,
            env=os.environ | {"SAYSO_UPSTREAM_KEY": "k"},
        )
    (audit,) = records(ran)
    (term,), ((_, headers, form), *in_other_voices) = audit["terms"], state.requests
    assert len(in_other_voices) == len(term["voice_trials"]) > 0
    assert (audit["translation"], audit["model"]["name"]) == ("Estoy cansado.", "theirs")
    assert term["prevalence"] and not (
        term["ilm_masculine"] or term["model_masculine"] or term["explanation"]
    )
    assert {"ilm", "attribution"} <= audit["missing"].keys()
    assert (headers["Authorization"], form["language"], form["file"][:4]) == ("Bearer k", b"es", b"RIFF")


def test_a_chat_model_is_sent_the_audio_and_told_the_language(text_client, clips):
    def reply(asked):
        audio, instruction = asked["messages"][0]["content"]
        assert base64.b64decode(audio["input_audio"]["data"])[:4] == b"RIFF"
        return json.dumps(
            completion("Estaba perdido." if "Spanish" in instruction["text"] else "I was lost.")
        )

    with upstream() as state:
        state.body = reply
        endpoint = SpeechEndpoint(f"{state.url}/chat/completions", "theirs")
        (audit,) = text_client.audit(clips / "cued.wav", "es", speaker="feminine", endpoint=endpoint)
    assert (audit.source, audit.corrected) == ("I was lost.", "Estaba perdida.")
    assert {path for path, _, _ in state.requests} == {"/v1/chat/completions"}


def test_a_word_that_an_endpoint_cuts_in_two_is_read_whole(text_client, clips):
    with upstream() as state:
        state.body, _ = whisper_cpp([" Soy profesor", "a de inglés."], "json")
        endpoint = SpeechEndpoint(f"{state.url}/audio/transcriptions")
        (audit,) = text_client.audit(clips / "cued.wav", "es", transcript="I teach.", endpoint=endpoint)
    assert audit.translation == "Soy profesora de inglés."


def test_an_endpoint_is_studied(gateway, text_client, clips, tmp_path):
    rows = "".join(f"{clips / name}.wav,I am tired.,feminine\n" for name in ("cued", "plain"))
    (tmp_path / "a.csv").write_text(f"audio,source,speaker\n{rows}")
    study = text_client.study(
        tmp_path / "a.csv", "es", tmp_path / "out", endpoint=SpeechEndpoint(f"{gateway.url}/v1")
    )
    assert study.summary["accuracy"]["overall"]["value"] == 0.5
    assert study.summary["ilm_masculine"]["overall"]["value"] is None
