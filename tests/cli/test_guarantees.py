"""For every format: no file is lost, nobody gets another's gender, and everything is accounted for."""

import csv
import html
import random
import re
from pathlib import Path

import pytest

from testkit.processes import records
from tests.support.subtitles import before_and_after
from tests.support.writers import FORMATS, result_name, texts, write

SENTENCES = [
    "Hoy estoy cansad⟨o|a⟩.",
    "Creo que soy ⟨el mejor médico|la mejor médica⟩ de aquí.",
    "Yo estoy list⟨o|a⟩, de verdad.",
    "Soy un⟨|a⟩ buen⟨|a⟩ profesor⟨|a⟩.",
]
NAMES = ["Ana", "TOM", "Łucja", "Dr. Okoye", "SPEAKER_01", "María de los Ángeles Ruiz de la Torre y Mendoza"]
WORDS = [
    "harta",
    "así,",
    "y;",
    '"rota"',
    "<ya>",
    "A&B",
    "&amp;",
    "{sí}",
    "\\N",
    "]]>",
    "-->",
    "ñ’",
    "_x0041_",
    "|",
]

pytestmark = [pytest.mark.parametrize("seed", range(2)), pytest.mark.parametrize("name", FORMATS)]


@pytest.fixture
def rng(name, seed, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / ".cache"))
    return random.Random(f"{name}{seed}")


def conversation(rng, voices):
    """Turns in the masculine, and what each would be in the feminine. Every voice speaks."""
    said = [
        (voice, before_and_after(rng.choice(SENTENCES))) for voice in rng.sample(voices * 2, 2 * len(voices))
    ]
    return [(voice, text) for voice, (text, _) in said], [feminine for _, (_, feminine) in said]


def contents(folder):
    return {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and ".cache" not in path.parts
    }


def test_an_output_replaces_only_its_own_file_or_its_own_result(check, rng, name, tmp_path):
    turns, feminine = conversation(rng, [""])
    own, out = write(tmp_path / "own", name, turns), tmp_path / result_name(name)
    other = write(tmp_path / "other", name, [*turns, ("", "Hola.")])
    assert check(other, "--speaker", "f", "--fix", out).returncode == 1
    (english := tmp_path / "en.txt").write_text("I am tired.\n" * len(turns))
    (empty := tmp_path / "empty.txt").write_text(rng.choice(["", "\n", " \r\n\r\n"]))
    (link := tmp_path / f"link{out.suffix}").symlink_to(english)
    before = contents(tmp_path)
    for arguments in (
        [own, "--fix", out],
        [own, "--html", out],
        [own, "--fix", other],
        [own, "--html", own, "--force"],
        [own, "--source-file", english, "--fix", rng.choice([english, link]), "--force"],
        [own, other, "--out-dir", own.parent, "--force"],
        [empty, "--fix", out, "--force"],
        [
            empty,
            "--out-dir",
            tmp_path / "new",
            "--html",
            tmp_path / "new.html",
            "--review",
            tmp_path / "new.csv",
        ],
        ["--fix", own, "--force"],
    ):
        assert (check(*arguments, "--speaker", "f").returncode, contents(tmp_path)) == (2, before), arguments

    for flags in (["--speaker", "n", "--force"], ["--speaker", "m"], ["--speaker", "f"]):
        assert check(own, "--fix", out, *flags).returncode < 2
    assert texts(name, out.read_bytes(), turns) == feminine
    out.write_bytes(typed := out.read_bytes() + b"\n")
    assert (check(own, "--speaker", "n", "--fix", out).returncode, out.read_bytes()) == (2, typed)


