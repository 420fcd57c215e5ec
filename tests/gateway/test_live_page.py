"""Recordings on the gateway's page, and its interactive documents, in a real browser."""

import base64
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from sayso.audio import read
from sayso_services.gateway.answers import ProxiedAnswer
from testkit.answers import completion
from testkit.planted import write_wav
from testkit.processes import serving
from tests.support.desk import (
    MARKUP,
    TIMEOUT_MS,
    WIDTH,
    assert_accessible,
    check,
    choose,
    declare,
    downloaded,
    opened_page,
    press,
)

WATCH_MICROPHONE = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.streams = [];
    navigator.mediaDevices.getUserMedia = async (asked) => streams[streams.push(await open(asked)) - 1];
}"""


@pytest.fixture
def page(gateway):
    with opened_page(gateway.url) as opened:
        yield opened


@pytest.fixture(scope="module")
def long_recording(clips, tmp_path_factory):
    pause = np.zeros(16_000 * 9, np.float32)
    parts = [part for name in ["cued", "plain"] * 2 for part in (read(clips / f"{name}.wav"), pause)]
    return write_wav(tmp_path_factory.mktemp("talk") / "talk.wav", np.concatenate(parts)).read_bytes()


@pytest.fixture(scope="module")
def long_server(speech2text_model):
    """The tiny Whisper hears too little at once for a recording of several segments."""
    with serving("--model", speech2text_model, "--http-port", "0") as running:
        yield running


@pytest.fixture
def long_page(long_server):
    with opened_page(long_server.url) as opened:
        yield opened


def test_a_dropped_recording_is_explained_and_its_words_can_be_heard(page, clips):
    page.evaluate(
        """([name, sound]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(sound), (c) => c.charCodeAt(0))], name));
            const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
            document.body.dispatchEvent(drop);
        }""",
        [f"{MARKUP}.wav", base64.b64encode((clips / "edge.wav").read_bytes()).decode()],
    )
    expect(page.locator("#status")).to_be_empty()
    page.get_by_label("The English words").fill("I am <b>tired</b>")
    check(page)
    expect(page.locator("#results h2")).to_contain_text(MARKUP)
    expect(page.locator("#results .source")).to_have_text("I am <b>tired</b>")
    expect(page.locator("#results .lead")).to_contain_text("decided")
    assert [
        page.locator(each).count() for each in ("#results article", ".cause", "svg.chart", "main img, main b")
    ] == [1, 3, 2, 0]
    assert not [word for word in ("ILM", "sayso:") if word in page.locator("#results").inner_text()]
    assert page.locator("svg.chart").first.bounding_box()["width"] < WIDTH
    assert_accessible(page)

    word = page.locator(".words button").last
    word.press("Enter")
    page.wait_for_function(
        "() => { const a = document.querySelector('audio'); return a.played.length && a.paused }"
    )
    start = page.evaluate("document.querySelector('audio').played.start(0)")
    assert start == pytest.approx(float(word.get_attribute("data-start")), abs=0.05)


def test_a_recording_from_the_microphone_releases_it_after_a_double_click(page):
    page.evaluate(WATCH_MICROPHONE)
    page.locator("#record").dblclick()
    expect(page.locator("#record")).to_have_text("Stop recording")
    page.wait_for_timeout(1000)
    press(page, "Stop recording")
    expect(page.locator("[data-role=recording] .chosen")).to_contain_text("recording")
    assert page.evaluate("streams.map((stream) => stream.active)") == [False]
    check(page)
    expect(page.locator("#results h2")).to_contain_text("recording")


def test_check_ends_a_second_take_and_uses_it(page, clips):
    page.evaluate(WATCH_MICROPHONE)
    choose(page, {"first.wav": (clips / "cued.wav").read_bytes()})
    press(page, "Record")
    expect(page.locator("#record")).to_have_text("Stop recording")
    page.wait_for_timeout(700)
    check(page)
    assert page.evaluate("streams.map((stream) => stream.active)") == [False]
    expect(page.locator("#results h2")).to_contain_text("recording (")


def test_an_audit_that_is_replaced_leaves_nothing_and_the_wait_shows_movement(
    long_page, long_recording, clips
):
    page = long_page
    choose(page, {"talk.wav": long_recording})
    press(page, "Check")
    expect(page.locator("article").first).to_be_attached(timeout=TIMEOUT_MS)
    assert page.evaluate("document.querySelector('progress').position") != 0
    choose(page, {"short.wav": (clips / "plain.wav").read_bytes()})
    check(page)
    expect(page.locator("#results h2")).to_have_text(re.compile("short.wav"))
    expect(page.locator("#results")).not_to_contain_text("was not translated")


def test_a_recording_of_two_voices_leaves_as_subtitles_in_the_gender_of_each(long_page, long_recording):
    page = long_page
    choose(page, {"talk.wav": long_recording})
    check(page)
    expect(page.locator("#blocks > li")).to_have_count(4)
    assert page.locator("#results article .lead").count() == 4
    declare(page, **{"Voice 1": "neutral", "Voice 2": "feminine"})
    name, data = downloaded(page)
    assert name == "talk.corrected.vtt"
    assert re.findall(r"cansad\w", data.decode()) == ["cansade", "cansada"] * 2


def test_a_stopped_audit_says_what_is_missing(long_page, long_recording):
    page = long_page
    choose(page, {"talk.wav": long_recording})
    press(page, "Check")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_function(
        "() => document.querySelector('article.draft') && (document.querySelector('#stop').click(), true)",
        timeout=TIMEOUT_MS,
    )
    expect(page.locator("#status")).to_have_text("Stopped.")
    expect(page.locator("article.draft").first).to_contain_text("Unfinished")
    expect(page.locator("#results > div > .missing")).to_contain_text("was not translated")


def test_a_server_that_dies_midway_leaves_what_had_come(long_server, long_recording):
    with (
        serving("gateway", "--http-port", "0", "--workers", "1", "--server", long_server.address) as own,
        opened_page(own.url) as page,
    ):
        choose(page, {"talk.wav": long_recording})
        press(page, "Check")
        expect(page.locator("#blocks > li").first).to_be_attached(timeout=TIMEOUT_MS)
        own.process.kill()
        expect(page.get_by_role("alert")).to_contain_text("ry again")
        expect(page.locator("#results > div > .missing")).to_contain_text("was not translated")


def test_a_service_that_dies_midway_is_told(speech2text_model, long_recording):
    with (
        serving("translation", "--model", speech2text_model) as translation,
        serving("grammar") as grammar,
        serving(
            "gateway", "--http-port", "0", "--workers", "1",
            "--server", f"translation={translation.address}", "--server", f"grammar={grammar.address}",
        ) as own,
        opened_page(own.url) as page,
    ):  # fmt: skip
        choose(page, {"talk.wav": long_recording})
        press(page, "Check")
        expect(page.locator("#blocks > li").first).to_be_attached(timeout=TIMEOUT_MS)
        grammar.process.kill()
        page.locator("#voices select").first.select_option("feminine")
        expect(page.get_by_role("alert")).to_contain_text("Try again", timeout=TIMEOUT_MS)
        expect(page.get_by_role("button", name="Download")).to_be_disabled()


def send_prefilled(page, url, path, file):
    page.set_viewport_size({"width": 1000, "height": 800})
    page.goto(f"{url}/docs")
    page.locator(f"[data-path='{path}']").click()
    press(page, "Try it out")
    if file:
        page.locator("input[type=file]").first.set_input_files(file)
    with page.expect_response(f"**{path}", timeout=TIMEOUT_MS) as answered:
        press(page, "Execute")
    assert answered.value.status == 200, answered.value.text()
    return answered.value


def test_the_prefilled_requests_of_the_interactive_documents_succeed(page, gateway, clips, tmp_path):
    (text := tmp_path / "a.txt").write_text("Estoy cansado.")
    for route in ("check", "check/batch", "check/file", "ilm", "prevalence", "names"):
        send_prefilled(page, gateway.url, f"/v1/{route}", route == "check/file" and text)
    for route in ("translate", "audit", "audio/translations", "audio/transcriptions"):
        send_prefilled(page, gateway.url, f"/v1/{route}", clips / "cued.wav")
        assert not re.search("speaker=[a-z]|(addressee|we)=[a-z]", page.locator("pre.curl").inner_text())


def test_so_do_the_proxy_s_and_its_answers_fit_their_schema(proxy, clips):
    said = "Estoy perdido."
    answers = {
        "/v1/audio/translations": {"text": said},
        "/v1/audio/transcriptions": {"text": said},
        "/inference": {"text": said},
        "/v1/chat/completions": completion(said),
        "/v1/responses": {
            "output": [{"type": "message", "content": [{"type": "output_text", "text": said}]}]
        },
        "/api/chat": {"message": {"content": said}},
        "/api/generate": {"response": said},
        "/translate": {"translatedText": said},
        "/v2/translate": {"translations": [{"text": said}]},
    }
    with opened_page(proxy.gateway.url) as page:
        for path, answer in answers.items():
            proxy.answer_with(answer)
            sent = send_prefilled(page, proxy.gateway.url, path, "text" in answer and clips / "cued.wav")
            report = ProxiedAnswer.model_validate(sent.json()).sayso
            assert report.verdict == ("assumed" if "text" in answer else "misgendered"), path
