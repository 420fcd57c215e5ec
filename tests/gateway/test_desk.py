"""Reviewing text and files on the gateway's page, in a real browser."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.desk import (
    MARKUP,
    assert_accessible,
    check,
    choose,
    declare,
    downloaded,
    opened_page,
    press,
)

SUBTITLES = (
    "1\r\n00:00:00,100 --> 00:00:00,700\r\nANA: Estoy <i>cansado</i>\r\ny perdido.\r\n\r\n"
    "2\r\n00:00:00,800 --> 00:00:01,200\r\nLUIS: Hace frío aquí.\r\n\r\n"
    "3\r\n00:00:01,200 --> 00:00:01,500\r\nLUIS: Estoy lista.\r\n"
)


@pytest.fixture
def page(text_gateway):
    with opened_page(text_gateway.url) as opened:
        yield opened


def test_subtitles_are_reviewed_by_keyboard_and_leave_in_their_own_format(page):
    assert_accessible(page)
    choose(page, {"talk.srt": SUBTITLES.encode("cp1252")})
    expect(page.locator(".chosen option").nth(1)).to_contain_text("Hace frío aquí")
    page.get_by_label("reads right").select_option("windows-1252")
    check(page)
    expect(page.get_by_role("heading", name="Review")).to_be_focused()
    expect(page.get_by_role("heading", name="Review")).to_be_in_viewport()
    expect(page.locator("#blocks > li")).to_have_count(3)
    expect(page.locator(".term.assumed")).to_have_text(["cansado", "perdido", "lista"])
    declare(page, ANA="feminine", LUIS="masculine")
    expect(page.locator(".term.change ins")).to_have_text(["cansada", "perdida", "listo"])

    page.get_by_label("Show").select_option("open")
    expect(page.locator("#blocks > li:visible")).to_have_count(2)
    page.get_by_role("button", name="Next to review").press("Enter")
    expect(page.locator("#editor")).to_contain_text("who is declared feminine")
    assert_accessible(page)
    for key in ("r", "Control+z", "a", "r", "e"):
        page.keyboard.press(key)
    page.keyboard.type("a punto")
    page.keyboard.press("Enter")
    expect(page.locator("#counts")).to_have_text("2 decided. 1 line edited.")
    expect(page.locator("#blocks > li.open")).to_have_count(0)
    expected = SUBTITLES.replace("cansado", "cansada").replace("lista", "a punto")
    assert downloaded(page) == ("talk.corrected.srt", expected.encode("cp1252"))


def test_hindi_subtitles_are_corrected_in_their_own_letters(page):
    subtitles = "1\n00:00:00,100 --> 00:00:02,000\nANA: मैं कल घर जा {}। मैंने किताब पढ़ी।\n"
    choose(page, {"talk.hi.srt": subtitles.format("रहा था")})
    page.get_by_label("Language").select_option("hi")
    check(page)
    declare(page, ANA="feminine")
    expect(page.locator(".term.change ins")).to_have_text(["रही थी"])
    assert downloaded(page)[1].decode() == subtitles.format("रही थी")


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


def test_each_input_has_its_own_place_and_typed_english_stays(page, clips):
    page.get_by_label("The English words").fill("I am tired.")
    choose(page, {"Perdidos en Tokio.txt": "Estoy cansado.", "a.wav": (clips / "cued.wav").read_bytes()})
    expect(page.get_by_label("The English words")).to_have_value("I am tired.")
    check(page)
    expect(page.locator("#blocks .source")).to_have_text("I am tired.")

    choose(page, {"original.txt": "I am weary."}, "english")
    expect(page.locator("[data-role=english] .unused")).to_contain_text("set aside")
    expect(page.locator(".chosen strong")).to_have_text(["Perdidos en Tokio.txt", "original.txt", "a.wav"])
    check(page)
    expect(page.locator("#blocks .source")).to_have_text("I am weary.")


def test_each_file_has_its_own_encoding(page):
    choose(page, {"old.txt": "Estoy cansado, sí.".encode("cp1252")})
    page.get_by_label("reads right").select_option("windows-1252")
    choose(page, {"english.txt": "I’m tired, yes."}, "english")
    check(page)
    expect(page.locator("#blocks p[lang]")).to_have_text(["Estoy cansado, sí.", "I’m tired, yes."])
    choose(page, {"new.txt": "Estoy frío."})
    check(page)
    expect(page.locator("#blocks .text")).to_have_text("Estoy frío.")


def test_a_review_that_is_out_of_date_can_t_be_taken(page):
    press(page, "A sentence")
    expect(page.locator(".term.change")).to_have_count(2)
    box = page.get_by_label("Paste a translation")
    text = box.input_value()
    for change, undo in (
        (lambda: box.fill("Estoy solo."), lambda: box.fill(text)),
        (lambda: choose(page, {"a.txt": "Hola."}), lambda: press(page, "Remove a.txt")),
    ):
        change()
        expect(page.locator("#stale")).to_contain_text("out of date")
        expect(page.locator("#download:disabled, #copy:disabled")).to_have_count(2)
        undo()
        expect(page.locator("#download")).to_be_enabled()


def test_pasted_sentences_may_run_over_line_breaks(page):
    page.get_by_label("Paste a translation").fill("Ayer yo estaba muy\ncansado y soy un\nbuen médico.")
    check(page)
    declare(page, **{"The speaker": "feminine"})
    assert downloaded(page)[1].decode("utf-8-sig") == "Ayer yo estaba muy\ncansada y soy una\nbuena médica."
    page.locator(".term").last.press("r")
    assert downloaded(page)[1].decode("utf-8-sig") == "Ayer yo estaba muy\ncansada y soy un\nbuen médico."


def test_a_double_click_is_one_decision(page):
    press(page, "A sentence")
    page.locator(".term.change").first.click()
    page.get_by_role("button", name="Reject").dblclick()
    expect(page.locator("#counts")).to_have_text("1 change to review. 1 decided.")


def test_english_is_named_and_can_be_moved_to_its_place(page):
    page.get_by_label("Paste a translation").fill(english := "I was lost, but now I am ready to start.")
    check(page)
    expect(page.locator("#notices")).to_contain_text("This is English")
    expect(page.locator("#counts")).not_to_contain_text("nothing to change")
    press(page, "Use it as the English")
    expect(page.get_by_label("The English words")).to_have_value(english)


def test_on_a_phone_a_choice_keeps_the_place_and_download_is_at_hand(page):
    page.get_by_label("Paste a translation").fill("Estoy cansado.\n" * 40)
    check(page)
    (term := page.locator(".term").nth(25)).click()
    top = term.bounding_box()["y"]
    press(page, "feminine: cansada")
    assert term.bounding_box()["y"] == pytest.approx(top, abs=5)
    expect(page.get_by_role("button", name="Download")).to_be_in_viewport(ratio=1)


def test_each_line_plays_from_a_recording_that_is_not_sent(page, clips):
    page.evaluate("""() => {
        const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () { return play.call(window.heard = this); };
    }""")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    choose(page, {"talk.srt": SUBTITLES, "talk.wav": (clips / "cued.wav").read_bytes()})
    check(page)
    page.locator("#blocks [name=play]").nth(1).click()
    page.wait_for_function("() => window.heard?.played.length && heard.paused")
    assert page.evaluate("heard.played.start(0)") == pytest.approx(0.8, abs=0.05)
    assert not [url for url in sent if url.endswith("/audit")]


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"a.pdf": b"%PDF-1.4"}, "PDF"),
        ({"a.wav": b"no"}, "not audio"),
        ({"a.srt": SUBTITLES.encode("cp1252")}, "choose the line that reads right"),
        ({"a.png": b"\x89PNG"}, "is a picture"),
        ({"a.srt": b""}, "is empty"),
        ({"a.txt": b"a" * (17 << 20)}, "has 17 MB, and this server takes 16 MB"),
    ],
)
def test_a_wrong_file_gets_advice(page, files, advice):
    choose(page, files)
    if not page.get_by_role("alert").count():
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
    page.get_by_label("Paste a translation").clear()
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
