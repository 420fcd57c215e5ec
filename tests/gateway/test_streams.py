"""Answers that are corrected as they flow, read through OpenAI's own client."""

import json
import random
import threading
from itertools import pairwise

import httpx
import openai
import pytest

from testkit import answers
from testkit.answers import DONE, chat_stream, chunk, diarized_stream, event, transcript_stream, vllm_stream
from testkit.processes import eventually
from testkit.upstream import BREAK_OFF, until_closed
from tests.support.proxy import proxying

TALK = (
    "Hola, soy un buen médico. El Dr. Ruiz dice que estoy... enfermo.\n\n"
    "¿Estoy listo? Mido 1.80 y estoy solo un poco cansado"
)
CORRECTED = (
    "Hola, soy una buena médica. El Dr. Ruiz dice que estoy... enferma.\n\n"
    "¿Estoy lista? Mido 1.80 y estoy solo un poco cansada"
)
TURNS = ("A", "Estoy cansado."), ("B", "Yo estoy listo."), ("A", "Soy un"), ("A", "buen médico.")


def content(chunks, index=0):
    return "".join(each.delta.content or "" for one in chunks for each in one.choices if each.index == index)


def deltas(events):
    return "".join(each.delta for each in events if each.type == "transcript.text.delta")


def test_the_deltas_of_a_transcript_add_up_to_its_text(proxy):
    answer = proxy.transcribe(transcript_stream(TALK))
    *events, done = answer.parse()
    assert (answer.headers["sayso-check"], deltas(events), done.text) == ("streaming", CORRECTED, CORRECTED)
    assert [done.sayso[name] for name in ("check", "verdict", "needs_review", "corrected")] == [
        "done",
        "misgendered",
        False,
        True,
    ]


def test_a_final_text_that_is_not_the_sum_of_its_deltas_is_checked_for_itself(proxy):
    stream = [
        *transcript_stream("Estoy listo.")[:-2],
        event({"type": "transcript.text.done", "text": "Estoy cansado."}),
    ]
    *events, done = proxy.transcribe(stream).parse()
    assert (deltas(events), done.text) == ("Estoy lista.", "Estoy cansada.")


def test_a_sentence_runs_on_past_the_finish_of_one_of_vllm_s_clips(proxy):
    *chunks, usage = proxy.transcribe(vllm_stream("Hola. Soy un", " buen médico. Estoy listo")).parse()
    assert (
        "".join(each.choices[0]["delta"]["content"] for each in chunks)
        == "Hola. Soy una buena médica. Estoy lista"
    )
    assert (chunks[-1].choices[0]["finish_reason"], chunks[-1].sayso["check"], usage.choices) == (
        "stop",
        "done",
        [],
    )


def test_each_voice_of_a_stream_gets_its_own_gender(proxy):
    *events, done = proxy.transcribe(diarized_stream(*TURNS), speaker=["A=feminine", "B=masculine"]).parse()
    assert deltas(events) == done.text == "Estoy cansada. Yo estoy listo. Soy una buena médica."
    segments = [each.text for each in events if each.type == "transcript.text.segment"]
    assert segments == ["Estoy cansada.", "Yo estoy listo.", "Soy una", "buena médica."]


def test_a_bare_declaration_changes_nothing_in_a_diarized_stream(proxy):
    *events, done = proxy.transcribe(diarized_stream(*TURNS)).parse()
    assert deltas(events) == done.text == " ".join(text for _, text in TURNS)
    assert done.sayso["needs_review"]


def test_labels_in_a_stream_change_the_voice(proxy):
    stream = chat_stream("ANA: Estoy cansado.\nLUIS: Estoy listo. Soy médico.\nANA: Soy profesor.")
    said = content(proxy.chat(stream, speaker={"Ana": "feminine"}).parse())
    assert said == "ANA: Estoy cansada.\nLUIS: Estoy listo. Soy médico.\nANA: Soy profesora."


def test_however_the_bytes_are_cut_a_chat_is_corrected_the_same(proxy):
    rng = random.Random(0)
    for ending in ("\n", "\r\n", "\r") * 3:
        whole = "".join([": ping\n\n", *chat_stream(TALK + "\u2028")]).replace("\n", ending).encode()
        cuts = [0, *sorted(rng.sample(range(1, len(whole)), 200)), len(whole)]
        chunks = list(proxy.chat([whole[a:b] for a, b in pairwise(cuts)]).parse())
        assert content(chunks) == CORRECTED + "\u2028"
        assert (chunks[-1].choices[0].finish_reason, chunks[-1].sayso["check"]) == ("stop", "done")


