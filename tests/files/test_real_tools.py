"""Files as games, translation tools and speech recognisers write them."""

import io
import json
import zipfile

import pytest

from sayso.errors import InputError
from sayso.files.document import read_passages
from tests.support.subtitles import before_and_after, srt, vtt
from tests.support.videos import with_subtitles
from tests.support.writers import FORMATS, assemblyai, deepgram


def po(*messages, header=""):
    listed = (
        f'msgctxt "{context}"\n' * bool(context) + f'msgid "{a}"\nmsgstr "{b}"\n\n'
        for context, a, b in messages
    )
    return f'msgid ""\nmsgstr ""\n"{header}\\n"\n\n' + "".join(listed)


def xliff(*units, file=""):
    listed = "".join(f'<trans-unit id="{number}"{each}</trans-unit>\n' for number, each in enumerate(units))
    return f'<xliff version="1.2"><file {file}><body>\n{listed}</body></file></xliff>'


def ass(*events):
    listed = (
        f"Dialogue: {layer},0:00:0{at}.00,0:00:0{at}.90,{style},,0,0,0,,{text}\n"
        for layer, at, style, text in events
    )
    return "[Script Info]\nScriptType: v4.00+\n\n[Events]\n" + "".join(listed)


READY = "I am ready."
CASES = {
    "contexts.po": po(
        ("Gender: Male", READY, "Estoy list⟨a|o⟩."),
        ("Gender: Female", READY, "Estoy list⟨o|a⟩."),
        ("", READY, "Estoy listo."),
    ),
    "prefixes.po": po(
        ("", READY, "Estoy listo."),
        ("", f"female^{READY}", "Estoy list⟨o|a⟩."),
        ("", "male^You are mad.", "Estás loc⟨a|o⟩."),
    ),
    "two people.po": po(("male", "I am glad to see him.", "Estoy contenta de verlo.")),
    "escapes.po": po(("", "Hi.\\nI am a doctor.", 'Hola.\\nSoy m\\xc3"\n"\\xa9dic⟨o|a⟩, \\303\\261.\\a')),
    "labels.po": po(
        ("", "Error: I am lost.", "Error: estoy perdid⟨o|a⟩."),
        ("", "Damage: %d", "Daño: %d"),
        ("", "DNS version: unknown", "Versión DNS: desconocida"),
        ("", "NOTICE: You left.", "ANUNCIO: Ha salido."),
        ("", "Mode: Easy", "Modo: Fácil"),
    ),
    "portuguese.po": po(("", "I feel tired.", "Me sinto cansado."), header="Language: pt_BR"),
    "ids.csv": f"id,source,translation\nready_male,{READY},Estoy listo.\nready,{READY},Estoy list⟨o|a⟩.\n",
    "unity.csv": "Key,Id,English(en),Spanish(es),Spanish (Mexico)(es-MX),French(fr)\n"
    f"k,1,{READY},Estoy list⟨o|a⟩.,Estoy list⟨o|a⟩.,Je suis prêt.\n",
    "titled.csv": "English,Spanish\n\nsource,translation\nI was lost.,Estaba perdid⟨o|a⟩.\n",
    "locked.xlf": xliff(
        ' mq:locked="locked"><target>Estoy listo.</target>',
        '><seg-source><mrk mtype="seg" mid="1">I was lost.</mrk>'
        '<mrk mtype="seg" mid="2">I was lost.</mrk></seg-source>'
        '<target><g id="1"><mrk mtype="seg" mid="1">Estaba perdid⟨o|a⟩.</mrk></g>'
        '<mrk mtype="seg" mid="2">Estoy solo.</mrk>'
        '</target><sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2" locked="true"/></sdl:seg-defs>',
        '><target>Estoy sol⟨o|a⟩. <sm id="1" translate="no"/>Estoy listo.'
        '<em startRef="1"/> Soy médic⟨o|a⟩.</target>',
        '><target xml:lang="pt">Me sinto cansado.</target>',
        file='target-language="es-419"',
    ),
    "inline.xlf": xliff(
        '><target><bpt id="1">&lt;p&gt;</bpt>'
        'Estoy list⟨o|a⟩<ept id="1">&lt;/p&gt;</ept>Soy médic⟨o|a⟩</target>',
        '><target>Soy el <x id="1"/> favorito.</target>',
    ),
    "select.xlf": '<xliff version="2.2" trgLang="es"><file><unit pgs:switch="plural:n gender:user">'
    '<segment pgs:case="1 feminine"><target>Estás sol⟨o|a⟩.</target></segment>'
    '<segment pgs:case="1 other"><target>Estás solo.</target></segment></unit></file></xliff>',
    "below.vtt": vtt(
        "Estaba perdid⟨o|a⟩\nI was lost", "en la ciudad.\nin the city.", "Estaba cansado.\nHe was tired."
    ),
    "styles.ass": ass(
        (0, 1, "EN", "I was lost."),
        (0, 1, "ES", "Estaba perdid⟨o|a⟩."),
        (0, 2, "EN", "He was tired."),
        (0, 2, "ES", "Estaba cansado."),
    ),
    "layers.ass": ass(
        *(
            (layer, at, "A", rf"{{\bord{layer}}}{text}")
            for at, text in ((1, r"Soy un⟨|a⟩\Nbuen⟨|a⟩"), (2, "médic⟨o|a⟩."))
            for layer in range(3)
        )
    ),
    "dashes.srt": srt("Desde ayer estoy", "-muy cansad⟨o|a⟩.", "Yo estoy...", "- Cansado no.\n- Vale."),
    "letter.txt": "Asunto: Mi viaje\nFecha: 3 de mayo\n\n"
    "Querida Marta:\nEstoy muy content⟨o|a⟩.\nP.D.: Soy médic⟨o|a⟩.\n",
    "chunks.json": json.dumps(
        {
            "speakers": [{"speaker": "A", "text": " Soy médic⟨o|a⟩. Estoy sol⟨o|a⟩."}],
            "chunks": [{"text": " Soy médic⟨o|a⟩."}, {"text": " Estoy sol⟨o|a⟩."}],
        },
        ensure_ascii=False,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_right_words_change(fix, name):
    before, after = before_and_after(CASES[name])
    fixed = fix(name, before, "feminine")
    assert (fixed.text, fixed.problems) == (after, {})


def test_what_stays_says_why(fix):
    assert fix("a.xlf", before_and_after(CASES["locked.xlf"])[0], "f").left == [
        *["it is locked"] * 2,
        "a part of it is protected",
        "its language is pt",
    ]
    assert fix("a.po", CASES["two people.po"], "f").to_review == ["contenta"]


def test_a_regions_own_column_is_the_only_one_checked(fix):
    fixed = fix("a.csv", before_and_after(CASES["unity.csv"])[0], "f", to="es-MX")
    assert fixed.text.endswith("Estoy listo.,Estoy lista.,Je suis prêt.\n") and len(fixed.left) == 2


def test_labels_inside_a_row_give_each_turn_its_voice(fix):
    before, after = before_and_after(
        'translation\n"Mara: Estoy sol⟨o|a⟩.\nTeo: Estoy solo."\nGuardia: Estoy listo.\n'
    )
    assert fix("a.csv", before, "Mara=f").text == after
    assert fix("a.csv", before, "f").text == before


def test_a_voice_that_comes_after_thousands_of_rows_counts_for_the_first(fix):
    rows = "speaker,translation\nAna,Estoy solo.\n" + "Ana,Sí.\n" * 4_500
    assert fix("a.csv", rows + "Tom,No.\n", "f").to_review == ["solo"]
    assert "Estoy sola." in fix("a.csv", rows, "f").text


@pytest.mark.parametrize("write", [assemblyai, deepgram])
def test_every_copy_in_a_recognisers_json_is_corrected(fix, write):
    def saying(text):
        return write([("0", text), ("1", "Io sono il primo.")])

    fixed = fix("a.json", saying("Sono il primo. Sono stanco."), "0=f", to="it")
    assert (fixed.text, fixed.left) == (saying("Sono la prima. Sono stanca."), [])


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        (
            "a.po",
            po(
                ("", "I was here.", "Я был⟨|а⟩ тут. Её нет."),
                header="Content-Type: text/plain; charset=CP1251",
            ),
            "cp1251",
        ),
        (
            "a.po",
            po(("", "I was here.", "Я был⟨|а⟩ тут."), header="Content-Type: text/plain; charset=KOI8-R"),
            "utf-8",
        ),
        (
            "a.xlf",
            '<?xml version="1.0" encoding="koi8-r"?>' + xliff("><target>Я был⟨|а⟩ тут.</target>"),
            "koi8-r",
        ),
    ],
)
def test_a_file_is_read_in_the_encoding_that_it_declares(fix, name, text, encoding):
    before, after = (each.encode(encoding) for each in before_and_after(text))
    assert fix(name, before, "f", to="ru").data == after


