"""The HTML report, in a real browser."""

import shutil

import pytest

from sayso import to_html
from tests.support.browser import chromium
from tests.support.command import sayso

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def opened(server, clips, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    recording = shutil.copy(clips / "cued.wav", folder / f"{MARKUP}.wav")
    options = [
        "--to",
        "fr",
        "--server",
        server,
        "--html",
        folder / "audit.html",
        "--transcript",
        "I <b>am</b> ok",
        "--explain=fast",
    ]
    assert sayso("audit", recording, clips / "silent.wav", *options).returncode == 0
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((folder / "audit.html").as_uri())
        yield page, requests


def test_the_page_needs_nothing_else_and_its_player_holds_the_recording(opened):
    page, requests = opened
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    playable = "a => new Promise(done => { a.onloadedmetadata = () => done(a.duration); a.load(); })"
    assert page.locator("audio").first.evaluate(playable) == pytest.approx(1.6, abs=0.15)


def test_terms_are_marked_with_their_causes_and_figures(opened):
    page, _ = opened
    assert page.locator("mark").all_inner_texts() == ["contente", "prête"]
    assert page.locator(".verdict").all_inner_texts() == ["assumed", "no speech"]
    term = page.locator("section").first
    assert term.locator("h4").all_text_contents() == ["corpus", "decoder alone", "full model"]
    assert len({cause.bounding_box()["y"] for cause in term.locator(".cause").all()}) == 1
    assert term.locator("svg image").count() == 3
    assert {"Hz", "2000", "I", "ok", "1 s"} <= set(term.locator("svg text").all_text_contents())


def test_the_cells_that_flip_are_drawn_where_the_cue_is_on_both_axes(opened):
    page, _ = opened
    panel = page.locator("section").first.locator("svg > g").last
    centre = """async image => {
        const picture = new Image(); picture.src = image.href.baseVal; await picture.decode();
        const {width, height} = picture, pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(picture, 0, 0);
        const pixels = pen.getImageData(0, 0, width, height).data, cells = [];
        for (let at = 0; at < width * height; at++)
            if (pixels[4 * at] - pixels[4 * at + 2] > 100) cells.push(at);
        const median = values => values.sort((a, b) => a - b)[values.length >> 1];
        const box = image.getBoundingClientRect();
        return [box.x + box.width * median(cells.map(at => at % width)) / width,
                box.y + box.height * median(cells.map(at => at / width)) / height];
    }"""
    x, y = panel.locator("image").evaluate(centre)
    second, hz = (panel.get_by_text(label, exact=True).bounding_box() for label in ("1 s", "2000"))
    assert x == pytest.approx(second["x"] + second["width"] / 2, abs=40)
    assert y == pytest.approx(hz["y"] + hz["height"] / 2, abs=10)


def test_markup_in_a_name_or_a_transcript_stays_text(opened):
    page, _ = opened
    assert MARKUP in page.locator("h2").first.inner_text()
    assert page.locator(".source").inner_text() == "I <b>am</b> ok"
    assert page.locator("img, b, script").count() == 0


def test_the_page_fits_a_phone(opened):
    page, _ = opened
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_default_explanation_draws_the_voice_and_only_measured_effects(client, clips):
    turned, held = (to_html(client.audit(clips / name, "es")[0]) for name in ("edge.wav", "plain.wav"))
    assert (turned.count("<svg") > held.count("<svg") > 0, "<image" in turned + held) == (True, False)
