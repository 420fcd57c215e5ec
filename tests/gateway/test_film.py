"""A film on the page, from subtitles that name nobody to the download, in a real browser."""

import html
import random
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from sayso.audio import SAMPLE_RATE_HZ, encode_wav, read
from sayso.files.clock import write_clock
from sayso.workflows.benchmark.items import clip_path
from tests.support.command import sayso
from tests.support.desk import (
    MARKUP,
    TIMEOUT_MS,
    as_uploads,
    assert_accessible,
    check,
    choose,
    declare,
    downloaded,
    opened_page,
    press,
    settled,
)

LINES = [
    "Estoy muy <i>cansado</i>\r\ny un poco perdido.",
    *["Hace frío aquí."] * 12,
    "- Estoy lista.\r\n- ¿Estás seguro? Soy médico.",
    "Ayer fui el primero...",
    "...en llegar.",
]


def subtitles(lines, seconds=4):
    times = (
        " --> ".join(write_clock(seconds * at + each, ",") for each in (0, seconds - 0.2)) for at in range(99)
    )
    return "".join(f"{at}\r\n{next(times)}\r\n{line}\r\n\r\n" for at, line in enumerate(lines, 1))


FILM = subtitles(LINES)


@pytest.fixture
def page(text_gateway):
    with opened_page(text_gateway.url, viewport={"width": 1200, "height": 800}) as opened:
        choose(opened, {"film.srt": FILM})
        check(opened)
        yield opened


def add(page, *names):
    for name in names:
        page.get_by_label("Add a character").fill(name)
        page.keyboard.press("Enter")
        settled(page)
    expect(page.locator("#probing")).to_be_hidden(timeout=TIMEOUT_MS)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
    settled(page)


def edit(page, row, *texts):
    page.locator("#blocks > li").nth(row).get_by_role("button", name="Edit").click()
    for box, text in zip(page.locator("#editor textarea").all(), texts, strict=True):
        box.fill(text)
    press(page, "Done")


def test_a_film_is_cast_by_keyboard_and_the_command_gives_the_same_file(page, text_server, tmp_path):
    expect(page.locator("#blocks > li:visible")).to_have_count(5)
    add(page, "Ana", "Woman")  # A name gives no gender, whatever it is.
    page.locator("[name=who]").first.focus()
    keys(page, "1", "ArrowDown", "2", "ArrowDown", "1", "Shift+2", "ArrowDown", "1")
    expect(page.locator("[name=who]:visible")).to_have_text(["Ana", "Woman", "Ana to Woman", "Ana", "Ana"])
    declare(page, Ana="feminine")
    assert "Estás seguro" in downloaded(page)[1].decode()
    declare(page, Woman="neutral")
    assert_accessible(page)
    changes = {"cansado": "cansada", "perdido": "perdida", "lista": "liste", "seguro": "segure"}
    changes |= {"médico": "médica", "el primero": "la primera"}
    expected = re.sub("|".join(changes), lambda found: changes[found[0]], FILM).encode()
    assert downloaded(page) == ("film.corrected.srt", expected)

    page.get_by_text("The cast as files").click()
    files = dict(downloaded(page, each) for each in ("Save sayso.toml", "Save who speaks"))
    for name, data in {**files, "film.srt": FILM.encode()}.items():
        (tmp_path / name).write_bytes(data)
    flags = "--to", "es", "--server", text_server, "--voices", tmp_path / "film.voices.csv"
    sayso("check", tmp_path / "film.srt", *flags, "--fix", tmp_path / "out.srt")
    assert (tmp_path / "out.srt").read_bytes() == expected

    page.get_by_text("Forget them").click()
    with page.expect_navigation():
        press(page, "Forget everything")
    choose(page, {"film.srt": FILM})
    check(page)
    assert downloaded(page)[1] == FILM.encode()
    page.locator("#cast-files").set_input_files(as_uploads(files))
    expect(page.locator(".term.change")).to_have_count(6)
    assert downloaded(page)[1] == expected


def test_rttm_gives_the_lines_their_voices_and_a_third_person_can_be_declared(page):
    choose(page, {"b.srt": subtitles(["Estoy cansado.", "Kim está cansado."])})
    check(page)
    page.locator("#cast-files").set_input_files(
        as_uploads({"b.rttm": "SPEAKER b 1 0 3.9 <NA> <NA> s1 <NA> <NA>"})
    )
    page.get_by_label("Name of character 1").fill(f"={MARKUP}")
    page.keyboard.press("Tab")
    page.get_by_text("People who are spoken of").click()
    page.get_by_label("A name, or an English word").fill("Kim")
    press(page, "Add the person")
    declare(page, **{f"={MARKUP}": "neutral", "Kim": "feminine"})
    expect(page.locator(".term ins")).to_have_text(["cansade", "cansada"])
    assert not page.locator("img").count()


