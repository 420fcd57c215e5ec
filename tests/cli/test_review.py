"""--diff, --review, --apply and --html."""

import csv
import hashlib
import re
import subprocess
import zlib

import openpyxl
import pytest

from tests.support.command import sayso
from tests.support.formats import FILES
from tests.support.subtitles import before_and_after, srt

CUES = ["ANA: Soy <i>un buen</i>", "médico.", "Estaba perdido.", "=1+1 <b>&lt;script&gt;</b> Estoy solo."]


@pytest.fixture
def episode(tmp_path):
    (path := tmp_path / "episode.srt").write_text(srt(*CUES), "utf-8")
    return path


def read(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def decide(sheet, *decisions, delimiter=","):
    rows = [row | decision for row, decision in zip(read(sheet), decisions, strict=True)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))


def test_a_diff_changes_nothing_and_patch_makes_the_fix_of_it(check, episode, tmp_path):
    check(episode, "--speaker", "f", "--fix", tmp_path / "fixed.srt")
    result = check(episode.name, "--speaker", "f", "--diff", cwd=tmp_path)
    assert (result.returncode, episode.read_text()) == (1, srt(*CUES))
    assert "@@ -7,1 +7,1 @@\n-médico.\n+médica.\n" in result.stdout
    subprocess.run(
        ["git", "apply", "--unidiff-zero", "-p0"], input=result.stdout.encode(), cwd=tmp_path, check=True
    )
    assert episode.read_text() == (tmp_path / "fixed.srt").read_text()


def test_only_accepted_changes_are_made_with_the_reviewers_wording(check, episode, tmp_path):
    check(episode, "--speaker", "Ana=f", "--review", sheet := tmp_path / "review.csv")
    rows = read(sheet)
    assert [(row["kind"], row["time"], row["voice"], row["written"], row["proposed"]) for row in rows] == [
        ("change", "00:00:00.000", "ANA", "un buen médico", "una buena médica"),
        ("doubt", "00:00:04.000", "ANA", "perdido", "perdida"),
        ("change", "00:00:06.000", "ANA", "solo", "sola"),
    ]
    assert rows[2]["context"] == "'=1+1 <script> Estoy [solo]."
    decide(sheet, {"wording": "una gran <doctora>"}, {"accept": " Sí "}, {}, delimiter=";")
    assert check(episode, "--review", sheet).returncode == 2  # The decisions would be lost.

    result = sayso("check", episode, "--apply", sheet)
    assert (result.returncode, result.stdout) == (0, "2 of 3 rows accepted and applied\n")
    fixed = srt("ANA: Soy <i>una gran</i>", "&lt;doctora>.", "Estaba perdida.", CUES[3])
    assert episode.read_text() == fixed
    again = sayso("check", episode, "--apply", sheet)
    assert (again.returncode, "has changed since" in again.stderr, episode.read_text()) == (2, True, fixed)


def test_a_workbook_sheet_holds_no_formula_and_is_applied(check, episode, tmp_path):
    check(episode, "--speaker", "f", "--review", sheet := tmp_path / "review.xlsx")
    workbook = openpyxl.load_workbook(sheet)
    assert {cell.data_type for row in workbook.active for cell in row if cell.value} == {"s", "n"}
    workbook.active["J4"] = True
    workbook.save(sheet)
    assert sayso("check", episode, "--apply", sheet, "--fix", "-").stdout == srt(*CUES).replace(
        "solo", "sola"
    )


def test_accepting_every_change_gives_the_fix_in_every_format(check, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(before_and_after(text)[0], "utf-8")
    check(folder, "--speaker", "Ana=f", "--review", sheet := tmp_path / "review.csv")
    decide(sheet, *({"accept": "yes" if row["kind"] == "change" else "no"} for row in read(sheet)))
    assert sayso("check", folder, "--apply", sheet, "--out-dir", tmp_path / "out").returncode == 0
    for name, text in FILES.items():
        assert (tmp_path / "out" / name).read_text("utf-8") == before_and_after(text)[1]


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"accept": "maybe"}, "write yes or no"),
        ({"accept": "yes", "proposed": ""}, "nothing is proposed"),
        ({"key": "v1 edited"}, "was edited"),
        ({"key": "v2 0 0"}, "upgrade Sayso"),
    ],
)
def test_a_sheet_that_cannot_be_followed_changes_nothing(check, episode, tmp_path, decision, cause):
    check(episode, "--speaker", "f", "--review", sheet := tmp_path / "review.csv")
    decide(sheet, {"accept": "yes"}, decision, {})
    result = sayso("check", episode, "--apply", sheet)
    assert (result.returncode, cause in result.stderr, episode.read_text()) == (2, True, srt(*CUES))


def test_a_sheet_of_version_1_is_applied(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"Hola.\nEstoy solo.\n")
    (sheet := tmp_path / "review.csv").write_text(
        "file,proposed,accept,key\na.txt,sola,yes,v1 39f369e6e19c5266 0f000411 1 6-10\n"
    )
    assert sayso("check", path, "--apply", sheet).returncode == 0
    assert path.read_text() == "Hola.\nEstoy sola.\n"


def test_the_report_shows_each_item_as_text(check, episode, tmp_path):
    check(episode, "--speaker", "f", "--html", page := tmp_path / "report.html")
    html = page.read_text("utf-8")
    assert ("<ins>una buena médica</ins>" in html, "2 changes, 1 doubt" in html, "<script" in html) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("name", "text", "terms"),
    [
        ("a.json", '{"text": "Estoy sol⟨o|a⟩.", "chunks": [{"text": "Estoy sol⟨o|a⟩."}]}', 1),
        ("a.ass", "[Events]\n" + "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,Estoy sol⟨o|a⟩.\n" * 2, 2),
    ],
)
def test_a_sheet_of_version_1_may_point_at_any_copy_of_a_text(check, tmp_path, name, text, terms):
    before, after = before_and_after(text)
    (path := tmp_path / name).write_text(before)
    start = f"v1 {hashlib.sha256(before.encode()).hexdigest()[:16]} {zlib.crc32(b'solo'):08x} 0"
    rows = [f"{name},sola,yes,{start} {each.start()}-{each.end()}\n" for each in re.finditer("solo", before)]
    (sheet := tmp_path / "sheet.csv").write_text("file,proposed,accept,key\n" + "".join(rows[:terms]))
    assert (check(path, "--apply", sheet).returncode, path.read_text()) == (0, after)