def test_a_sentence_leaves_before_the_next_begins(proxy):
    has_arrived = threading.Event()
    first, rest = chat_stream("Estoy cansado.")[:-2], chat_stream(" Soy médico.")[1:]
    said = ""
    for each in proxy.chat([*first, lambda _: has_arrived.wait(30), *rest]).parse():
        said += content([each])
        if said == "Estoy cansada.":
            assert proxy.upstream.open_streams or has_arrived.is_set()
            has_arrived.set()
    assert (has_arrived.is_set(), said) == (True, "Estoy cansada. Soy médica.")


def test_text_with_no_punctuation_flows_too(proxy):
    text = "y ayer fuimos al mercado pero ahora estoy muy cansado " * 40
    parts = [content([each]) for each in proxy.chat(chat_stream(text)).parse()]
    assert "".join(parts) == text.replace("cansado", "cansada")
    assert max(map(len, parts)) <= 400


def test_each_sentence_of_a_stream_has_its_own_english(proxy):
    said = "Fui a ver a mi hermano. Estaba cansado. Después volví a casa por el bosque. Estaba perdido. "
    source = "I went to see my brother. He was tired. Then I went back home through the forest. I was lost. "
    assert (
        content(proxy.chat(chat_stream(said * 5), source=source * 5).parse())
        == said.replace("perdido", "perdida") * 5
    )


def test_a_long_quotation_in_a_stream_is_left_for_review(proxy):
    quoted = f'Leí su carta. "Hola. {"Hace sol. " * 8}Estoy cansado."'
    chunks = list(proxy.chat(chat_stream(f"{quoted} Estoy listo.")).parse())
    assert (content(chunks), chunks[-1].sayso["needs_review"]) == (f"{quoted} Estoy lista.", True)


def test_words_that_were_sent_before_their_noun_came_are_not_half_corrected(proxy):
    deltas = ["Soy un.", "..", " buen médico."]
    chunks = list(proxy.chat([*(chunk({"content": each}) for each in deltas), chunk({}, "stop")]).parse())
    assert (content(chunks), chunks[-1].sayso["needs_review"]) == ("".join(deltas), True)


def test_several_choices_are_corrected_apart(proxy):
    texts = zip(answers.pieces("Estoy cansado"), answers.pieces("Soy un médico"), strict=True)
    stream = [chunk({"content": text}, index=at) for both in texts for at, text in enumerate(both)]
    chunks = list(proxy.chat([*stream, chunk({}, "stop", 1), chunk({}, "stop"), DONE]).parse())
    assert [content(chunks, at) for at in (0, 1)] == ["Estoy cansada", "Soy una médica"]


def test_a_stream_with_no_text_or_in_part_another_language_is_not_called_done(proxy):
    *_, last = proxy.chat([chunk({"refusal": "No."}), chunk({}, "stop"), DONE]).parse()
    assert last.sayso["check"] == "skipped"
    chunks = list(
        proxy.chat(chat_stream("Here is the translation that you asked for.\n\nEstoy cansado.")).parse()
    )
    assert (content(chunks)[-14:], chunks[-1].sayso["check"]) == ("Estoy cansada.", "partial")


def test_a_stream_whose_check_fails_loses_nothing(dead_address):
    with proxying(dead_address, "--check-seconds", 0.05) as proxy:
        chunks = list(proxy.chat(chat_stream(TALK)).parse())
    assert (content(chunks), chunks[-1].sayso["needs_review"]) == (TALK, True)
    assert chunks[-1].sayso["check"] in ("failed", "late")


@pytest.mark.parametrize("kind", [chat_stream, transcript_stream])
def test_a_stream_that_the_upstream_cuts_keeps_its_text_and_then_fails(proxy, kind):
    stream, received = [*kind("Estoy cansado. Soy un")[:-2], BREAK_OFF], []
    with pytest.raises(openai.APIError, match="the upstream failed"):
        received.extend(
            proxy.chat(stream).parse() if kind is chat_stream else proxy.transcribe(stream).parse()
        )
    assert (content if kind is chat_stream else deltas)(received) == "Estoy cansada. Soy un"
    assert received[-1].sayso["check"] == "partial"


def test_an_unchecked_stream_that_the_upstream_cuts_is_cut_too(proxy):
    proxy.answer_with([chunk({"content": "Hola"}), BREAK_OFF])
    with pytest.raises(httpx.RemoteProtocolError):
        httpx.post(f"{proxy.gateway.url}/v1/chat/completions", json={"stream": True}, trust_env=False)
    assert not [line for line in proxy.gateway.log if "bug" in line]


@pytest.mark.parametrize("member", [{"sayso": {"language": "es"}}, {}])
def test_a_stream_that_its_caller_cuts_is_cut_upstream(proxy, member):
    proxy.answer_with([chunk({"content": "Estoy cansado."}), until_closed])
    with httpx.stream(
        "POST", f"{proxy.gateway.url}/v1/chat/completions", json=member, trust_env=False
    ) as answer:
        assert json.loads(next(answer.iter_lines())[5:])["choices"]
    eventually(lambda: not proxy.upstream.open_streams)
