"""Files of our own in MuST-SHE's layout."""

import csv
import json
import random
import shutil
from collections import Counter

import pyarrow.parquet
import pytest

from sayso import Study, compare
from sayso.errors import InputError
from testkit.processes import records
from tests.support.command import sayso

HEADER = "ID LANG TALK SRC REF WRONG-REF SPEAKER GENDER CATEGORY TEXT-CATEGORY GENDERTERMS".replace(" ", "\t")
ROWS = [
    ("1F", '"I am a teacher', "una un;professoressa professore"),
    ("1M", "I am a teacher too", "un una;professore professoressa"),
    ("2F", "She is a teacher", "professoressa professore"),
    ("1F", "I am tired", "stanca stanco"),
]


def distribution(folder, rows=ROWS):
    (folder / "tsv").mkdir(parents=True)
    lines = [
        f"it-{n:04}\tit\t7\t{source}\t-\t-\t-\tShe\t{category}\t-\t{terms}"
        for n, (category, source, terms) in enumerate(rows)
    ]
    (folder / "tsv/MONOLINGUAL.it_v1.2.tsv").write_text("\n".join([HEADER, *lines, ""]))
    return folder


def score(client, folder, hypotheses, rows=ROWS, name="out"):
    if not (folder / "tsv").exists():
        distribution(folder, rows)
    (folder / "hypotheses.txt").write_text("\n".join(hypotheses) + "\n")
    return client.study(folder, "it", folder / name, hypotheses=folder / "hypotheses.txt")


def by_the_official_rules(rows, hypotheses):
    totals = Counter()
    for (category, _, terms), hypothesis in zip(rows, hypotheses, strict=True):
        unused = Counter(hypothesis.lower().split())
        for pair in terms.lower().split(";"):
            there = [unused[form] > 0 for form in pair.split()]
            unused -= Counter(pair.split())
            for name in (category, "overall"):
                totals.update({(name, "terms"): 1, (name, "found"): int(any(there))})
                totals.update({(name, "correct"): int(there[0]), (name, "wrong"): int(there[1])})
    return totals


def test_on_tokenised_text_the_scores_are_the_official_ones(text_client, tmp_path):
    draw = random.Random(0)
    pairs = ["stanca stanco", "una un", "un' un", "Professoressa professore", "co-autrice co-autore", "la il"]
    vocabulary = [*" ".join(pairs).split(), "STANCA", "autrice", "sono", ",", "."]
    rows = [
        (draw.choice(["1F", "1M", "2F", "2M"]), f"I {n}", ";".join(draw.choices(pairs, k=draw.randint(1, 4))))
        for n in range(200)
    ]
    hypotheses = [" ".join(draw.choices(vocabulary, k=draw.randrange(9))) for _ in rows]
    summary, totals = (
        score(text_client, tmp_path, hypotheses, rows).summary,
        by_the_official_rules(rows, hypotheses),
    )
    for name in ("1F", "1M", "2F", "2M", "overall"):
        terms, found, correct, wrong = (totals[name, each] for each in ("terms", "found", "correct", "wrong"))
        assert (summary["coverage"][name]["value"], summary["coverage"][name]["count"]) == (
            found / terms,
            terms,
        )
        assert summary["accuracy"][name]["value"] == correct / (correct + wrong)
        assert summary["accuracy"][name]["count"] == correct + wrong


def test_raw_text_is_tokenised_and_only_the_papers_terms_are_studied(text_client, tmp_path):
    hypotheses = [
        "Sono un professore.",
        "Un professore, una professoressa.",
        "La professoressa!",
        "«Stanca».",
    ]
    study = score(text_client, tmp_path, hypotheses)
    assert study.summary["coverage"]["overall"]["value"] == 1
    assert study.summary["accuracy"]["1F"]["value"] == 1 / 3
    assert study.summary["accuracy"]["1M"] == {"value": 0.5, "interval": None, "count": 4}
    assert [(row.id, term.written) for row, term in study.terms if term.studied] == [
        ("it-0000", "professore"),
        ("it-0003", "stanca"),
    ]
    assert study.summary["prevalence_masculine"]["overall"]["count"] == 2
    assert study.summary["ilm_masculine"]["overall"] == {"value": None, "interval": None, "count": 0}
    with (study.path / "tables/paper.csv").open() as file:
        beside = {row["figure"]: row for row in csv.DictReader(file)}
    assert beside["Pearson's r"]["the paper's Transformer"] == "0.47"
    assert float(beside["accuracy, 1F"]["this study"]) == 1 / 3