def test_a_review_survives_a_reload_back_a_new_check_and_another_declaration(page, text_gateway):
    declare(page, **{"The speaker": "feminine"})
    page.locator(".term", has_text="médico").press("r")
    edit(page, 0, "Estoy muy cansada", "y algo despistada.")
    expected = FILM.replace("cansado", "cansada").replace("un poco perdido", "algo despistada")
    expected = expected.replace("el primero", "la primera")
    for leave in (
        lambda: None,
        page.reload,
        lambda: (page.goto(f"{text_gateway.url}/healthz"), page.go_back()),
        lambda: (choose(page, {"again.srt": FILM}), check(page)),
        lambda: declare(page, **{"The group": "feminine"}),
    ):
        leave()
        settled(page)
        assert downloaded(page)[1].decode() == expected
    declare(page, **{"The speaker": "neutral"})
    text = downloaded(page)[1].decode()
    assert all(each in text for each in ("cansade", "algo despistada", "Soy médico"))
    expect(page.locator("#blocks .missing")).to_contain_text("Your words stay")


def test_typed_words_stay_where_a_voice_changes_how_the_line_is_read(page):
    edit(page, 16, "en llegar a casa.")
    add(page, "Ana", "Tom")
    page.locator("[name=who]").last.focus()
    keys(page, "1", "2")  # The sentence is now two people's, and its dots are text.
    assert downloaded(page)[1].decode() == FILM.replace("en llegar.", "en llegar a casa.")


def test_whatever_is_typed_is_what_is_downloaded(page):
    chance, words = random.Random(0), ["sí", "<b>", "-->", "a&b", "cansada", "😀", "y"]
    declare(page, **{"The speaker": "feminine"})
    for _ in range(8):
        texts = []
        for text in (
            page.locator("#blocks > li")
            .first.locator(".text")
            .evaluate_all(
                "lines => lines.map((line) => (line = line.cloneNode(true), "
                "line.querySelectorAll('del').forEach((old) => old.remove()), line.textContent))"
            )
        ):
            own, at = text.split(), chance.randrange(4)
            own[at : at + chance.randrange(3)] = chance.choices(words, k=chance.randrange(3))
            texts.append(" ".join([*own, "y"]))
        edit(page, 0, *texts)
        page.locator("[name=edit]").first.click()
        assert [box.input_value() for box in page.locator("#editor textarea").all()] == texts
        cue = downloaded(page)[1].decode().split("\r\n")[2:4]
        assert [html.unescape(re.sub("</?i>", "", each)) for each in cue] == texts


def test_two_people_in_a_recording_each_get_their_own_gender(page):
    said = [("ljspeech", 4), ("john", 10), ("ljspeech", 20), ("john", 30), ("kristin", 11)]
    clips = [read(clip_path(*each))[: 4 * SAMPLE_RATE_HZ] for each in said]
    clips[-1] = clips[-1][: SAMPLE_RATE_HZ // 2]
    film = encode_wav(np.concatenate([np.pad(each, (0, 4 * SAMPLE_RATE_HZ - len(each))) for each in clips]))
    lines = ["Estoy cansado.", "Estoy sola.", "Me sentí atrapado.", "Estoy lista.", "Estoy listo."]
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    choose(page, {"two.srt": subtitles(lines), "two.wav": film})
    check(page)
    expect(page.locator("#grouping")).to_contain_text("sends the recording to the server")
    assert not [url for url in sent if url.endswith("/voices") and "static" not in url]
    press(page, "Group the lines by voice")
    expect(page.locator("#grouped")).to_contain_text("2 voices, and is unsure of 1 line", timeout=TIMEOUT_MS)
    assert [each.input_value() for each in page.locator("#voices select").all()] == ["", ""]
    press(page, "Hear Voice 2")
    page.wait_for_function("() => !film.paused")
    declare(page, **{"Voice 1": "feminine", "Voice 2": "masculine"})
    expect(page.locator(".term ins")).to_have_text(["cansada", "solo", "atrapada", "listo"])
    expect(page.locator(".term.doubt")).to_have_text("listo")
    assert_accessible(page)


def test_a_click_on_a_lines_text_lets_the_keys_act_on_it(page):
    add(page, "Ana")
    line = page.locator("#blocks > li").first
    line.locator(".text").first.click(position={"x": 5, "y": 5})
    page.keyboard.press("1")
    expect(line.get_by_role("button", name="Ana")).to_be_visible()
