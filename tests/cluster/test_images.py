"""The Compose file and the fairseq image, neither of which the running release uses."""

import signal
import subprocess
from itertools import takewhile

import httpx
import pytest
import yaml

from sayso import Client
from testkit import ROOT
from testkit.compose import running_compose, services_of_compose
from testkit.container import Container, signal_inside
from testkit.fbk import Fork
from testkit.images import FAIRSEQ, Image, cpu_tag, recipes
from testkit.processes import free_port


def test_compose_publishes_only_the_gateway_and_only_on_loopback(programs):
    ports = [
        (name, port["host_ip"])
        for name, each in services_of_compose("any").items()
        for port in each.get("ports", ())
    ]
    assert ports == [("gateway", "127.0.0.1")]


@pytest.mark.images
def test_composes_services_start_become_healthy_and_audit_together(models, cue_model, clips, tmp_path):
    form = {"data": {"language": "es"}, "files": {"file": (clips / "cued.wav").read_bytes()}}
    with running_compose(f"/models/{cue_model.name}", models, tmp_path) as url:
        (audit,) = httpx.post(f"{url}/v1/audit", **form, timeout=300, trust_env=False).json()["segments"]
    assert (audit["translation"], audit["missing"]) == ("Estoy cansada.", {})


@pytest.mark.images
def test_a_model_of_fbks_fork_translates_in_the_fairseq_image_as_in_the_fork(
    fbk_archive, text_server, tmp_path
):
    (models := tmp_path / "models").mkdir()
    fork, port = Fork(fbk_archive, models), free_port()
    container = Container(Image.open(FAIRSEQ), [(models, "/models", True), (tmp_path, "/tmp", False)], {})
    options = f"--port {port} --model /models/model --user-dir /models/FBK-fairseq/examples/speech_to_text"
    with container.start(f"sayso serve translation {options}".split(), stderr=subprocess.PIPE) as process:
        try:
            log = list(takewhile(lambda line: "serving" not in line, process.stderr))
            assert process.poll() is None, log
            with Client({"translation": f"127.0.0.1:{port}", "grammar": text_server}) as client:
                (audit,) = client.audit(fork.clip(0), "es", causes=False, explain="off")
        finally:
            signal_inside(process, signal.SIGKILL)
    assert audit.translation == fork.n_best(0)[0][0]


@pytest.mark.images
@pytest.mark.parametrize(
    ("extra", "libraries"),
    [
        ("translation", {"torch", "wordfreq"}),
        ("ilm", {"torch"}),
        ("attribution", {"torch", "skimage"}),
        ("prevalence", {"duckdb", "wordfreq"}),
        ("grammar", {"wordfreq"}),
        ("gateway", {"fastapi"}),
    ],
)
def test_an_image_holds_no_other_services_libraries(extra, libraries):
    held = {path.name for path in Image.open(cpu_tag(extra)).root.glob("opt/sayso/lib/*/site-packages/*")}
    assert held & {"torch", "wordfreq", "skimage", "duckdb", "fastapi", "spacy", "kubernetes"} == libraries


def test_the_release_workflow_passes_actionlint_and_publishes_every_image(programs):
    workflow = ROOT / ".github/workflows/release.yaml"
    checked = subprocess.run([programs / "actionlint", workflow], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
    targets = yaml.safe_load(workflow.read_text())["jobs"]["images"]["strategy"]["matrix"]["target"]
    assert set(targets) == {recipe["name"] for recipe in recipes().values()}
