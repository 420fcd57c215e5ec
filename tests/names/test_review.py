import csv

import pytest

from sayso.errors import InputError
from sayso.workflows.names.publishing import score_sheets
from sayso.workflows.names.review import agreement, export_sheets, read_sheets, share_of_yes
from testkit.processes import records
from tests.support.command import sayso


@pytest.fixture
def mined(parsing_client, german, tmp_path):
    return parsing_client.names(german, "de", tmp_path / "mined").path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheet(path, answers, separator=","):
    rows = [("Sample", "LINE", "Answer"), *(("precision-title_copy", str(n), a) for n, a in answers.items())]
    path.write_text("My review\n\n" + "".join(separator.join(row) + "\r\n" for row in rows))
    return path


def test_sheets_go_out_and_come_back(mined, tmp_path):
    assert sayso("review", "export", mined, "--out", tmp_path / "sheets").returncode == 0
    path = tmp_path / "sheets/precision-title_copy.csv"
    rows = rows_of(path)
    assert {(row["line"], row["names"]) for row in rows} == {("1", "Tom"), ("7", "Tom"), ("9", "Boston")}
    assert not any(row["source"].startswith("=") for row in rows)
    assert {row["line"] for row in rows_of(tmp_path / "sheets/false_negatives-spacy_person.csv")} == {
        "8",
        "9",
        "10",
    }
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"answer": "Yes" if row["names"] == "Tom" else "n"} for row in rows)
    (summary,) = records(sayso("review", "score", mined, tmp_path / "sheets", "--json"))
    assert summary["review"]["precision-title_copy"]["value"] == pytest.approx(2 / 3)
    assert summary["review"]["coreference-all"]["value"] is None
    assert "0.67" in (mined / "report.html").read_text()
    with pytest.raises(InputError, match="may hold answers"):
        export_sheets(mined, tmp_path / "sheets")


def test_a_seed_gives_its_own_sample(mined, tmp_path):
    def drawn(seed, name):
        return rows_of(export_sheets(mined, tmp_path / name, size=1, seed=seed)[0])[0]["line"]

    first = [drawn(seed, f"a{seed}") for seed in range(6)]
    assert first == [drawn(seed, f"b{seed}") for seed in range(6)]
    assert len(set(first)) > 1


def test_another_corpus_s_sheet_is_refused(mined, tmp_path):
    with pytest.raises(InputError, match="line 8 is not in precision-title_copy"):
        score_sheets(mined, [sheet(tmp_path / "a.csv", {1: "y", 8: "y"})])
    assert not (mined / "labels.json").exists()


@pytest.mark.parametrize(
    ("answers", "message"),
    [({1: "maybe"}, ":4: 'maybe' is not an answer"), ({1: ""}, "no answers"), ({"x": "y"}, "not as it was")],
)
def test_bad_sheets(tmp_path, answers, message):
    with pytest.raises(InputError, match=message):
        read_sheets([sheet(tmp_path / "a.csv", answers)])


def test_wilson_s_interval():
    assert share_of_yes({n: n < 81 for n in range(100)}).interval == pytest.approx((0.7222, 0.8749), abs=1e-4)
    assert share_of_yes(dict.fromkeys(range(100), False)).interval == pytest.approx((0, 0.037), abs=1e-4)


def test_cohen_s_kappa(tmp_path):
    """Both say yes 20 times and no 15 times, and they differ 5 and 10 times: (0.7 - 0.5) / (1 - 0.5)."""
    pairs = ["yy"] * 20 + ["yn"] * 5 + ["ny"] * 10 + ["nn"] * 15
    one = sheet(tmp_path / "a.csv", {n: pair[0] for n, pair in enumerate(pairs)} | {99: "y"})
    other = sheet(tmp_path / "b.csv", {n: pair[1] for n, pair in enumerate(pairs)}, ";")
    kappa = agreement(one, other)
    assert (kappa.value, kappa.count) == (pytest.approx(0.4), 50)
    assert kappa.interval[0] < 0.4 < kappa.interval[1]
    assert "0.40" in sayso("review", "agree", one, other).stdout
