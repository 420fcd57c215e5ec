import pytest


def srt(*cues, step=2):
    times = [f"00:00:{step * n:02},000 --> 00:00:{step * n + 1:02},500" for n in range(len(cues))]
    return "".join(f"{n + 1}\n{times[n]}\n{cue}\n\n" for n, cue in enumerate(cues))


def vtt(*cues):
    header = "WEBVTT - Estoy solo\n\nSTYLE\n::cue { color: red }\n\nNOTE Estoy solo.\n\n"
    return header + "".join(
        f"cue {n}\n00:0{n}.000 --> 00:0{n}.900 align:start\n{cue}\n\n" for n, cue in enumerate(cues)
    )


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


def test_a_sentence_is_reported_at_its_first_line_and_ends_at_a_long_gap(fix):
    fixed = fix("a.srt", srt("Hola.", "Estoy muy", "cansado."))
    assert [(entry.line, entry.translation) for entry, _ in fixed.checked] == [
        (3, "Hola."),
        (7, "Estoy muy cansado."),
    ]
    assert fix("a.srt", srt("Estoy muy", "cansado.", step=20)).translations == ["Estoy muy", "cansado."]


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
