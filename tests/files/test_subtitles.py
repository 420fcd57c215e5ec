import csv

import pytest

from testkit.answers import whisper_cpp
from tests.support.command import sayso
from tests.support.subtitles import before_and_after, srt, vtt


@pytest.mark.parametrize("write", [srt, vtt])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["{\\an8}<i>Estoy <b>cansado</b>.</i>"], ["{\\an8}<i>Estoy <b>cansada</b>.</i>"]),
        (["Estoy cansad<u>o</u>."], ["Estoy cansad<u>a</u>."]),
        (["A &amp; B: soy&nbsp;m&eacute;dico."], ["A &amp; B: soy&nbsp;m&eacute;dica."]),
        (["Hoy estoy muy", "cansado y", "perdido."], ["Hoy estoy muy", "cansada y", "perdida."]),
        (["Soy <i>un</i>", "<i>buen\nactor</i>."], ["Soy <i>una</i>", "<i>buena\nactriz</i>."]),
        (["Estoy muy...", "...cansado."], ["Estoy muy...", "...cansada."]),
        (["<i>Estoy muy…</i>", "<i>cansado.</i>"], ["<i>Estoy muy…</i>", "<i>cansada.</i>"]),
        (["Aquí estoy.", "Cansado está él."], ["Aquí estoy.", "Cansado está él."]),
        (["- Yo estoy\n- Listo, vamos."], ["- Yo estoy\n- Listo, vamos."]),
        (["- Estoy listo.\n-Estoy solo."], ["- Estoy lista.\n-Estoy sola."]),
        (["Él dijo: «Estoy", "cansado»."], ["Él dijo: «Estoy", "cansado»."]),
    ],
)
def test_a_correction_keeps_timing_and_tags_also_across_cues(fix, write, before, after):
    for ending in ("\n", "\r\n"):
        fixed = fix(f"a.{write.__name__}", write(*before).replace("\n", ending), "feminine")
        assert (fixed.text, fixed.problems) == (write(*after).replace("\n", ending), {})


def test_an_elision_across_a_line_break_keeps_both_lines(fix):
    fixed = fix("a.srt", srt("Sono un\namico."), "feminine", to="it")
    assert fixed.text == srt("Sono un'\namica.")
    assert fix("a.srt", fixed.text, "feminine", to="it").checked[0][1].verdict == "consistent"


def test_each_voice_gets_its_own_declaration(fix):
    cues = [
        "<v Host>Estoy cansad{}.</v> <v.loud Guest One>Estoy list{}.",
        "<v Host>Estoy muy",
        "<v Host>content{}.",
        "Y estoy sol{}.",
        "- Estoy perdid{}.",
        "<v Maria>Estoy ocupad{}.",
        "Host: Estoy segur{}.",
        "GUEST ONE: Estoy hart{}.",
    ]
    fixed = fix("a.vtt", vtt(*cues).replace("{}", "o"), "host=feminine", "Guest One=neutral")
    assert fixed.text == vtt(*"|".join(cues).format(*"aeaaooae").split("|"))
    voices = [entry.voice for entry, _ in fixed.checked]
    assert voices == ["Host", "Guest One", "Host", "Host", None, "Maria", "Host", "GUEST ONE"]


def test_a_sentence_is_reported_at_its_first_line_and_goes_on_after_a_long_silence(fix):
    fixed = fix("a.srt", srt("Hola.", "Estoy muy", "cansado."))
    assert [(entry.line, entry.translation) for entry, _ in fixed.checked] == [
        (3, "Hola."),
        (7, "Estoy muy cansado."),
    ]
    assert fix("a.srt", srt("Estoy muy", "cansado.", step=20), "f").text == srt(
        "Estoy muy", "cansada.", step=20
    )


