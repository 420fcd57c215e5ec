"""The proxy before a language model: its prompts, the layouts of its answers, and its other routes."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import deepl
import httpx
import pytest

from sayso.answers.prompts import NO_SOURCE, english_of
from testkit.answers import DONE, chunk, completion, pieces
from testkit.datasets.talks import read_rows
from tests.support.proxy import proxying

TOLD = {"language": "es", "speaker": "feminine"}
TRANSLATE = {"role": "system", "content": "You are an interpreter. Translate into Spanish."}


def post(proxy, path, body, **request):
    return httpx.post(proxy.gateway.url + path, json=body, trust_env=False, timeout=120, **request)


def user(text):
    return {"role": "user", "content": text}


def stream_of(deltas):
    return [*(chunk({"content": each}) for each in deltas), chunk({}, "stop"), DONE]


def streamed(proxy, deltas, **told):
    chunks = list(proxy.chat(stream_of(deltas), **told).parse())
    return "".join(each.choices[0].delta.content or "" for each in chunks), chunks[-1].sayso


def whole(proxy, text, **told):
    return proxy.chat(completion(text), **told).parse().choices[0].message.content


@pytest.mark.parametrize(
    ("messages", "english"),
    [
        (
            [TRANSLATE, user("Hi."), {"role": "assistant", "content": "Hola."}, user("I was lost.")],
            "I was lost.",
        ),
        ([user("I was lost.")], "I was lost."),
        ([user([{"type": "text", "text": "Translate into Spanish: I was lost."}])], "I was lost."),
        (
            [user("Context:\nHe was tired.\n\nTranslate these lines:\n1. I was lost.\n2. Help.")],
            "1. I was lost.\n2. Help.",
        ),
        ([user("Translate it. Be brief.\n<text>I was lost.</text>")], "I was lost."),
        ([user("Translate this.\nEnglish: I was lost.\nSpanish:")], "I was lost."),
        (
            [TRANSLATE, user('[{"id": "a1", "text": "I was lost."}, {"text": "Help me."}]')],
            "I was lost.\n\nHelp me.",
        ),
        ([TRANSLATE, user("1\n00:00:01,000 --> 00:00:02,000\nI was lost.\n")], "I was lost."),
        ([user("#1\nOriginal>\nI was lost.\nTranslation>\n")], "I was lost."),
        ([user("Translate: He was lost.\n\nContext (do not translate): I was lost.")], None),
        ([user("He left. The interpreter said: I was lost.")], "He left. The interpreter said: I was lost."),
        ([user("Translate I was lost into Spanish")], None),
        ([{"role": "system", "content": "You are a tour guide."}, user("I was lost.")], None),
    ],
)
def test_the_english_is_read_from_the_messages(messages, english):
    assert english_of({"messages": messages}) == english


@pytest.mark.parametrize(
    ("turn", "said", "warnings"),
    [
        ("I was lost.", "Estaba perdida.", []),
        ("He was lost.", "Estaba perdido.", []),
        ("Please translate what I said.", "Estaba perdido.", [NO_SOURCE]),
    ],
)
def test_a_turn_needs_no_source_of_its_own(proxy, turn, said, warnings):
    proxy.answer_with(completion("Estaba perdido."))
    answer = post(proxy, "/v1/chat/completions", {"messages": [TRANSLATE, user(turn)], "sayso": TOLD}).json()
    assert (answer["choices"][0]["message"]["content"], answer["sayso"]["warnings"]) == (said, warnings)


@pytest.mark.parametrize(
    "template",
    [
        "<think>\nEstoy seguro de que quiere una traducción.\n</think>\n\nEstoy cansad@.",
        "#1\nOriginal>\nI was lost.\nTranslation>\nEstaba perdid@.\n\n#2\nOriginal>\nHe was lost.\n"
        "Translation>\nEstaba perdido.\n\n<summary>Someone is lost.</summary>",
        "1\n00:00:01,000 --> 00:00:02,000\nDesde ayer estoy\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\nmuy cansad@.\n",
        'Estoy list@. Escribe `estoy cansado`.\n```python\nprint("Estoy cansado.")\n```\nSoy médic@.',
        'Estoy list@. <span translate="no">Estoy cansado.</span>',
        '```json\n{"id": "estoy cansado", "Estoy listo.": 1,  '
        '"lines": ["Soy m\\u00e9dic@.", "Estoy list@."]}\n```',
        '[{"source": "He was lost.", "text": "Estaba perdido."}, '
        '{"source": "I was lost.", "text": "Estaba perdid@."}]',
        'Aquí está:\n{"id": "Estoy cansado", "Estoy cansado.": "Estoy list@.", "game_end": "Soy médic@."}',
        "Estoy list@. Usa `<code>`. <img translate='no'> <code>Estoy cansado.</code>",
        "<translation>Estoy cansad@.</translation>\n<reasoning>Hace sol.</reasoning>",
        "```spanish\nEstoy cansad@.\n```",
        "ANA: Estoy cansado.\nLUIS: Estoy listo.",
        '[{"speaker": "Ana", "text": "Estoy cansado."}, {"speaker": "Luis", "text": "Estoy listo."}]',
    ],
)
def test_only_the_prose_changes_whole_or_streamed(proxy, template):
    written, corrected = template.replace("@", "o"), template.replace("@", "a")
    assert whole(proxy, written) == corrected
    assert streamed(proxy, pieces(written))[0] == streamed(proxy, list(written))[0] == corrected


@pytest.mark.parametrize("rest", ["\n", " Gracias"])
def test_a_stream_keeps_every_character_after_a_word_that_grew(proxy, rest):
    text, member = streamed(proxy, ["Soy", " profesor", ".", rest])
    assert (text, member["warnings"]) == (f"Soy profesora.{rest}", [])


@pytest.mark.parametrize(
    "text", ["Aquí está:\n```\nEstoy cansado.\n```", '{"text": "Estoy cansado \\ud83d"}']
)
def test_text_that_is_not_checked_arrives_and_is_not_called_done(proxy, text):
    sent, member = streamed(proxy, pieces(text))
    assert (sent, member["needs_review"]) == (text, True) and member["check"] != "done"


def test_a_stream_waits_where_only_the_end_shows_which_english_is_which(proxy):
    source = "I was very slow. He was exhausted."
    assert streamed(proxy, pieces("Estaba agotado."), source=source)[0] == whole(
        proxy, "Estaba agotado.", source=source
    )


def test_a_stream_changes_nothing_that_the_whole_leaves_and_misses_nothing_in_silence(proxy, data):
    chance, rows = random.Random(0), read_rows(data, "es")
    marked, changed = [at for at, row in enumerate(rows) if row.label == "clear" and at > 1], 0
    for at in chance.sample(marked, 20):
        passage = rows[at - chance.randrange(3) : at + chance.randint(1, 3)]
        text, source = (" ".join(getattr(row, side) for row in passage) for side in ("translation", "source"))
        told = {"source": source if chance.random() < 0.7 else None, "speaker": "neutral"}
        cuts = [0, *sorted(chance.sample(range(1, len(text)), len(text) // 6)), len(text)]
        sent, member = streamed(proxy, [text[start:end] for start, end in pairwise(cuts)], **told)
        wanted = whole(proxy, text, **told)
        assert set(sent.split()) <= {*text.split(), *wanted.split()}
        assert sent == wanted or member["needs_review"]
        changed += sent != text
    assert changed > 10


def test_the_member_s_listeners_settle_who_is_spoken_to(proxy):
    text, listeners = "Ana, estás listo. Tom, estás listo.", {"Ana": "feminine", "Tom": "masculine"}
    corrected = "Ana, estás lista. Tom, estás listo."
    assert whole(proxy, text, listeners=listeners) == corrected
    assert streamed(proxy, pieces(text), listeners=listeners)[0] == corrected


def test_a_tool_call_keeps_its_enumerations(proxy):
    arguments = json.dumps({"mood": "estoy cansado", "say": "Estoy listo."})
    tools = [{"function": {"parameters": {"properties": {"mood": {"enum": ["estoy cansado"]}}}}}]
    proxy.answer_with(completion({"content": None, "tool_calls": [{"function": {"arguments": arguments}}]}))
    [choice] = post(proxy, "/v1/chat/completions", {"tools": tools, "sayso": TOLD}).json()["choices"]
    assert choice["message"]["tool_calls"][0]["function"]["arguments"] == arguments.replace("listo", "lista")


def test_a_streamed_tool_call_adds_up_in_openai_s_client(proxy):
    deltas = [{"role": "assistant"}]
    for index in (0, 1):
        opening = {
            "index": index,
            "id": "c",
            "type": "function",
            "function": {"name": "say", "arguments": ""},
        }
        rest = [
            {"index": index, "function": {"arguments": each}} for each in pieces('{"text": "Estoy listo."}')
        ]
        deltas += [{"tool_calls": [each]} for each in (opening, *rest)]
    proxy.answer_with([*map(chunk, deltas), chunk({}, "tool_calls"), DONE])
    with proxy.client().chat.completions.stream(model="m", messages=[], extra_body={"sayso": TOLD}) as stream:
        ended = [each.arguments for each in stream if each.type == "tool_calls.function.arguments.done"]
    assert ended == ['{"text": "Estoy lista."}'] * 2


CITED = "Soy un buen profesor. Fuente."


def test_a_chat_s_citations_point_at_the_same_words(proxy):
    cited = [{"type": "url_citation", "url_citation": {"start_index": 22, "end_index": 28}}]
    message = proxy.chat(completion({"content": CITED, "annotations": cited})).parse().choices[0].message
    citation = message.annotations[0].url_citation
    assert (
        message.content[citation.start_index : citation.end_index] == "Fuente" and citation.start_index > 22
    )
    *_, last = proxy.chat([chunk({"content": CITED, "annotations": cited}), chunk({}, "stop"), DONE]).parse()
    assert last.choices[0].delta.annotations[0]["url_citation"]["start_index"] == citation.start_index


def test_a_response_is_corrected_whole_or_streamed(proxy):
    """The events are those of the `openai` package's `ResponseStreamEvent`."""
    citation = {"type": "url_citation", "start_index": 22, "end_index": 28, "title": "t", "url": "u"}
    part = {"type": "output_text", "text": CITED, "annotations": [citation]}
    item = {"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": [part]}
    thought = {"type": "reasoning", "id": "r", "summary": [{"type": "summary_text", "text": "Estoy listo."}]}
    place = {"item_id": "m", "output_index": 0, "content_index": 0, "logprobs": []}
    events = [
        ("created", {"response": {"id": "1", "output": []}}),
        ("output_item.added", {"output_index": 0, "item": item | {"content": []}}),
        ("content_part.added", place | {"part": part | {"text": "", "annotations": []}}),
        *(("output_text.delta", place | {"delta": each}) for each in pieces(CITED)),
        ("output_text.annotation.added", place | {"annotation_index": 0, "annotation": citation}),
        ("output_text.done", place | {"text": CITED}),
        ("content_part.done", place | {"part": part}),
        ("output_item.done", {"output_index": 0, "item": item}),
        ("completed", {"response": {"id": "1", "output": [item, thought]}}),
    ]
    asked = {"model": "m", "input": "I am a good teacher. Source.", "extra_body": {"sayso": TOLD}}
    proxy.answer_with({"id": "1", "output": [item, thought]})
    at_once = proxy.client().responses.create(**asked)
    proxy.answer_with(
        [
            f"event: response.{name}\ndata: {json.dumps({'type': f'response.{name}', **own})}\n\n"
            for name, own in events
        ]
    )
    with proxy.client().responses.stream(**asked) as stream:
        seen, final = list(stream), stream.get_final_response()
    said = "".join(each.delta for each in seen if each.type == "response.output_text.delta")
    assert said == final.output_text == at_once.output_text == "Soy una buena profesora. Fuente."
    assert [each.sequence_number for each in seen] == list(range(len(seen)))
    assert not any("un buen" in each.model_dump_json(warnings=False) for each in seen)
    for response in (at_once, final):
        assert said[response.output[0].content[0].annotations[0].start_index :] == "Fuente."
        assert response.output[1].summary[0].text == "Estoy listo."


