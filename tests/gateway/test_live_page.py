"""The gateway's page and its interactive documents, in a real browser."""

import base64
import contextlib

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium

MARKUP = "<img src=x onerror=alert(1)>"
TIMEOUT_MS = 120_000


@contextlib.contextmanager
def opened_page(gateway):
    microphone = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with chromium(*microphone) as browser:
        opened, strays = browser.new_page(viewport={"width": 360, "height": 740}), []
        own = (gateway.url, "data:", "blob:")
        opened.route(
            "**/*",
            lambda route: (
                route.continue_() if route.request.url.startswith(own) else strays.append(route.abort())
            ),
        )
        opened.on("pageerror", strays.append)
        opened.on("dialog", strays.append)
        opened.goto(gateway.url)
        yield opened
        assert not strays


@pytest.fixture
def page(gateway):
    with opened_page(gateway) as opened:
        yield opened


@pytest.fixture
def text_page(text_gateway):
    with opened_page(text_gateway) as opened:
        yield opened


def is_narrow(page):
    return page.evaluate("document.documentElement.scrollWidth <= 360")


def test_a_pasted_translation_by_keyboard_alone(text_page):
    for _ in range(3):
        text_page.keyboard.press("Tab")
    for typed in (f"Estoy cansado. {MARKUP}", "I am tired.", "Spanish", "neutral", "-x"):
        text_page.keyboard.type(typed)
        text_page.keyboard.press("Tab")
    text_page.keyboard.press("Enter")
    expect(text_page.locator("#results mark")).to_have_text("cansado")
    expect(text_page.locator("#results dd")).to_have_text(f"Estoy cansadx. {MARKUP}")
    assert is_narrow(text_page) and not text_page.locator("#results img").count()


def test_each_language_offers_its_own_neutral_styles(text_page):
    text_page.get_by_label("Language").select_option("German")
    expect(text_page.locator("[name=neutral_style] option")).to_have_text(["*in", ":in", "_in"])


def test_a_dropped_recording_is_explained_and_its_words_can_be_heard(page, clips):
    page.get_by_label("The English words").fill("I am <b>tired</b>")
    page.evaluate(
        """([name, sound]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(sound), (c) => c.charCodeAt(0))], name));
            const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
            document.body.dispatchEvent(drop);
        }""",
        [f"{MARKUP}.wav", base64.b64encode((clips / "cued.wav").read_bytes()).decode()],
    )
    expect(page.get_by_role("status")).to_have_text("Done.", timeout=TIMEOUT_MS)
    expect(page.locator("#results h2")).to_contain_text(MARKUP)
    expect(page.locator(".source")).to_have_text("I am <b>tired</b>")
    assert [
        page.locator(each).count()
        for each in ("#results article", ".cause", "figure svg", "#results img, #results b")
    ] == [1, 3, 1, 0]
    assert is_narrow(page)

    word = page.locator(".words button").last
    word.press("Enter")
    page.wait_for_function(
        "() => { const a = document.querySelector('audio'); return a.played.length && a.paused }"
    )
    start = page.evaluate("document.querySelector('audio').played.start(0)")
    assert start == pytest.approx(float(word.get_attribute("data-start")), abs=0.05)


def test_a_recording_from_the_microphone(page):
    page.get_by_role("button", name="Record", exact=True).click()
    expect(page.locator("#record")).to_have_text("Stop recording")
    page.wait_for_timeout(1000)
    page.locator("#record").click()
    expect(page.locator("#results h2")).to_contain_text("recording", timeout=TIMEOUT_MS)


def test_a_problem_is_shown(page):
    page.get_by_label("Choose a file").set_input_files(
        {"name": "a.wav", "mimeType": "audio/wav", "buffer": b"no"}
    )
    page.get_by_role("button", name="Show me").click()
    expect(page.get_by_role("alert")).to_contain_text("not audio")


def test_the_interactive_documents_need_no_other_host(page, gateway):
    page.set_viewport_size({"width": 1000, "height": 800})
    page.goto(f"{gateway.url}/docs")
    page.locator("[data-path='/v1/check']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Estaba perdida.")
