"""Whatever a program could use in a release is still there, unless the changelog says otherwise."""

import re
from pathlib import Path

import pytest

from testkit import ROOT
from testkit.processes import sayso
from tests.compatibility import interfaces


def released(name):
    return set((Path(__file__).parent / "released" / f"{name}.txt").read_text("utf-8").splitlines())


def assert_kept(name, lines):
    """One default has changed on purpose. `auto` still gives `fast` to whoever sets its masks or budget."""
    kept = {re.sub(r"(explain default=|explain=')auto", r"\1fast", line) for line in lines}
    assert sorted(released(name) - kept) == []


def test_every_released_name_imports_with_its_signature():
    names = (line.rpartition(".") for line in released("names"))
    assert_kept("python", (line for module, _, name in names for line in interfaces.python(module, name)))


def test_the_commands_keep_their_flags():
    """An argument that was required may have become optional."""
    now = list(interfaces.commands())
    assert_kept("commands", [*now, *(f"{line} required" for line in now if " argument " in line)])


def test_the_routes_keep_their_fields(http):
    assert_kept("routes", interfaces.routes(http.get("/openapi.json").json()))


def test_the_answers_keep_their_fields_and_headers(http, clips):
    assert_kept("answers", interfaces.answers(http, (clips / "edge.wav").read_bytes()))


def test_the_extras_variables_metrics_and_chart_values_stay():
    assert_kept("packaging", interfaces.packaging(ROOT))


@pytest.mark.parametrize(("speaker", "status"), [("masculine", 0), ("feminine", 1), ("tall", 2)])
def test_the_exit_statuses_stay(speaker, status):
    result = sayso("check", "--to", "es", "--translation", "Estoy perdido.", "--speaker", speaker)
    assert result.returncode == status


def test_a_service_that_fails_exits_with_3(dead_address):
    assert sayso("check", "--to", "es", "--translation", "Hola.", "--server", dead_address).returncode == 3
