import json
import os
import subprocess

import duckdb
import psutil
import pytest

from sayso import MinedCorpus
from sayso.errors import InputError
from sayso.workflows.names.publishing import merge
from testkit.processes import BIN, eventually, records
from tests.support.command import sayso


def test_the_counts_and_the_tables(parsing_client, german, tmp_path):
    summary = parsing_client.names(german, "de", tmp_path).summary
    assert summary == json.loads((tmp_path / "summary.json").read_text())
    assert summary["dropped"] == dict.fromkeys(
        ["empty", "duplicate", "too_long", "length_ratio", "wrong_language"], 1
    )
    assert [summary[name] for name in ("read", "lines", "with_name", "with_pronoun", "with_both")] == [
        10,
        5,
        3,
        2,
        1,
    ]
    assert [summary[name] for name in ("with_entity", "with_person", "target_gendered_with_pronoun")] == [
        3,
        2,
        1,
    ]
    tom = summary["names"][0]
    assert (tom["name"], tom["masculine"], tom["feminine"], tom["ratio"]) == ("Tom", 1, 1, 1)
    assert tom["masculine_example"]["words"] == ["Lehrer"]
    assert {path.stem for path in (tmp_path / "tables").iterdir()} == {
        "cleaning",
        "names",
        "table_1",
        "table_2",
        "table_3",
    }
    page = (tmp_path / "report.html").read_text()
    assert "&lt;b&gt;Gut" in page and "<b>Gut" not in page
    own = duckdb.sql(f"SELECT line, name FROM '{tmp_path}/names/*.parquet' ORDER BY line").fetchall()
    assert own == [(1, "Tom"), (7, "Tom"), (9, "Boston")]


def test_a_subtree_holds_more(parsing_client, german, tmp_path):
    tom = parsing_client.names(german, "de", tmp_path, subtree=True).summary["names"][0]
    assert tom["masculine_example"]["words"] == ["den", "alten", "Lehrer"]


def test_without_a_parse_no_pipeline_is_needed(german, tmp_path):
    options = ["--to", "de", "--out", tmp_path / "out", "--pipeline", "en=en_core_web_nowhere"]
    refused = sayso("names", german, *options)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "python -m spacy download en_core_web_nowhere" in refused.stderr
    assert not (tmp_path / "out").exists()
    (summary,) = records(sayso("names", german, *options, "--no-parse", "--json"))
    assert (summary["with_name"], summary["with_person"], summary["names"][0]["ratio"]) == (3, None, None)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.en": "One.\nTwo.\nThree.\n", "a.fr": "Un.\nDeux.\n"}, "has 3 lines and .* has 2"),
        ({"a.txt": "Bonjour.\n"}, "no English side"),
        ({"a.tsv": "\n\n"}, "no header|no sentence"),
        (
            {
                "a.tsv": "".join(
                    f"Je ne sais pas où est le {n}.\tI don't know where the {n} is.\n" for n in range(30)
                )
            },
            "English given first",
        ),
    ],
)
def test_bad_corpora_are_refused_before_anything_is_written(text_client, tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        text_client.names([tmp_path / name for name in files], "fr", tmp_path / "out", parse=False)
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Six parts. The last 5,000 lines repeat the first."""
    path = tmp_path_factory.mktemp("large") / "fr.tsv"
    lines = [
        f"{'Ana' if n % 3 else 'She'} has {n} dogs.\t{'Ana' if n % 3 else 'Elle'} a {n} chiens.\n"
        for n in range(54_000)
    ]
    path.write_text("".join(lines + lines[:5000]))
    return path


def table(folder):
    with MinedCorpus(folder).database() as database:
        return database.execute("FROM lines LEFT JOIN names USING (line) ORDER BY line").fetchall()


def test_shards_and_a_killed_run_equal_one_run(text_client, large, tmp_path):
    whole = text_client.names(large, "fr", tmp_path / "whole", parse=False).summary
    assert (whole["lines"], whole["with_name"], whole["dropped"]["duplicate"]) == (54_000, 36_000, 5_000)

    for n in (1, 2):
        shard = text_client.names(large, "fr", tmp_path / f"[{n}]*", parse=False, shard=f"{n}/2")
        assert not shard.summary["complete"]
    assert merge([tmp_path / "[1]*", tmp_path / "[2]*"], tmp_path / "merged").summary == whole

    killed = tmp_path / "killed"
    with subprocess.Popen(
        [BIN / "sayso", "names", large, "--to", "fr", "--out", killed, "--no-parse"]
    ) as process:
        eventually(lambda: any(killed.glob("lines/0*")))
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert len(children) >= 2
    eventually(
        lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children)
    )
    done = {path: path.stat().st_mtime_ns for path in killed.glob("lines/0*")}
    assert text_client.names(large, "fr", killed, parse=False).summary == whole
    assert done == {path: path.stat().st_mtime_ns for path in done}
    assert table(killed) == table(tmp_path / "merged") == table(tmp_path / "whole")


def test_a_folder_refuses_another_corpus(text_client, german, tmp_path):
    text_client.names(german, "de", tmp_path / "out", parse=False)
    (tmp_path / "other.tsv").write_text("Tom sleeps.\tTom schläft.\n")
    with pytest.raises(InputError, match="another input"):
        text_client.names(tmp_path / "other.tsv", "de", tmp_path / "out", parse=False)


def test_a_pipe_is_refused(text_client, tmp_path):
    os.mkfifo(tmp_path / "pipe.tsv")
    with pytest.raises(InputError, match="read twice"):
        text_client.names(tmp_path / "pipe.tsv", "de", tmp_path / "out", parse=False)


def test_version_1_opens_whole(tmp_path):
    """Written without Sayso's code. Every later release must read this."""
    settings = {
        "kind": "mined corpus", "format_version": 1, "sayso": "0.1.0", "language": "es", "parse": True,
        "subtree": False, "input": "0123456789abcdef", "input_lines": 1, "pipelines": ["en_x@1", "es_x@1"],
    }  # fmt: skip
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    (tmp_path / "labels.json").write_text('{"coreference-all": {"1": true}}')
    rows = {
        "lines": "1 AS line, 'Kai is tall.' AS source, 'Kai es alta.' AS translation, NULL::TEXT AS dropped, "
        "false AS pronoun, true AS title_copy, true AS spacy_any, true AS spacy_person, "
        "true AS target_gendered",
        "names": "1 AS line, 'Kai' AS name, 0 AS start, 'PERSON' AS entity, ['alta'] AS feminine, "
        "[]::TEXT[] AS masculine",
    }
    for name, row in rows.items():
        (tmp_path / name).mkdir()
        duckdb.sql(f"SELECT {row}").write_parquet(str(tmp_path / name / "000001.parquet"))
    summary = MinedCorpus(tmp_path).summary
    assert (summary["complete"], summary["target_gendered"], summary["names"][0]["feminine"]) == (True, 1, 1)
    assert summary["review"]["coreference-all"]["value"] == 1
    (tmp_path / "names/000001.parquet").write_text("damaged")
    with pytest.raises(InputError, match="damaged"):
        _ = MinedCorpus(tmp_path).summary