@pytest.mark.parametrize(
    ("path", "asked", "part"),
    [
        (
            "/api/chat",
            {"messages": [user("I was lost.")]},
            lambda text: {"message": {"role": "assistant", "content": text}},
        ),
        ("/api/generate", {"prompt": "Translate: I was lost."}, lambda text: {"response": text}),
    ],
)
def test_ollama_s_routes_are_corrected_whole_or_streamed(proxy, path, asked, part):
    proxy.answer_with(part("Estaba perdido.") | {"done": True})
    assert part("Estaba perdida.").items() <= post(proxy, path, asked | {"sayso": TOLD}).json().items()
    assert proxy.upstream.requests[-1][::2] == (path, asked)
    parts = [*(part(each) | {"done": False} for each in pieces("Estaba perdido.")), part("") | {"done": True}]
    proxy.answer_with([json.dumps(each) + "\n" for each in parts], "application/x-ndjson")
    lines = list(map(json.loads, post(proxy, path, asked | {"sayso": TOLD}).text.splitlines()))
    said = "".join(each["message"]["content"] if "message" in each else each["response"] for each in lines)
    assert (said, lines[-1]["done"], lines[-1]["sayso"]["check"]) == ("Estaba perdida.", True, "done")


def test_deepl_s_ignored_tags_stay(proxy):
    proxy.answer_with({"translations": [{"text": "Estoy listo. <x>Estoy cansado.</x>"}]})
    asked = {"text": ["I am ready. <x>Estoy cansado.</x>"], "target_lang": "ES", "ignore_tags": ["x"]}
    [translation] = post(proxy, "/v2/translate", asked | {"speaker": "feminine"}).json()["translations"]
    assert translation["text"] == "Estoy lista. <x>Estoy cansado.</x>"


