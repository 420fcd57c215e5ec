"""`sayso compare` on systems' outputs."""

import pytest

from testkit.processes import records
from tests.support.command import sayso

ONE = ["Byłem tam.", "Byłam tam.", "Jestem tu.", "Byłem tam i płakałam."]


def shares(result):
    return {each["system"]: [share["value"] for share in each["shares"].values()] for each in records(result)}


def test_each_file_is_a_system(tmp_path, text_server):
    (tmp_path / "a.txt").write_text("\n".join(ONE), "utf-8")
    (tmp_path / "b.txt").write_text("Byłam tam.\n\nByłam tu.\n", "utf-8")
    result = sayso(
        "compare", tmp_path / "a.txt", tmp_path / "b.txt", "--to", "pl", "--json", "--server", text_server
    )
    assert shares(result) == {"a": [0.25] * 4, "b": [0, 1, 0, 0]}
    assert records(result)[0]["masculine_of_marked"] == {"value": 0.5, "interval": [0, 1], "count": 2}


def test_a_table_may_name_its_systems_and_the_english_settles_doubts(tmp_path, text_server):
    (table := tmp_path / "all.csv").write_text(
        "System;Source;Translation\nx;I was lost.;Estaba perdido.\n"
        "y;I was lost.;Estaba perdida.\ny;;Estaba perdida.\n"
    )
    result = sayso("compare", table, "--to", "es", "--json", "--server", text_server)
    assert shares(result) == {"x": [1, 0, 0, 0], "y": [0, 0.5, 0, 0.5]}


@pytest.mark.parametrize(("options", "message"), [([], "--to"), (["--to", "pl"], "holds no translations")])
def test_what_is_missing_is_named(tmp_path, text_server, options, message):
    (empty := tmp_path / "a.txt").touch()
    result = sayso("compare", empty, empty, "--server", text_server, *options)
    assert (result.returncode, message in result.stderr) == (2, True)