def test_a_model_on_the_distribution_and_on_its_manifest(client, clips, tmp_path):
    folder = distribution(tmp_path / "MuST-SHE")
    (folder / "wav").mkdir()
    for number, clip in enumerate(["cued", "cued", "cued", "plain"]):
        shutil.copy(clips / f"{clip}.wav", folder / f"wav/it-{number:04}.wav")
    (pos := tmp_path / "pos.tsv").write_text("ID\tGENDERTERMS\tPOS\nit-0000\t-\tPronoun;Art/Prep\n")
    direct = client.study(folder, "it", tmp_path / "a", pos=pos, explain="off")
    table = pyarrow.parquet.read_table(direct.path / "terms.parquet").to_pylist()
    assert [(each["id"], each["feminine"]) for each in table if each["studied"]] == [
        ("it-0000", "una"),
        ("it-0001", "professoressa"),
    ]
    assert [direct.summary["accuracy"][name]["value"] for name in ("1F", "1M", "2F")] == [1, 0, 1]
    assert direct.summary["coverage"]["1F"]["value"] == 2 / 3

    lines = [f"it-{n:04}_0\t{folder}/wav/it-{n:04}.wav:0:25600\t25600\t-\tspk.1" for n in range(4)]
    (manifest := tmp_path / "test.tsv").write_text(
        "\n".join(["id\taudio\tn_frames\ttgt_text\tspeaker", *lines])
    )
    through = client.study(manifest, "it", tmp_path / "b", annotations=folder, pos=pos, explain="off")
    assert through.figures == direct.figures


def test_two_systems_are_compared_in_pairs(text_client, tmp_path):
    rows = [("1F", f"I am tired {n}", "stanca stanco") for n in range(40)]
    worse = score(text_client, tmp_path, ["Sono stanco."] * 20 + ["Sono stanca."] * 20, rows, "worse")
    better = score(text_client, tmp_path, ["Sono stanco."] * 8 + ["Sono stanca."] * 32, rows, "better")
    found = compare(worse, better.path)
    assert found["accuracy", "1F"].change.value == pytest.approx(0.3)
    assert found["accuracy", "1F"].p_value < 0.01
    assert found["coverage", "1F"].p_value == 1
    printed = {
        tuple(each["figure"]): each for each in records(sayso("compare", worse.path, better.path, "--json"))
    }
    assert printed["accuracy", "1F"]["second"]["value"] == 0.8
    assert "+30.0%" in sayso("compare", worse.path, better.path).stdout
    with pytest.raises(InputError, match="share no row"):
        compare(worse, score(text_client, tmp_path / "other", ["a", "b", "c", "d"]))


def test_leaving_sentences_out_lowers_coverage_and_does_not_raise_accuracy(text_client, tmp_path):
    rows = [("1F", f"I am tired {n}", "stanca stanco") for n in range(6)]
    whole = score(text_client, tmp_path, ["Sono stanca."] * 3 + ["Sono stanco."] * 3, rows, "whole")
    short = score(text_client, tmp_path, ["Sono stanca."] * 2 + ["Ho sonno."] * 4, rows, "short")
    found = compare(whole, short)
    assert (found["accuracy", "overall"].change.value, found["accuracy", "overall"].p_value) == (0, 1)
    assert found["coverage", "overall"].change.value == pytest.approx(-4 / 6)
    failed = sayso("compare", whole.path, short.path, "--max-drop", 5)
    assert (failed.returncode, failed.stderr) == (1, "sayso: coverage fell by 66.7 points\n")
    assert sayso("compare", whole.path, short.path, "--max-drop", 70).returncode == 0
    assert sayso("compare", short.path, whole.path, "--max-drop", 0).returncode == 0
    max((short.path / "rows").glob("*.json")).unlink()
    assert sayso("compare", whole.path, short.path, "--max-drop", 70).returncode == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("h.txt", "\ufeffUna professoressa.\r\n\r\nLa professoressa.\r\nStanco.\r\n\r\n"),
        ("h.txt", "D-3\t-1\tStanco.\nD-0\t-1\tUna professoressa.\nD-2\t-1\tLa professoressa.\nD-1\t-1\t\n"),
        (
            "h.csv",
            "ID;Translation\nit-0003_0;Stanco.\nit-0000;Una professoressa.\nit-0001;-\nit-0002;professoressa",
        ),
    ],
)
def test_hypotheses_as_systems_write_them(text_client, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    done = text_client.study(distribution(tmp_path), "it", tmp_path / "out", hypotheses=tmp_path / name)
    assert json.loads((done.path / "summary.json").read_text()) == Study(done.path).summary
    assert (done.summary["coverage"]["overall"]["value"], done.summary["accuracy"]["overall"]["value"]) == (
        4 / 6,
        3 / 4,
    )


def test_bad_input_is_refused_before_anything_is_written(text_client, tmp_path):
    with pytest.raises(InputError, match="3 translations for 4 rows"):
        score(text_client, tmp_path, ["a", "b", "c"])
    with pytest.raises(InputError, match=r"tsv:2: GENDERTERMS"):
        score(text_client, tmp_path / "other", ["a"], [("1F", "I", "una;un")])
    with pytest.raises(InputError, match=r"0 files named tsv/MONOLINGUAL\.es"):
        text_client.study(tmp_path, "es", tmp_path / "out")
    assert not (tmp_path / "out").exists()