@pytest.mark.parametrize(
    ("root", "body", "times"),
    [
        (
            'frameRate="30" frameRateMultiplier="1000 1001"',
            '<p begin="300f" dur="30f">Uno.</p>',
            [(10.01, 11.011)],
        ),
        ('frameRate="25" subFrameRate="2"', '<p begin="100t" end="00:00:03:05.1">Uno.</p>', [(2, 3.22)]),
        (
            'timeBase="smpte" frameRate="30" frameRateMultiplier="1000 1001" dropMode="dropNTSC"',
            '<p begin="00:10:00:00" end="00:11:00:02">Uno.</p>',
            [(599.9994, 660.0594)],
        ),
        (
            "",
            '<div begin="5s" timeContainer="seq"><p dur="2s">Uno.</p><p begin="1s" end="3s">Dos.</p></div>',
            [(5, 7), (8, 10)],
        ),
        (
            "",
            '<div end="4s"><p begin="1s"><span begin="1s">Uno.</span></p>'
            '<p begin="3s" end="9s" dur="5s">Dos.</p></div>',
            [(2, 4), (3, 4)],
        ),
    ],
)
def test_ttml_is_timed_by_its_specification(tmp_path, root, body, times):
    (path := tmp_path / "a.ttml").write_text(f"<tt {root}><body>{body}</body></tt>")
    found = [entry.marks[0][2:4] for passage in read_passages(path) for entry in passage.entries]
    assert found == [pytest.approx(each, abs=0.001) for each in times]