def test_a_broken_cue_is_reported_and_kept_and_missing_blank_lines_are_forgiven(fix):
    text = srt("Estoy solo.", "Estoy listo.", "Estoy harto.").replace("00:00:02,000 -->", "soon ->")
    fixed = fix("a.srt", text, "feminine")
    assert list(fixed.problems) == [5]
    assert fixed.text == text.replace("solo", "sola").replace("harto", "harta")
    assert fix("stdin", srt("Estoy solo.", "Hola.").replace("\n\n", "\n")).translations == [
        "Estoy solo.",
        "Hola.",
    ]


def test_other_tools_files_come_back_byte_for_byte(fix, data):
    paths = [path for path in (data / "subtitles").glob("*/*") if path.suffix in (".srt", ".vtt")]
    assert paths
    for path in paths:
        text = path.read_bytes().decode()
        fixed = fix(path.name, text, "feminine")
        assert (fixed.text, fixed.problems) == (text, {}), path.name
        assert fixed.translations
        assert not any("-->" in each or "</" in each for each in fixed.translations)


def test_rolling_captions_are_read_once_and_corrected_in_every_copy(fix):
    lines = ["hola hoy estoy muy", "content⟨o|a⟩ porque soy ⟨el nuevo|la nueva⟩", "profesor⟨|a⟩ del curso"]
    timed = [line.replace(" ", "<00:00:00.500><c> ", 1) + "</c>" for line in lines]
    cues = [
        f" \n{timed[0]}",
        f"{lines[0]}\n ",
        f"{lines[0]}\n{timed[1]}",
        f"{lines[1]}\n ",
        f"{lines[1]}\n{timed[2]}",
    ]
    before, after = before_and_after(vtt(*cues))
    fixed = fix("a.vtt", before, "feminine")
    assert (fixed.text, fixed.problems) == (after, {})
    assert fixed.translations == ["hola hoy estoy muy contento porque soy el nuevo profesor del curso"]


def test_captions_that_grow_are_corrected_in_every_copy(fix):
    before, after = before_and_after(
        vtt("soy", "soy un⟨|a⟩", "soy un⟨|a⟩ buen⟨|a⟩", "soy un⟨|a⟩ buen⟨|a⟩ médic⟨o|a⟩")
    )
    assert fix("a.vtt", before, "feminine").text == after


@pytest.mark.parametrize("write", [srt, vtt])
@pytest.mark.parametrize("blank", ["", " "])
def test_a_cue_may_open_with_an_empty_line(fix, write, blank):
    before, after = before_and_after(write(f"{blank}\nEstoy sol⟨o|a⟩.", "", "Soy médic⟨o|a⟩."))
    fixed = fix(f"a.{write.__name__}", before, "feminine")
    assert (fixed.text, fixed.problems) == (after, {})


@pytest.mark.parametrize("shift", range(0, 40, 8))
def test_a_long_track_with_no_punctuation_is_corrected_wherever_it_is_cut(fix, shift):
    cues = [
        "x" * shift + " y luego",
        *["hoy soy un⟨|a⟩", "buen⟨|a⟩ médic⟨o|a⟩ y mi hermano", "está cansado y"] * 450,
    ]
    before, after = before_and_after(srt(*cues))
    assert fix("a.srt", before, "feminine").text == after


@pytest.mark.parametrize("form", ["srt", "vtt", "verbose_json"])
def test_a_word_that_whisper_cpp_cut_in_two_is_read_whole_and_reviewed(tmp_path, form):
    said = [" Soy profesor", "a. Estoy cans", "ado."]
    path, sheet = tmp_path / f"a.{form.rpartition('_')[2]}", tmp_path / "review.csv"
    path.write_text(whisper_cpp(said, form)[0], "utf-8")
    sayso("check", path, "--to", "es", "--speaker", "feminine", "--review", sheet)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, row)
        writer.writeheader()
        writer.writerow(row | {"accept": "yes"})
    assert sayso("check", path, "--apply", sheet).returncode == 0
    assert path.read_text("utf-8") == whisper_cpp([*said[:2], "ada."], form)[0]