def test_other_routes_pass_through_under_the_gateway_s_key_which_stays_here(text_server):
    key = {"Authorization": "Bearer gateway-key"}
    with proxying(text_server, SAYSO_API_KEYS="gateway-key", SAYSO_UPSTREAM_KEY="theirs") as proxy:
        requests, url = proxy.upstream.requests, proxy.gateway.url
        proxy.answer_with({"data": []})
        assert post(proxy, "/v1/embeddings?a=1", {"input": "x"}, headers=key).json() == {"data": []}
        assert requests[-1][::2] == ("/v1/embeddings?a=1", {"input": "x"})
        proxy.answer_with("[]")
        deepl.DeepLClient("gateway-key", server_url=url).get_target_languages()
        assert "target" in str(requests[-1][::2])

        for path in ("/v2/translate", "/v2/glossaries"):
            fields = {"auth_key": "gateway-key", "text": "Hi", "target_lang": "ES"}
            httpx.post(f"{url}{path}?auth_key=gateway-key", data=fields, headers=key, trust_env=False)
            assert requests[-1][0] == path
            post(proxy, path, fields, headers=key)
        assert not any("gateway-key" in f"{path}{headers}{fields}" for path, headers, fields in requests)

        requests.clear()
        refused = [
            httpx.get(f"{url}/api/tags", trust_env=False),
            httpx.delete(f"{url}/v1/files/1", trust_env=False),
            httpx.get(f"{url}/v1/%2e%2e/admin", headers=key, trust_env=False),
            post(proxy, "/detect", {"api_key": "gateway-key"}, headers=key),
            post(proxy, "/v1/check/", {}, headers=key),
            post(proxy, "/chat/completions", {"sayso": TOLD}, headers=key),
            post(proxy, "/api/pull", {}, headers=key | {"Origin": "https://elsewhere.example"}),
        ]
        assert ([each.status_code for each in refused], requests) == ([401, 401, 400, 400, 404, 404, 403], [])
        assert all(
            httpx.get(url + path, trust_env=False).is_success for path in ("/", "/healthz", "/static/api.js")
        )


