import re

import pytest
from typer.main import get_command

from sayso.cli.main import COMMANDS, app
from testkit.processes import records
from tests.support.command import sayso

NAMES = [name for group in COMMANDS.values() for name in group]


def test_the_commands_are_grouped_by_job_with_whole_summaries():
    shown = " ".join(sayso("--help").stdout.split())
    for job, summaries in COMMANDS.items():
        assert " ".join([f"{job}:", *(f"{name} {summary}" for name, summary in summaries.items())]) in shown


@pytest.mark.parametrize("name", NAMES)
def test_every_option_is_explained_and_nothing_is_cut(name):
    result, command = sayso(name, "--help"), get_command(app).get_command(None, name)
    assert result.returncode == 0
    assert not re.search(r"[a-z]\.\.\.$|(first|second) paper", result.stdout, re.MULTILINE)
    commands = [command, *getattr(command, "commands", {}).values()]
    assert [each.name for own in commands for each in own.params if not each.help] == []


def test_a_misspelt_command_gets_a_suggestion():
    result = sayso("chekc")
    assert (result.returncode, "Did you mean 'check'" in result.stderr) == (2, True)


def test_the_languages_are_listed_with_their_styles():
    assert "de  German      *in  :in  _in" in sayso("languages").stdout.splitlines()
    assert ["-ə"] in [each["neutral_styles"] for each in records(sayso("languages", "--json"))]
