import re
import subprocess
import sys
import zipfile

from tests.support.prerequisites import ROOT, environment
from tests.support.processes import records, sayso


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
    script = "import sys, sayso.cli.main; print(*sorted({name.partition('.')[0] for name in sys.modules}))"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "grpc" in imported
    assert not {"torch", "transformers", "sayso_services", "duckdb"} & set(imported)


def test_bare_sayso_on_the_oldest_grpc_and_protobuf_works_against_a_server(server, clips, tmp_path):
    bare = environment(".venv-floor", "test")
    assert subprocess.run([bare / "python", "-c", "import torch"], capture_output=True).returncode == 1
    options = ["--to", "es", "--server", server, "--json", "--html", tmp_path / "a.html"]
    (record,) = records(sayso("audit", clips / "cued.wav", *options, environment=bare))
    assert record["terms"][0]["explanation"]["fate"] == "flipped"

    alone = sayso("check", "--to", "es", "--translation", "Hola.", environment=bare)
    assert (alone.returncode, alone.stderr.count("\n")) == (3, 1)
    assert "[grammar] or [all] extra" in alone.stderr


def test_the_declared_floors_are_the_tested_ones():
    project, floor = (ROOT / "pyproject.toml").read_text(), (ROOT / "requirements/floor.txt").read_text()
    for package in ("grpcio", "protobuf"):
        assert f"{package}=={re.search(rf'.{package}>=([0-9.]+)', project)[1]}." in floor
