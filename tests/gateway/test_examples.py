import json
import os
import runpy
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from testkit import ROOT
from testkit.processes import BIN

EXAMPLES = ROOT / "examples/http"


def run(*command, **variables):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_curl(gateway, clips):
    check, *events = map(
        json.loads, run(EXAMPLES / "curl.sh", clips / "cued.wav", SAYSO_URL=gateway.url).stdout.splitlines()
    )
    assert (check["corrected"], events[-1]["event"]) == ("Estaba perdida.", "done")


def test_the_openai_client(gateway, clips):
    ran = run(sys.executable, EXAMPLES / "openai_client.py", clips / "plain.wav", SAYSO_URL=gateway.url)
    assert ran.stdout == "Estoy cansada.\n"


def test_your_own_service(text_server, monkeypatch):
    monkeypatch.setenv("SAYSO_SERVER", text_server)
    service = TestClient(runpy.run_path(str(EXAMPLES / "own_service.py"))["app"])
    assert (
        service.get("/translate", params={"english": "I was lost.", "speaker": "feminine"}).json()
        == "Estaba perdida."
    )


@pytest.mark.parametrize(
    ("source", "speaker", "status"),
    [("I was lost.", "masculine", 0), ("I was lost.", "feminine", 1), (None, "feminine", 1)],
)
def test_the_gate(tmp_path, source, speaker, status):
    (tmp_path / "a.jsonl").write_text(
        json.dumps({"source": source, "translation": "Estaba perdido.", "speaker": speaker})
    )
    assert run(EXAMPLES / "ci_gate.sh", tmp_path / "a.jsonl").returncode == status