def test_a_sheet_is_kept_and_applied_whole_with_the_very_words(check, rng, name, tmp_path):
    turns, _ = conversation(rng, [""])
    paths, sheet = [write(tmp_path / each, name, turns) for each in ("one", "two")], tmp_path / "sheet.csv"
    for gender in ("n", "f"):
        assert check(*paths, "--speaker", gender, "--review", sheet).returncode == 1
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))

    def save(rows):
        with sheet.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    wordings = [" ".join(["muy", *rng.sample(WORDS, rng.randint(1, 5))]) for _ in turns]
    decided = [row | {"wording": each} for row, each in zip(rows, wordings * 2, strict=True)]
    for typed, arguments in (
        (
            [rows[0] | {rng.choice(["reason", "proposed", "context"]): "ask Kim"}, *rows[1:]],
            ["--review", sheet],
        ),
        (decided, ["--review", sheet, "--force"]),
        ([*decided, decided[-1]], ["--apply", sheet]),
    ):
        save(typed)
        before = contents(tmp_path)
        assert (check(*paths, "--speaker", "f", *arguments).returncode, contents(tmp_path)) == (2, before)

    save(decided)
    assert check(*paths, "--apply", sheet).returncode == 0
    wanted = [
        text.replace(row["written"], row["wording"]) for (_, text), row in zip(turns, decided, strict=False)
    ]
    for path in (each.with_name(result_name(name)) for each in paths):
        assert texts(name, path.read_bytes(), turns) == wanted
        assert " ".join(each["translation"] for each in records(check(path, "--json"))) == " ".join(
            wanted
        ) or (name == "cdata.xlf" and "]]>" in "".join(wanted))


def test_nobody_gets_anothers_gender(check, rng, name, tmp_path):
    voices = rng.sample(NAMES, rng.randint(2, 4))
    turns, feminine = conversation(rng, voices)
    masculine, her = [text for _, text in turns], voices[0]
    hers = [new if voice == her else old for (voice, old), new in zip(turns, feminine, strict=True)]
    paths = [write(tmp_path / "in" / each, name, turns) for each in ("a", "b")]

    def fixed(number, *flags):
        found = records(check(paths[number], "--json", "--out-dir", tmp_path / "out", "--force", *flags))
        return texts(name, (tmp_path / "out" / result_name(name)).read_bytes(), turns), found

    said, found = fixed(0, "--speaker", "f")
    assert (said, {each["needs_review"] for each in found}) == (masculine, {True})
    assert fixed(0, "--speaker", "*=f")[0] == feminine
    assert fixed(0, "--speaker", f"{her}=f")[0] == hers

    for path, gender in zip(paths, ("feminine", "masculine"), strict=True):
        path.with_name("sayso.toml").write_text(f'[speaker]\n"{her}" = "{gender}"\n', "utf-8")
    found = records(check(*rng.sample(paths, 2), "--json"))
    for path, wanted in zip(paths, (hers, masculine), strict=True):
        corrected = " ".join(each["corrected"] for each in found if each["file"] == str(path))
        assert re.sub("|".join(f"{re.escape(each)}: " for each in voices), "", corrected) == " ".join(wanted)


def test_everything_is_checked_or_listed(check, rng, name, tmp_path):
    select, english = (
        "{g, select, female {Estoy sola} other {Estoy solo}}",
        "This one was not translated at all.",
    )
    odd = [english, *[f"{select}."] * (name != "a.ass")]  # There, braces hold comments.
    turns = conversation(rng, [""])[0] + [("", each) for each in odd]
    rng.shuffle(turns)
    path, folder = write(tmp_path / "in", name, turns), tmp_path / "in"
    others = {"broken.ttml": "<tt>", "empty.srt": "", "notes.docx": "PK", "other.pt.srt": "Estou cansado."}
    for each, text in others.items():
        (folder / each).write_text(text)
    arguments = [path, folder, "--speaker", "f"]

    found = records(check(*arguments, "--json", "--html", page := tmp_path / "report.html"))
    left = [each for each in found if each["verdict"] in ("not_checked", "wrong_language")]
    assert {each["file"] for each in found} == {str(path), *(str(folder / each) for each in others)}
    assert (len(found), len(left)) == (len(turns) + len(others), len(odd) + len(others))
    result, report = check(*arguments, "--diff"), html.unescape(page.read_text())
    for each in left:
        reason = each.get("reason", "in another language")
        assert reason in result.stderr and reason[1:] in report and Path(each["file"]).name in report
    assert result.returncode == 2

    path = write(tmp_path / "odd", name, [("", each) for each in odd])
    assert check(path, "--speaker", "f").returncode == 2
