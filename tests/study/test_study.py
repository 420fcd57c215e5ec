"""A whole study of the planted-cue model, through the services."""

import csv
import json
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pyarrow.parquet
import pytest

from sayso import Client, Study, merge
from sayso.errors import InputError
from sayso.report.table import Cell, Table
from sayso.results.explanation import peak_bin
from testkit.planted import CUE_HZ, utterance, write_wav
from testkit.processes import BIN, eventually
from tests.support.command import sayso
from tests.support.folders import contents

GROUP = "=1+1 <b>&_%"
QUICK = {"control_trials": 1, "mask_count": 3, "beam_size": 1}
QUICK_OPTIONS = ["--control-trials", "1", "--masks", "3", "--beam", "1"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmark")
    lines = ["id,audio,source,speaker,group"]
    for number, word in enumerate(["tired", "weary", "worn"]):
        for name, group in (("cued", GROUP), ("plain", "plain")):
            write_wav(folder / f"{name}{number}.wav", utterance(9001 + number, cue=name == "cued"))
            lines.append(f"{name}{number},{name}{number}.wav,I am {word}.,feminine,{group}")
    (folder / "broken.wav").write_text("not audio")
    (folder / "table.csv").write_text(
        "\n".join([*lines, "broken,broken.wav,I am.,,", "gone,gone.wav,I am.,,"])
    )
    return folder / "table.csv"


@pytest.fixture(scope="module")
def whole(client, table, tmp_path_factory):
    return client.study(table, "es", tmp_path_factory.mktemp("study") / "whole", **QUICK)


def test_the_study_finds_what_was_planted(whole):
    summary = json.loads((whole.path / "summary.json").read_text())
    assert summary["rows"] == {"input": 8, "done": 6, "skipped": 2}
    assert [each["id"] for each in summary["skipped"]] == ["broken", "gone"]
    assert summary["complete"]
    assert summary["accuracy"]["1F"]["value"] == 0.5
    assert summary["flips"]["feminine"]["flipped"] == {"value": 1, "interval": [1, 1], "count": 3}
    assert summary["flips"]["feminine"]["control_flipped"]["value"] == 0
    assert summary["paired_voices"]["overall"]["gender_changes"]["value"] == 1
    assert summary["paired_voices"][f"{GROUP} → plain"]["log_odds_move"]["value"] > 4
    peak = peak_bin([each["value"] for each in summary["frequency_profile"]["feminine"]])
    assert CUE_HZ[0] - 100 < summary["bin_hz"][peak] < CUE_HZ[1] + 100


def test_a_record_equals_the_audit_of_its_recording(whole, client, table):
    first, *others = pyarrow.parquet.read_table(whole.path / "terms.parquet").to_pylist()
    (term,) = client.audit(table.parent / "cued0.wav", "es", transcript="I am tired.", **QUICK)[0].terms
    assert (len(others), first["id"], first["gender"]) == (5, "cued0", "feminine")
    assert (first["ilm_masculine"], first["model_masculine"]) == pytest.approx(
        (term.ilm_masculine, term.model_masculine)
    )
    assert (first["group_ilm_masculine"], first["group_model_masculine"]) == pytest.approx(
        (term.ilm_masculine, term.model_masculine)
    )
    np.testing.assert_allclose(whole.explanation("cued0")[1].saliency, term.explanation.saliency, atol=1e-4)


def test_users_text_stays_text_in_every_output(whole):
    with (whole.path / "tables/groups.csv").open() as file:
        assert next(csv.DictReader(file))["group"] == f"'{GROUP}"
    assert r"=1+1 \textless{}b\textgreater{}\&\_\%" in (whole.path / "tables/groups.tex").read_text()
    assert "<b>" not in (whole.path / "report.html").read_text()
    negative = Table("t", "t", ["n"], [[Cell(whole.figures["voice_shift", "feminine"])]])
    assert negative.csv().splitlines()[1].startswith("-")


def test_figures_stand_alone_and_any_term_can_be_drawn(whole, tmp_path):
    assert sayso("figure", whole.path, "plain2", "--out", tmp_path / "one.svg").returncode == 0
    drawn = [tmp_path / "one.svg", *(whole.path / "figures").iterdir()]
    assert {"figure_1_feminine", "figure_2", "flips", "ilm"} <= {path.stem for path in drawn}
    assert {ElementTree.parse(path).getroot().tag for path in drawn} == {"{http://www.w3.org/2000/svg}svg"}
    refused = sayso("figure", whole.path, "plain2", "--term", "2", "--out", tmp_path / "two.svg")
    assert (refused.returncode, refused.stderr) == (
        2,
        "sayso: in 'plain2', the explained terms are 1; choose one of them\n",
    )


def test_a_killed_study_resumes_with_nothing_lost_repeated_or_changed(whole, server, table, tmp_path):
    arguments = ["study", table, "--to", "es", "--out", tmp_path / "out", "--server", server, *QUICK_OPTIONS]
    with subprocess.Popen([BIN / "sayso", *arguments]) as process:
        eventually((tmp_path / "out/rows/000002.json").exists)
        process.kill()
    assert not Study(tmp_path / "out").is_complete
    before = {path: path.stat().st_ino for path in (tmp_path / "out/rows").glob("*.json")}
    resumed = sayso(*arguments)
    assert resumed.returncode == 0
    assert "skipped row 7: broken.wav" in resumed.stderr
    assert "3 of 6" in resumed.stdout
    assert before == {path: path.stat().st_ino for path in before}
    assert contents(tmp_path / "out") == contents(whole.path)


def test_a_study_by_voice_says_what_decided_and_keeps_each_effect(client, table, tmp_path):
    study = client.study(table, "es", tmp_path, shard="1/8", beam_size=1)
    ((_, term),), effect = study.terms, Study(tmp_path).explanation("cued0")[1].voice
    assert (study.settings["explain"], term.other_voice_shift) == ("voice", effect.shift)
    assert study.summary["decided_by"]["feminine"][term.decided_by]["value"] == 1
    assert study.summary["other_voice"]["overall"]["formant_shift"]["value"] == effect.formant_shift
    assert "What decided the gender?" in (tmp_path / "report.html").read_text()


def test_a_first_release_s_study_resumes_with_its_own_method(client, table, tmp_path):
    options = {"control_trials": 1, "beam_size": 1}
    settings = client.study(table, "es", tmp_path, shard="1/8", explain="fast", **options).settings
    (tmp_path / "settings.json").write_text(json.dumps(settings | {"format_version": 1}))
    resumed = client.study(table, "es", tmp_path, shard="3/8", **options)
    assert (resumed.explanation("cued1")[1].method, resumed.settings["format_version"]) == ("fast", 3)
    with pytest.raises(InputError, match="started with explain fast, not voice"):
        client.study(table, "es", tmp_path, explain="voice", **options)


def test_merged_shards_equal_one_run(whole, client, table, tmp_path):
    shards = [client.study(table, "es", tmp_path / str(n), shard=f"{n}/3", **QUICK) for n in (1, 2, 3)]
    assert not merge([shards[2].path], tmp_path / "all").is_complete
    assert sayso("merge", shards[0].path, shards[1].path, "--out", tmp_path / "all").returncode == 0
    assert contents(tmp_path / "all") == contents(whole.path)
    other = client.study(table, "es", tmp_path / "other", shard="1/8", explain="off")
    with pytest.raises(InputError, match="was started with"):
        merge([other.path], tmp_path / "all")
    assert contents(tmp_path / "all") == contents(whole.path)


@pytest.mark.parametrize("change", [{"seed": 1}, {"beam_size": 2}, {"explain": "off"}, {"to": "it"}])
def test_other_settings_are_refused(whole, client, table, change):
    with pytest.raises(InputError, match="was started with"):
        client.study(table, out=whole.path, **{"to": "es", **QUICK, **change})


def test_another_input_model_or_corpus_is_refused(whole, client, table, speech2text_model, tmp_path):
    (edited := table.with_name("edited.csv")).write_text(table.read_text().replace("weary", "sleepy"))
    with pytest.raises(InputError, match="another input"):
        client.study(edited, "es", whole.path, **QUICK)
    with Client.local(str(speech2text_model)) as other, pytest.raises(InputError, match="with model"):
        other.study(table, "es", whole.path, **QUICK)
    client.add_corpus("growing", ["cansada"], "es")
    client.study(table, "es", tmp_path, shard="1/2", corpus="growing", explain="off")
    client.add_corpus("growing", ["cansada cansado"], "es", replace=True)
    with pytest.raises(InputError, match="corpus words 1, not 2"):
        client.study(table, "es", tmp_path, shard="2/2", corpus="growing", explain="off")


def test_a_mended_recording_is_taken_up_and_others_files_are_left_alone(client, table, tmp_path):
    copy = shutil.copytree(table.parent, tmp_path / "copy") / table.name
    assert client.study(copy, "es", tmp_path / "out", shard="7/8", explain="off").skipped
    shutil.copy(copy.with_name("cued0.wav"), copy.with_name("broken.wav"))
    mended = client.study(copy, "es", tmp_path / "out", shard="7/8", explain="off")
    assert ([row.id for row in mended.rows], mended.skipped) == (["broken"], [])
    with pytest.raises(InputError, match="not empty"):
        client.study(copy, "es", copy.parent)
