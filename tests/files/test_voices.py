"""A declaration for one name never spreads to another voice."""

import pytest

from sayso.errors import InputError
from tests.support.subtitles import before_and_after, srt, vtt


@pytest.mark.parametrize(
    ("name", "hers", "his"),
    [
        ("Ana Pérez", "Ana Pérez: ", "Luis Gómez: "),
        ("Ana Pérez", "Ana Pérez (she/her): ", "iPhone de luis: "),
        ("Pérez, Ana", "Pérez, Ana: ", "Gómez, Luis: "),
        ("Dra. Pérez", "Dra. Pérez: ", "Dr. Gómez: "),
        ("Ana", "Ana: ", "Luis: "),
        ("Ana", "Ana : ", "luis : "),
        ("Ana", "ANA (V.O.): ", "LUIS: "),
        ("Ana", ">> ANA: ", ">> "),
        ("Ana", "- Ana: ", "- "),
        ("Ana", "<i>ANA:</i> ", "<i>LUIS:</i>\n"),
        ("Ana", "[Ana] ", "[Luis] "),
        ("Ana", "(ANA) ", "(LUIS) "),
        ("SPEAKER_00", "[SPEAKER_00]: ", "[SPEAKER_01]: "),
        ("Speaker 1", "Speaker 1: ", "Speaker 2: "),
        ("speaker 0", "(speaker 0) ", "(speaker 1) "),
        ("speaker 0", "(speaker 0) ", "(speaker ?) "),
        ("Ana", "Ana: ", "[SPEAKER_TURN] "),
        ("Ana", "<v Ana>", "<v Luis>"),
    ],
)
@pytest.mark.parametrize("layout", ["cues", "lines", "one line", "text"])
def test_each_kind_of_label(fix, name, hers, his, layout):
    turns = [f"{hers}Estoy cansad⟨o|a⟩.", f"{his}Yo también estoy cansado.", f"{hers}Soy médic⟨o|a⟩."]
    if layout != "cues" and his[0].islower():
        layout = "text"  # A name in lower case is known by its place at the start of each cue or line.
    text = {
        "cues": srt(*turns),
        "lines": srt("\n".join(turns)),
        "one line": srt(" ".join(turns)),
        "text": "\n".join(turn.replace("\n", " ") for turn in turns),
    }[layout]
    before, after = before_and_after(text)
    assert fix("a.txt", before, f"{name}=feminine").text == after


def test_what_only_looks_like_a_label_changes_no_voice(fix):
    cues = [
        "ANA: Hola.",
        "[Risas] Estoy cansad⟨o|a⟩.",
        "Mira: soy médic⟨o|a⟩.",
        "A las 10:30 estoy list⟨o|a⟩.",
    ]
    before, after = before_and_after(srt(*cues, "Se lo dije a Luis: estoy hart⟨o|a⟩."))
    assert fix("a.srt", before, "Ana=feminine", "Luis=masculine").text == after


def test_a_voice_ends_with_its_tag_and_an_unknown_one_needs_review(fix):
    before, after = before_and_after(vtt("<v Ana>Estoy sol⟨o|a⟩.</v> Estoy listo.", "Soy médico."))
    fixed = fix("a.vtt", before, "Ana=feminine")
    assert (fixed.text, fixed.voices, fixed.to_review) == (after, ["Ana", None, None], ["listo", "médico"])


@pytest.mark.parametrize(
    "cues",
    [
        ["Ana: Ayer yo estaba", "Luis: Sí.", "Ana: muy cansad⟨o|a⟩."],
        ["ANA: Yo era ⟨el nuevo|la nueva⟩—", "LUIS: Yo estoy listo.", "ANA: —profesor⟨|a⟩."],
        ["<v Ana>Soy un⟨|a⟩...</v>", "<v Luis>¿Qué?</v>", "<v Ana>...buen⟨|a⟩ médic⟨o|a⟩.</v>"],
        ["Ana: Yo estoy", "Luis: cansado, sí."],
    ],
)
def test_a_sentence_goes_on_past_an_interruption(fix, cues):
    before, after = before_and_after(vtt(*cues))
    assert fix("a.vtt", before, "Ana=feminine").text == after