def test_a_burst_waits_and_each_answer_is_counted_once(text_server):
    with proxying(text_server, "--metrics-port", 0) as proxy, ThreadPoolExecutor(150) as pool:
        results = list(pool.map(lambda _: streamed(proxy, pieces("Estoy cansado. Hace sol.")), range(150)))
        assert {(text, member["check"]) for text, member in results} == {("Estoy cansada. Hace sol.", "done")}
        whole(proxy, "Hace sol.")
        whole(proxy, "Estaba perdido.")
        whole(proxy, "Ich bin heute sehr müde und gehe nach Hause.")
        counted = {"corrected": 150, "clean": 1, "needs_review": 1, "not_checked": 1}
        labels = {"language": "es", "route": "/v1/chat/completions"}
        for outcome, count in counted.items():
            assert proxy.gateway.metric("sayso_answers_total", outcome=outcome, **labels) == count


@pytest.mark.parametrize(
    "template", ["मैं देख रह@ हूँ। मैंने किताब पढ़ी। मैं कल बताऊँग@।", '{"reply": "मैं कल आऊँग@।", "id": "मैं आऊँगा"}']
)
def test_hindi_is_corrected_whole_or_streamed_a_code_point_at_a_time(proxy, template):
    written, corrected = template.replace("@", "ा"), template.replace("@", "ी")
    assert whole(proxy, written, language="hi") == corrected
    assert streamed(proxy, list(written), language="hi")[0] == corrected
