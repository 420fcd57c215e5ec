"""Reviewing text and files on the gateway's page, in a real browser."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.desk import MARKUP, assert_accessible, check, choose, downloaded, opened_page, press

SUBTITLES = (
    "1\r\n00:00:00,100 --> 00:00:00,700\r\nANA: Estoy <i>cansado</i>\r\ny perdido.\r\n\r\n"
    "2\r\n00:00:00,800 --> 00:00:01,200\r\nLUIS: Hace frío aquí.\r\n\r\n"
    "3\r\n00:00:01,200 --> 00:00:01,500\r\nLUIS: Estoy lista.\r\n"
)


@pytest.fixture
def page(text_gateway):
    with opened_page(text_gateway.url) as opened:
        yield opened


def declare(page, **genders):
    for name, gender in genders.items():
        with page.expect_response("**/page/review"):
            page.locator("#declarations").get_by_label(name).select_option(gender)
    expect(page.get_by_role("button", name="Download")).to_be_enabled()


def test_subtitles_are_reviewed_by_keyboard_and_leave_in_their_own_format(page):
    assert_accessible(page)
    choose(page, {"talk.srt": SUBTITLES.encode("cp1252")})
    page.get_by_label("Encoding").select_option("windows-1252")
    check(page)
    expect(page.get_by_role("heading", name="Review")).to_be_focused()
    expect(page.get_by_role("heading", name="Review")).to_be_in_viewport()
    expect(page.locator("#blocks > li")).to_have_count(3)
    expect(page.locator(".term.assumed")).to_have_text(["cansado", "perdido", "lista"])
    declare(page, ANA="feminine", LUIS="masculine")
    expect(page.locator(".term.change ins")).to_have_text(["cansada", "perdida", "listo"])

    page.get_by_label("Show only").check()
    expect(page.locator("#blocks > li:visible")).to_have_count(2)
    page.get_by_role("button", name="Next to review").press("Enter")
    expect(page.locator("#editor")).to_contain_text("who is declared feminine")
    assert_accessible(page)
    for key in ("r", "Control+z", "a", "r", "e"):
        page.keyboard.press(key)
    page.keyboard.type("a punto")
    page.keyboard.press("Enter")
    expect(page.locator("#counts")).to_have_text("3 decided.")
    expect(page.locator("#blocks > li:visible")).to_have_count(0)
    expected = SUBTITLES.replace("cansado", "cansada").replace("lista", "a punto")
    assert downloaded(page) == ("talk.corrected.srt", expected.encode("cp1252"))


def test_pasted_paragraphs_are_copied_as_paragraphs_and_markup_stays_text(page):
    text = f"Estoy cansado. {MARKUP}\n\nLlueve.\nFui profesor."
    page.get_by_label("Paste a translation").fill(text)
    check(page)
    declare(page, **{"The speaker": "neutral", "Neutral forms": "-x"})
    expect(page.locator("#blocks > li")).to_have_count(3)
    press(page, "Copy the text")
    expect(page.locator("#counts")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == text.replace("cansado", "cansadx").replace("profesor", "profesorx")
    assert not page.locator("#desk img").count()


def test_a_voices_name_stays_text(page):
    choose(page, {f"{MARKUP}.csv": f"speaker,translation\n{MARKUP},Estoy cansado.\n"})
    check(page)
    page.locator("#voices select").select_option("feminine")
    expect(page.locator(".term ins")).to_have_text("cansada")
    expect(page.locator("#voices strong")).to_have_text(MARKUP)
    assert not page.locator("img").count()


def test_a_decision_does_not_outlive_its_declaration(page):
    press(page, "A sentence")
    page.locator(".term.change").first.press("a")
    declare(page, **{"The speaker": "masculine"})
    expect(page.locator("#counts")).to_have_text("Sayso found nothing to change.")
    assert downloaded(page)[1].decode("utf-8-sig").startswith("Estaba perdido")


def test_a_doubt_is_left_as_written_until_it_is_accepted(page):
    press(page, "Subtitles")
    expect(page.locator(".term.doubt")).to_have_text("Fatigué")
    assert "Fatigué, ce" in downloaded(page)[1].decode()
    expect(page.locator("#counts")).to_contain_text("still has 1 doubt")
    page.locator(".term.doubt").click()
    press(page, "Accept “Fatiguée”")
    assert "Fatiguée, ce" in downloaded(page)[1].decode()


def test_a_workbook_leaves_as_a_workbook(page):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["translation", "speaker"], ["Estoy cansado.", "feminine"]):
        book.active.append(row)
    book.save(file)
    choose(page, {"lines.xlsx": file.getvalue()})
    check(page)
    assert openpyxl.load_workbook(io.BytesIO(downloaded(page)[1])).active["A2"].value == "Estoy cansada."


def test_another_language_is_named_and_can_be_switched_to(page):
    page.get_by_label("Paste a translation").fill("Je suis très heureux d'être ici avec vous aujourd'hui.")
    check(page)
    expect(page.locator("#notices")).to_contain_text("This looks like French")
    expect(page.locator("#counts")).not_to_contain_text("nothing to change")
    press(page, "Check it as French")
    expect(page.locator(".term")).to_have_text("heureux")
    expect(page.locator("[name=neutral_style] option")).to_have_text(["·e", "(e)"])


def test_it_is_clear_which_input_is_used_and_each_keeps_its_own_english(page, clips):
    page.get_by_label("Paste a translation").fill("Estoy listo.")
    page.get_by_label("The English words").fill("I am ready.")
    choose(page, {"a.wav": (clips / "cued.wav").read_bytes()})
    expect(page.get_by_label("The English words")).to_have_value("")
    expect(page.get_by_label("Paste a translation")).to_be_disabled()
    press(page, "Remove a.wav")
    expect(page.get_by_label("The English words")).to_have_value("I am ready.")

    choose(page, {"talk.en.txt": "I am tired.", "talk.es.txt": "Estoy cansado."})
    expect(page.locator("#chosen span")).to_have_text(
        ["The translation: talk.es.txt", "The English: talk.en.txt"]
    )
    expect(page.locator("#desk")).to_be_hidden()
    check(page)
    expect(page.locator("#blocks .source")).to_have_text("I am tired.")


def test_each_line_plays_from_a_recording_that_is_not_sent(page, clips):
    page.evaluate("""() => {
        const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () { return play.call(window.heard = this); };
    }""")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    choose(page, {"talk.srt": SUBTITLES, "talk.wav": (clips / "cued.wav").read_bytes()})
    check(page)
    page.locator("#blocks .about button").nth(1).click()
    page.wait_for_function("() => window.heard?.played.length && heard.paused")
    assert page.evaluate("heard.played.start(0)") == pytest.approx(0.8, abs=0.05)
    assert not [url for url in sent if url.endswith("/audit")]


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"a.pdf": b"%PDF-1.4"}, "PDF"),
        ({"a.wav": b"no"}, "not audio"),
        ({"a.srt": SUBTITLES.encode("cp1252")}, "“Encoding of the files”"),
        ({"a.txt": b"a" * (17 << 20)}, "has 17 MB, and this server takes 16 MB"),
    ],
)
def test_a_wrong_file_gets_advice(page, files, advice):
    choose(page, files)
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text(advice)
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_a_failure_on_the_way_gets_advice(page, clips):
    page.get_by_label("Paste a translation").fill("Estoy listo.")
    for answer, advice in (
        (lambda route: route.abort(), "Check your connection"),
        (lambda route: route.fulfill(status=502, content_type="text/html", body="<html>"), "error 502"),
        (lambda route: route.fulfill(status=401, json={"detail": "no"}), "API key"),
    ):
        page.route("**/page/review", answer, times=1)
        press(page, "Check")
        expect(page.get_by_role("alert")).to_contain_text(advice)
    choose(page, {"a.wav": (clips / "cued.wav").read_bytes()})
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("can’t translate recordings", timeout=30_000)
    assert_accessible(page)


def test_the_menu_for_other_speakers_is_not_that_of_a_voice_with_its_own(page):
    choose(page, {"a.srt": SUBTITLES.replace("ANA: ", "").replace("lista", "listo")})
    check(page)
    declare(page, **{"Any other speaker": "feminine"})
    expect(page.locator(".term.change ins")).to_have_text(["cansada", "perdida"])
    expect(page.locator(".term.assumed")).to_have_text(["listo"])
