"""Live captions, and the proxy of OpenAI's realtime translation."""

import functools
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from testkit import ROOT
from testkit.answers import pieces
from testkit.processes import eventually
from testkit.upstream import BREAK_OFF, realtime_upstream
from tests.support.browser import chromium
from tests.support.proxy import proxying

OUTPUT, INPUT = "session.output_transcript.delta", "session.input_transcript.delta"
AUDIO = {"type": "session.output_audio.delta", "delta": "AAAA"}


@pytest.fixture(scope="module")
def site():
    """The examples, served from another origin than the gateway's."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=ROOT / "examples/http")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def realtime(text_server, site):
    options = "--allow-origin", f"{site}/", "--max-streams", 3, "--metrics-port", 0
    with proxying(
        text_server, *options, before=realtime_upstream, SAYSO_API_KEYS="ours", SAYSO_UPSTREAM_KEY="theirs"
    ) as proxy:
        yield proxy


def captions(gateway, query="language=es&speaker=feminine", **options):
    return connect(f"ws{gateway.url[4:]}/v1/captions?{query}", proxy=None, **options)


def exchange(socket, message):
    socket.send(message if isinstance(message, str) else json.dumps(message))
    return json.loads(socket.recv(60))


def test_each_partial_gets_a_caption_and_a_bad_one_an_error(text_gateway):
    with captions(text_gateway) as socket:
        assert exchange(socket, {"translation": "Estoy cansado."}) == {
            "final": "",
            "pending": "Estoy cansada.",
            "needs_review": False,
        }
        assert (
            exchange(socket, {"text": "Hola"})["error"]["status"]
            == exchange(socket, "{")["error"]["status"]
            == 422
        )
        assert exchange(socket, {"translation": "Estoy cansado. Estaba"})["final"] == "Estoy cansada."
        last = exchange(socket, {"translation": "Estoy cansado. Estaba perdido.", "ends": True})
        assert last == {"final": "Estoy cansada. Estaba perdido.", "pending": "", "needs_review": True}


@pytest.mark.parametrize(
    ("query", "field"), [("", "language"), ("language=xx", "language"), ("language=es&speeker=f", "speeker")]
)
def test_options_that_can_t_be_read_close_the_socket_with_a_reason(text_gateway, query, field):
    with captions(text_gateway, query) as socket:
        assert json.loads(socket.recv(60))["error"]["field"] == field
        with pytest.raises(ConnectionClosedError):
            socket.recv(60)


def test_a_socket_needs_a_key_an_allowed_origin_and_room(realtime, site):
    def status(**options):
        try:
            with captions(realtime.gateway, **options):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code

    key = {"additional_headers": {"Authorization": "Bearer ours"}}
    assert (
        status(),
        status(subprotocols=["sayso-key.other"]),
        status(**key, origin="http://other.test"),
    ) == (401, 401, 403)
    assert status(subprotocols=["sayso", "sayso-key.ours"], origin=site) == 101
    eventually(lambda: not realtime.gateway.metric("sayso_calls_in_hand"))
    with (
        captions(realtime.gateway, **key),
        captions(realtime.gateway, **key),
        captions(realtime.gateway, **key),
    ):
        assert status(**key) == 429
    eventually(lambda: status(**key) == 101)


def test_only_an_allowed_site_may_read_answers(realtime, text_gateway, site):
    def allowed(gateway, origin):
        headers = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization",
        }
        answer = httpx.options(f"{gateway.url}/v1/check", headers=headers, trust_env=False)
        return answer.headers.get("access-control-allow-origin")

    assert [
        allowed(realtime.gateway, site),
        allowed(realtime.gateway, "http://other.test"),
        allowed(text_gateway, site),
    ] == [site, None, None]
    refused = httpx.post(f"{realtime.gateway.url}/v1/check", headers={"Origin": site}, trust_env=False)
    assert (refused.status_code, "Sayso-Verdict" in refused.headers["access-control-expose-headers"]) == (
        401,
        True,
    )


def test_the_browser_example(realtime, site):
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{site}/captions.html")
        page.get_by_label("Gateway").fill(realtime.gateway.url)
        page.get_by_label("Key").fill("ours")
        page.get_by_label("Translation").press_sequentially("Estoy cansado. Soy <b>un médico", delay=5)
        eventually(lambda: page.locator("#pending").text_content() == " Soy <b>una médica")
        assert page.locator("#final").text_content() == "Estoy cansada."


def session(realtime, events, language="es"):
    """Every event that follows the first audio."""
    realtime.upstream.events = events
    connecting = realtime.client("ours").realtime.translations.connect(
        model="m", extra_query={"speaker": "feminine"}
    )
    with connecting as connection:
        assert connection.recv().sayso == {"check": "skipped", "audio": "unchanged"}
        connection.send({"type": "session.update", "session": {"audio": {"output": {"language": language}}}})
        connection.recv()
        connection.send({"type": "session.input_audio_buffer.append", "audio": "BBBB"})
        if BREAK_OFF not in events:
            connection.send({"type": "session.close"})
        yield from connection


def said(text, kind=OUTPUT):
    return [{"type": kind, "delta": each} for each in pieces(text)]


def test_realtime_text_is_corrected_with_the_heard_english_and_audio_passes(realtime):
    events = [
        *said("I was lost. I am", INPUT),
        *said("Estaba perdido. Soy"),
        AUDIO,
        *said(" a doctor", INPUT),
        *said(" un médico"),
    ]
    *received, closed = session(realtime, events)
    texts = [each for each in received if each.type == OUTPUT]
    assert [each.delta for each in texts] == ["Estaba perdida.", " Soy una médica"]
    assert {(each.sayso["check"], each.sayso["audio"]) for each in texts} == {("done", "unchanged")}
    assert ([each.delta for each in received if each.type == AUDIO["type"]], closed.type) == (
        ["AAAA"],
        "session.closed",
    )
    request = realtime.upstream.requests[-1]
    assert (request.path, request.headers["Authorization"]) == (
        "/v1/realtime/translations?model=m",
        "Bearer theirs",
    )
    assert realtime.upstream.received[-2]["audio"] == "BBBB"


def test_realtime_text_in_a_language_with_no_grammar_is_not_held(realtime):
    *texts, _ = session(realtime, said("Olen väsynyt"), "fi")
    assert [(each.delta, each.sayso["check"]) for each in texts] == [
        (each, "skipped") for each in pieces("Olen väsynyt")
    ]


def test_a_realtime_socket_that_is_cut_at_either_end_is_cut_at_the_other(realtime):
    received = []
    with pytest.raises(ConnectionClosedError, match="broke off"):
        received.extend(session(realtime, [*said("Estoy cansado"), BREAK_OFF]))
    assert [each.delta for each in received] == ["Estoy cansada"]
    with realtime.client("ours").realtime.translations.connect(model="m") as connection:
        connection.recv()
        assert realtime.upstream.open_sockets
    eventually(lambda: not realtime.upstream.open_sockets)
    assert not [line for line in realtime.gateway.log if "exception" in line.lower()]


def test_a_realtime_upstream_s_refusal_or_absence_is_passed_on(text_server, dead_address):
    def status(proxy):
        with (
            pytest.raises(InvalidStatus) as refusal,
            proxy.client("wrong").realtime.translations.connect(model="m"),
        ):
            pass
        return refusal.value.response.status_code

    with proxying(text_server, before=realtime_upstream) as proxy:
        assert status(proxy) == 401
    with proxying(text_server, "--upstream", f"http://{dead_address}") as proxy:
        assert status(proxy) == 502


def test_voices_and_declarations_may_come_in_the_middle_of_a_call(text_gateway):
    def caption(**sent):
        answer = exchange(socket, {"translation": "Estoy listo.", "ends": True} | sent)
        return answer["final"] + answer["pending"], answer["needs_review"]

    with captions(text_gateway) as socket:
        assert caption(translation="Estoy cansado. Hoy", ends=False) == ("Estoy cansada. Hoy", False)
        assert caption(voice="Tom") == ("Estoy listo.", True)
        mixed = caption(voice="Eva", addressee="f", translation="Estoy listo. ¿Estás listo?")
        assert mixed == ("Estoy listo. ¿Estás lista?", True)
        said = ["Estoy listo." + " Hace sol." * count for count in range(9)]
        assert all(caption(voice="Tom", translation=each, ends=each == said[-1])[1] for each in said)
        assert caption(voice="Tom", translation="Hace sol.") == ("Hace sol.", False)
        assert caption(voice="Kai", speaker="neutral") == caption(voice="KAI") == ("Estoy liste.", False)
        assert caption(voice="Kai", speaker=None) == ("Estoy listo.", False)
        assert caption(translation="Estoy cansado. Hoy no.") == ("Estoy cansada. Hoy no.", False)
        assert caption(speaker="neutral") == caption() == ("Estoy liste.", False)
