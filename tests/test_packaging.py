import os
import re
import subprocess
import sys
import textwrap
import zipfile

import pytest

from testkit import ROOT
from testkit.processes import records, sayso
from tests.support.prerequisites import environment


def test_the_wheel_holds_every_file_of_both_packages(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    sources = {
        path.relative_to(ROOT / top).as_posix()
        for top in ("clients", "services")
        for path in (ROOT / top).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert packed == sources
    assert "sayso/cli/clips/synthetic-john.flac" in packed


def test_the_sdk_and_the_command_import_no_model_library():
    script = "import sys, sayso.cli.audit, sayso.cli.study, sayso.cli.names; "
    script += "print(*sorted({name.partition('.')[0] for name in sys.modules}))"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "grpc" in imported
    assert not {"torch", "transformers", "sayso_services", "duckdb"} & set(imported)


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        ("--help", "grpc rich sayso.client sayso_services"),
        (
            "check --to es --translation Listo.",
            "av httpx jinja2 torch simplemma wordfreq sayso_services.grammar.languages.fr",
        ),
    ],
)
def test_a_small_command_imports_only_what_it_uses_and_starts_no_process(arguments, unused):
    script = """
        import atexit, sys
        from sayso.cli.main import main
        sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("a-process", file=sys.stderr))
        atexit.register(lambda: print(*sys.modules, file=sys.stderr))
        main()
    """
    command = [sys.executable, "-c", textwrap.dedent(script), *arguments.split()]
    subprocess.run(command, capture_output=True, check=True)  # This fills the cache.
    used = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "typer" in used
    assert not used & {*unused.split(), "a-process"}


def test_grpc_s_own_log_stays_out_of_the_command_s_messages():
    """Now and then gRPC logs the end of a connection. Its trace makes it log at that level every time."""
    variables = {name: value for name, value in os.environ.items() if name != "GRPC_VERBOSITY"}
    ran = sayso("check", "--to=es", "--translation=Hola.", "--json", env=variables | {"GRPC_TRACE": "api"})
    assert (ran.returncode, ".cc:" in ran.stderr) == (0, False)


def test_bare_sayso_on_the_oldest_grpc_and_protobuf_works_against_a_server(server, clips, tmp_path):
    bare = environment(".venv-floor", "test")
    assert subprocess.run([bare / "python", "-c", "import torch"], capture_output=True).returncode == 1
    options = ["--to=es", "--explain=fast", "--server", server, "--json", "--html", tmp_path / "a.html"]
    (record,) = records(sayso("audit", clips / "cued.wav", *options, environment=bare))
    assert record["terms"][0]["explanation"]["fate"] == "flipped"

    alone = sayso("check", "--to", "es", "--translation", "Hola.", environment=bare)
    assert (alone.returncode, alone.stderr.count("\n")) == (3, 1)
    assert "[grammar] or [all] extra" in alone.stderr


def test_the_declared_floors_are_the_tested_ones():
    project, floor = (ROOT / "pyproject.toml").read_text(), (ROOT / "requirements/floor.txt").read_text()
    for package in ("grpcio", "protobuf"):
        assert f"{package}=={re.search(rf'.{package}>=([0-9.]+)', project)[1]}." in floor