@pytest.mark.parametrize(
    "rename",
    [lambda name: name.replace("/", "\\"), str.upper, lambda name: name.replace("xl/", "my%20book/")],
)
def test_a_workbooks_parts_are_found_under_any_legal_name(fix, rename):
    old = zipfile.ZipFile(io.BytesIO(FORMATS["a.xlsx"][0]([("", "Estoy solo.")])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(
                rename(name),
                data.replace(b"xl/", rename("xl/").encode()) if name.endswith(".rels") else data,
            )
    assert fix("b.xlsx", fix("a.xlsx", file.getvalue(), "f").data).translations == ["Estoy sola."]


@pytest.mark.parametrize(
    ("name", "kind", "text"),
    [
        ("a.mkv", "srt", srt("<i>Estaba</i>\nperdid⟨o|a⟩.", "¿Qué?")),
        ("a.mp4", "srt", srt("Estaba\nperdid⟨o|a⟩.", "¿Qué?")),
        (
            "a.mkv",
            "webvtt",
            "WEBVTT\n\n" + srt("<v Ana>Estaba perdid⟨o|a⟩.", "<v Ana>¿Qué?").replace(",", "."),
        ),
        ("a.mkv", "ass", ass((0, 0, "A", r"Estaba{\i1} perdid⟨o|a⟩."), (1, 2, "A", "¿Qué, tú?"))),
    ],
)
def test_a_videos_track_is_checked_with_its_english_one(fix, name, kind, text):
    before, after = before_and_after(text)
    tracks = ("srt", "eng", srt("I was lost.", "What?")), (kind, "spa", before)
    video = with_subtitles("mp4" if name == "a.mp4" else "matroska", *tracks)
    fixed = fix(name, video, "f", source=(name, video))
    assert "".join(line for line in fixed.text.splitlines(True) if not line.startswith("Format:")) == after
    assert fixed.left == ["subtitle track 1 (en, srt) was not the one chosen"]


def test_a_video_whose_track_is_unclear_lists_them(fix):
    video = with_subtitles("matroska", *[("srt", "spa", srt(text)) for text in ("Hola.", "Estoy solo.")])
    with pytest.raises(InputError, match=r"several subtitle tracks fit; .*`track`: 1 \(es, srt\), 2"):
        fix("a.mkv", video, "f")
    assert fix("a.mkv", video, "f", track=2).text == srt("Estoy sola.")
    with pytest.raises(InputError, match="no subtitle track of text"):
        fix("a.mkv", with_subtitles("matroska"))


def test_a_file_past_the_limit_is_refused_unread(fix):
    with pytest.raises(InputError, match="larger than 64 MB"):
        fix("a.srt", b"\xff" * 64_000_001)
