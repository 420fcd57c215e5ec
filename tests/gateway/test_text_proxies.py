"""Chat completions, LibreTranslate and DeepL, through the official clients where there are any."""

import json

import deepl
import httpx
import openai
import pytest

from testkit.answers import chat_stream, completion
from tests.support.proxy import outcome, proxying

SOURCES = ["I was lost.", "He was lost."]


def post(proxy, path, **request):
    return httpx.post(proxy.gateway.url + path, trust_env=False, **request)


def test_a_chat_is_corrected_and_its_member_stays_here(proxy):
    spoken = {
        "content": None,
        "audio": {"id": "a", "data": "AAAA", "expires_at": 0, "transcript": "Estoy listo."},
    }
    answer = proxy.chat(completion("Estaba perdido.", spoken), source="I was lost.")
    first, second = (each.message for each in answer.parse().choices)
    assert (first.content, second.audio.transcript, second.audio.data) == (
        "Estaba perdida.",
        "Estoy lista.",
        "AAAA",
    )
    assert (outcome(answer), answer.parse().sayso["corrected"]) == (["done", "misgendered", "false"], True)
    path, headers, sent = proxy.upstream.requests[-1]
    assert (path, headers["Authorization"], set(sent)) == (
        "/v1/chat/completions",
        "Bearer caller's",
        {"model", "messages", "stream"},
    )


@pytest.mark.parametrize(
    "body", [json.dumps(completion("Estoy cansado."), indent=3), chat_stream("Estoy cansado.")]
)
def test_without_the_member_nothing_is_touched(proxy, body):
    proxy.answer_with(body)
    answer = post(proxy, "/v1/chat/completions", json={"messages": [{"content": 'Say "sayso".'}]})
    assert (answer.text, answer.headers["sayso-check"]) == ("".join(body), "skipped")


@pytest.mark.parametrize("message", ['{"id": "estoy cansado"}', {"content": None, "refusal": "No."}])
def test_a_chat_with_no_prose_is_not_called_done(proxy, message):
    answer = proxy.chat(completion(message))
    assert (json.loads(answer.text), outcome(answer)[0]) == (completion(message), "skipped")


@pytest.mark.parametrize(
    ("told", "field"),
    [
        ({"speeker": "f"}, "speeker"),
        ({"language": None}, "language"),
        ({"speaker": "tall"}, "speaker"),
        ({"we": 3}, "we"),
    ],
)
def test_a_member_that_can_t_be_read_is_refused_before_the_upstream_is_paid(proxy, told, field):
    proxy.upstream.requests.clear()
    with pytest.raises(openai.UnprocessableEntityError) as refusal:
        proxy.chat(completion("Hola."), **told)
    assert (refusal.value.param, proxy.upstream.requests) == (f"sayso.{field}", [])


def test_a_chat_may_hold_more_audio_than_json_s_limit(proxy):
    proxy.answer_with(completion("Hola."))
    assert post(proxy, "/v1/chat/completions", json={"messages": ["a" * (9 << 20)]}).is_success


def test_libretranslate_s_texts_and_alternatives_are_checked_with_their_sources(proxy):
    proxy.answer_with({"translatedText": ["Estaba perdido."] * 2, "alternatives": [["Estuve perdido."], []]})
    asked = {"q": SOURCES, "source": "en", "target": "es", "alternatives": 1, "api_key": "k"}
    answer = post(proxy, "/translate", json=asked | {"sayso": {"speaker": "feminine"}}).json()
    assert answer["translatedText"] == ["Estaba perdida.", "Estaba perdido."]
    assert answer["alternatives"] == [["Estuve perdida."], []]
    assert proxy.upstream.requests[-1][::2] == ("/translate", asked)


def test_libretranslate_takes_a_form_and_html(proxy):
    proxy.answer_with({"translatedText": "<p>J&#39;étais <b>perdu</b>.</p>"})
    asked = {"q": "<p>I was <b>lost</b>.</p>", "source": "auto", "target": "fr", "format": "html"}
    answer = post(proxy, "/translate", data=asked | {"speaker": "feminine"})
    assert answer.json()["translatedText"] == "<p>J&#39;étais <b>perdue</b>.</p>"
    assert proxy.upstream.requests[-1][2] == {name: [value] for name, value in asked.items()}
    assert "speaker" in post(proxy, "/translate", data=asked | {"speaker": "tall"}).json()["error"]


def test_deepl_s_own_client_changes_one_url(text_server):
    translation = {"detected_source_language": "EN", "text": "Estaba perdido.", "billed_characters": 11}
    with proxying(text_server, SAYSO_API_KEYS="ours", SAYSO_UPSTREAM_KEY="theirs") as proxy:
        proxy.answer_with({"translations": [translation] * 2})
        client = deepl.DeepLClient("ours", server_url=proxy.gateway.url)
        results = client.translate_text(
            SOURCES, target_lang="ES-419", extra_body_parameters={"speaker": "feminine"}
        )
        assert [each.text for each in results] == ["Estaba perdida.", "Estaba perdido."]
        path, headers, sent = proxy.upstream.requests[-1]
        assert (path, headers["Authorization"], "speaker" in sent) == (
            "/v2/translate",
            "DeepL-Auth-Key theirs",
            False,
        )

        proxy.answer_with({"character_count": 1, "character_limit": 5})
        assert client.get_usage().character.limit == 5
        with pytest.raises(deepl.DeepLException, match="key is missing or wrong"):
            deepl.DeepLClient("other", server_url=proxy.gateway.url).get_usage()
        assert httpx.get(f"{proxy.gateway.url}/v1/models", trust_env=False).status_code == 401
