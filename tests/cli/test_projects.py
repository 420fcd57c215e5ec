"""Many files, a project's cast, and the files that once went wrong."""

from pathlib import Path

import pytest

from sayso.files.document import read_passages
from testkit.processes import records
from tests.support.command import sayso
from tests.support.prerequisites import require
from tests.support.subtitles import before_and_after, srt

PROJECT = """
neutral_style = "-x"
keep = ["el  Jefe"]
terms = ["chida/chido"]

[speaker]
Ana = "woman"
Kim = "nonbinary"
Absent = "man"

[we]
"*" = "feminine"
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def test_a_folder_is_corrected_with_each_files_english_and_a_bad_file_is_left_out(check, tmp_path):
    spanish = srt("Estaba perdido.")
    files = {
        "1.es.srt": spanish,
        "1.en.srt": srt("I was lost."),
        "x/2.es.srt": spanish,
        "x/2.en.srt": srt("He was lost."),
    }
    write(tmp_path, files | {"3.es.ttml": "<tt>", "3.en.srt": "", "film.mp4": "", ".hidden.srt": "-"})
    for _ in range(2):  # The second run does not read the results of the first.
        result = check(
            tmp_path,
            "--speaker",
            "f",
            "--source-file",
            "{name}.en.srt",
            "--out-dir",
            tmp_path / "out",
            "--json",
        )
        causes = {Path(each["file"]).name: each.get("cause") for each in records(result)}
        assert (result.returncode, causes.pop("1.es.srt"), causes.pop("2.es.srt")) == (2, None, None)
        assert (causes.pop("3.es.ttml"), set(causes.values()), len(causes)) == ("unreadable", {"excluded"}, 4)
    written = {path.name: path.read_text() for path in (tmp_path / "out").rglob("*.*")}
    assert written == {"1.es.srt": srt("Estaba perdida."), "2.es.srt": spanish}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.srt", "x/a.srt", "--fix", "b.srt"], "use --out-dir"),
        (["a.srt", "x/a.srt", "--out-dir", "out"], "two results would be written"),
        (["a.srt", "x/a.srt", "--source-file", "en.txt"], "its own English"),
        (["a.srt", "--html", "a.srt"], "would be overwritten"),
        (["a.srt", "--source-file", "en.txt", "--fix", "en.txt"], "would be overwritten"),
        (["a.srt", "--review", "rows.csv"], "is there already"),
        (["empty"], "holds no files"),
    ],
)
def test_no_input_is_overwritten_by_mistake(check, tmp_path, arguments, cause):
    files = {
        "a.srt": srt("Estoy solo."),
        "x/a.srt": srt("Hola."),
        "en.txt": "Hello.",
        "rows.csv": "translation\nHola.",
    }
    write(tmp_path, files)
    (tmp_path / "empty").mkdir()
    result = check(*arguments, "--speaker", "f", cwd=tmp_path)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_a_project_keeps_the_cast_the_style_and_the_words_to_leave_alone(check, tmp_path):
    cues = [
        "ANA: Soy el jefe. Estoy cansad⟨o|a⟩. ¡Qué chid⟨o|a⟩!",
        "KIM: Estamos list⟨o|a⟩s, y yo estoy sol⟨o|x⟩.",
    ]
    before, after = before_and_after(srt(*cues))
    write(tmp_path, {"sayso.toml": "\ufeff" + PROJECT, "season/1.srt": before})
    assert check(tmp_path / "season/1.srt", "--fix", "-").stdout == after
    assert check(tmp_path / "season/1.srt", "--speaker", "Kim=m", "--fix", "-").stdout == after.replace(
        "solx", "solo"
    )
    write(tmp_path, {"season/1.srt": after})
    assert check(tmp_path / "season", "--strict").returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[speakers]", "did you mean `speaker`"),
        ("[speaker]\nAna = feminine", "not TOML"),
        ("[speaker]\nAna = 'tall'", "not a gender"),
        ("keep = 'jefe'", "must be an array"),
        ("version = 2", "upgrade Sayso"),
    ],
)
def test_a_project_file_with_a_mistake_names_it(check, tmp_path, text, cause):
    write(tmp_path, {"cast.toml": text})
    result = check("--project", tmp_path / "cast.toml", input="Hola.")
    assert (result.returncode, "cast.toml: " in result.stderr, cause in result.stderr) == (2, True, True)


def test_the_voices_are_listed_with_how_to_declare_them():
    text = srt("Ana O'Neil: Hola a todos.", "Luis: Hola.", "- Sí.", "ANA O'NEIL: Adiós.")
    found = [(each["name"], each["turns"]) for each in records(sayso("voices", "--json", input=text))]
    assert found == [("Ana O'Neil", 2), ("Luis", 1), (None, 1)]
    assert "--speaker Luis=GENDER" in sayso("voices", input=text).stdout


def test_rttm_has_voices_to_list_and_no_text_to_check(check, tmp_path):
    turns = [("6.5", "one"), ("8", "two"), ("9", "one")]
    text = "".join(f"SPEAKER talk 1 {start} 0.5 <NA> <NA> {name} <NA> <NA>\n" for start, name in turns)
    (path := tmp_path / "talk.rttm").write_text(text)
    found = [(each["name"], each["turns"]) for each in records(sayso("voices", path, "--json"))]
    assert found == [("one", 2), ("two", 1)]
    for result in (check(path), check(input=text)):
        assert (result.returncode, "give it with --voices" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "arguments", [["--addressee", "f", "--we", "f"], ["--person", "you=feminine", "--person", "We=feminine"]]
)
def test_you_and_we_are_declared_by_flag_or_as_persons(check, arguments):
    result = check(*arguments, "--fix", "-", input="Estás solo y estamos listos.")
    assert (result.returncode, result.stdout, "never mentions" in result.stderr) == (
        1,
        "Estás sola y estamos listas.",
        False,
    )


@pytest.fixture(scope="module")
def faults(data):
    require((data.parent / "faults/files").exists(), "there is no faults/files beside SAYSO_DATA")
    return data.parent / "faults"


@pytest.mark.parametrize(
    ("name", "speakers", "changed_lines"),
    [
        ("zoom.vtt", ["Ana Pérez=f"], [5, 13, 17]),
        ("bracket-labels.srt", ["SPEAKER_00=f"], [3, 11]),
        ("label-in-line.srt", ["Ana=f", "Luis=m"], [3]),
        ("dialogue.ass", ["Ana=f"], [6]),
        ("rolling.vtt", ["f"], [15, 18, 22, 23, 26, 30]),
        ("split.srt", ["f"], [7, 11]),
        ("sixty-cues.srt", ["f"], [243]),
        ("unpunctuated.srt", ["f"], []),
        ("cp1252.srt", ["f"], [3, 7]),
        ("numeric-speaker.jsonl", ["1=f"], [1]),
        ("named-rows.csv", ["*=f"], [2, 3]),
        ("named-rows.csv", ["f"], []),
    ],
)
def test_files_that_once_went_wrong(check, faults, tmp_path, name, speakers, changed_lines):
    flags = [f"--speaker={each}" for each in speakers] + ["--encoding=cp1252"] * name.startswith("cp1252")
    assert check(faults / "files" / name, *flags, "--out-dir", tmp_path).returncode == bool(changed_lines)
    old, new = ((folder / name).read_bytes().splitlines() for folder in (faults / "files", tmp_path))
    assert [
        number for number, pair in enumerate(zip(old, new, strict=True), 1) if pair[0] != pair[1]
    ] == changed_lines


@pytest.mark.parametrize(("language", "flagged"), [("es", [1, 3, 14, 27, 28, 35]), ("de", [35, 36])])
def test_the_interview_is_right_but_for_known_flags(text_server, faults, tmp_path, language, flagged):
    cast = [
        "--speaker",
        "Ana=f",
        "--speaker",
        "Maya=f",
        "--speaker",
        "Tom=m",
        "--addressee",
        "f",
        "--we",
        "Ana=f",
        "--we",
        "Maya=f",
    ]
    scene, out = faults / "scene", tmp_path / "fixed.srt"
    files = [scene / f"scene.{language}.srt", "--source-file", scene / "scene.en.srt", "--fix", out]
    found = records(sayso("check", *files, "--to", language, "--server", text_server, "--json", *cast))
    cues = zip(
        *(
            path.read_text("utf-8").strip().split("\n\n")
            for path in (out, scene / f"expected.{language}.srt")
        ),
        strict=True,
    )
    assert [number for number, (ours, theirs) in enumerate(cues, 1) if ours != theirs] == flagged
    for number in flagged:  # Its sentence may start in the cue before.
        assert max((each for each in found if each["line"] <= 4 * number), key=lambda each: each["line"])[
            "needs_review"
        ]


@pytest.mark.parametrize("source", [".", "{name}.en.srt"])
def test_each_file_takes_its_own_english_or_none(check, tmp_path, source):
    spanish = dict.fromkeys(["1.es.srt", "1.es.vtt", "x/1.es.srt", "y/1.es.srt"], srt("Estaba perdido."))
    write(tmp_path, spanish | {"1.en.srt": srt("I was lost."), "x/1.en.srt": srt("He was lost.")})
    result = check(*spanish, "--speaker", "f", "--source-file", source, "--json", cwd=tmp_path)
    verdicts = ["misgendered", "misgendered", "unmarked", "not_checked"]
    assert (result.returncode, [each["verdict"] for each in records(result)]) == (2, verdicts)


def test_one_files_voices_are_not_given_to_another(check, tmp_path):
    write(tmp_path, {"1.srt": srt("Hola."), "2.srt": srt("Adiós."), "v.csv": "cue,speaker\n1,Ana\n"})
    assert "its own voices" in check("1.srt", "2.srt", "--voices", "v.csv", cwd=tmp_path).stderr


def test_the_files_of_real_tools(text_server, faults, tmp_path):
    for line in (faults / "formats/cases.tsv").read_text().splitlines()[1:]:
        name, flags, expected = line.split("\t")
        flags = [*flags.split()[:-1], tmp_path / name, "--server", text_server]
        assert sayso("check", faults / "formats" / name, *flags).returncode < 2
        read = _cells if name.endswith(".xlsx") else Path.read_bytes
        assert read(tmp_path / name) == read(faults / "formats" / expected), name


def _cells(path):
    return [entry.translation for passage in read_passages(path) for entry in passage.entries]