def test_two_declared_voices_are_each_others_addressee_and_three_need_a_name(fix):
    cues = ["ANA: ¿Estás list⟨a|o⟩?", "LUIS: ¿Estás segur⟨o|a⟩?"]
    before, after = before_and_after(srt(*cues))
    assert fix("a.srt", before, "Ana=f", "Luis=m").text == after
    assert fix("a.srt", before, "Ana=f").text == before

    before, after = before_and_after(srt("EVA: Ana, ¿estás list⟨o|a⟩?", "ANA: ¿Estás cansado?", "LUIS: Sí."))
    for third in (["Eva=f"], []):
        fixed = fix("a.srt", before, "Ana=f", "Luis=m", *third)
        assert (fixed.text, fixed.to_review) == (after, ["cansado"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.rttm", "SPEAKER a 1 0.1 1.5 <NA> <NA> 1 <NA> <NA>\nSPEAKER a 1 1.9 2 <NA> <NA> 2 <NA> <NA>\n"),
        (
            "v.rttm",
            "SPEAKER z 1 0 9 <NA> <NA> 2 <NA>\n"
            "SPEAKER a 1 0 2 <NA> <NA> 1 <NA>\nSPEAKER a 1 2 2 <NA> <NA> 2 <NA>",
        ),
        ("v.csv", "Turns\n\nStart;End;Speaker\r\n0;1,8;1.0\r\n0:02;00:00:03,9;2\r\n"),
        ("v.tsv", "speaker\tstart_ms\tend_ms\n1\t0\t1800\n2\t1800\t3900\n"),
        ("v.txt", "0.0\t1.8\t1\n1.8\t3.9\t2\n"),
        ("v.csv", "cue,speaker\n1,1\n2-2,2\n"),
    ],
)
def test_a_diarizers_turns_give_the_voices(fix, name, text):
    before, after = before_and_after(srt("Estoy sol⟨o|a⟩.", "Estoy listo.", "Estoy harto."))
    fixed = fix("a.srt", before, "1=feminine", voices=(name, text))
    assert (fixed.text, fixed.to_review) == (after, ["harto"])


def test_a_cue_that_two_voices_share_needs_review(fix):
    turns = "start,end,speaker\n0,0.8,Ana\n0.8,1.5,Luis\n"
    assert fix("a.srt", srt("Estoy solo."), "Ana=f", voices=("v.csv", turns)).to_review == ["solo"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,when\n1,2\n", "no header row"),
        ("start,end,speaker\n5,soon,Ana\n", "v.csv:2: a turn needs"),
        ("cue,speaker\nfirst,Ana\n", "v.csv:2: a turn needs"),
        ("SPEAKER x 1 0 1 - - A -\nSPEAKER y 1 0 1 - - B -\n", "several recordings"),
    ],
)
def test_turns_that_cannot_be_read_name_the_cause(fix, text, cause):
    with pytest.raises(InputError, match=cause):
        fix("a.srt", srt("Hola."), voices=("v.csv", text))


def test_rows_may_have_numeric_speakers_an_addressee_and_a_group(fix):
    rows = """{"speaker": 1, "translation": "Estoy sol⟨o|a⟩."}
{"speaker": 3, "translation": "Estoy solo."}
{"speaker": 3, "addressee": 1, "we": "female", "translation": "Estás sol⟨o|a⟩ y estamos list⟨o|a⟩s."}
"""
    before, after = before_and_after(rows)
    assert fix("a.jsonl", before, "1=feminine").text == after
    before, after = before_and_after("speaker,translation\nAna,Estoy sol⟨o|a⟩.\nmale,Estoy solo.\n")
    assert fix("a.csv", before, "feminine").text == after
