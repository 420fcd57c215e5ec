"""The chart's Pods, each run by its own command from its own image."""

import json
import shutil
import textwrap
from functools import partial

import pytest

from sayso import Client, errors
from sayso.transport.deployment import SERVICES
from testkit.processes import eventually, metric
from tests.cluster.conftest import KEY
from tests.cluster.control_plane import CHART

pytestmark = pytest.mark.images


def scraped(pod, name, **labels):
    """A metric, from the port that the Pod names to Prometheus."""
    port = pod.manifest["metadata"]["annotations"]["prometheus.io/port"]
    return metric(f"http://{pod.address}:{port}", name, **labels)


def test_an_audit_crosses_six_pods_under_mutual_tls_and_counts_in_the_corpus_that_a_job_built(site, clips):
    pods = [site.ready(name)[0] for name in (*SERVICES, "gateway")]
    eventually(lambda: site.items("jobs", "apis/batch/v1")[0]["status"].get("succeeded"), 600)
    form = {
        "data": {"language": "es", "corpus": "talks", "explain": "fast"},
        "files": {"file": (clips / "cued.wav").read_bytes()},
    }
    with site.gateway() as http:
        assert http.post("/audit", **form).status_code == 401
        answer = http.post("/audit", **form, headers={"Authorization": f"Bearer {KEY}"})
    (audit,) = answer.json()["segments"]
    (term,) = audit["terms"]
    assert not audit["missing"]
    assert (term["prevalence"]["masculine_count"], term["explanation"]["fate"]) == (2, "flipped")
    for pod in pods:
        assert scraped(pod, "sayso_calls_total", service=pod.component)
        assert all("cansad" not in str(json.loads(line)) for line in pod.log.splitlines())


def test_a_caller_with_no_certificate_is_refused(site):
    (pod, *_) = site.ready("grammar")
    with Client(f"{pod.address}:{pod.port('grpc')}") as client, pytest.raises(errors.UnavailableError):
        client.check("Hola.", "es", timeout=0.5)


def test_a_client_finds_the_release_takes_up_a_later_replica_and_outlives_the_first(site):
    script = """
        import pathlib, sayso
        with sayso.Client.from_kubernetes() as client:
            while not pathlib.Path("/data/enough").exists():
                assert client.check("Estoy cansado.", "es", speaker="feminine").corrected == "Estoy cansada."
    """
    (first,), (workbench,) = site.ready("grammar"), site.ready("workbench")
    kubectl = ["kubectl", "-n", site.name]

    def checks(pod):
        return scraped(pod, "sayso_verdicts_total", verdict="misgendered")

    with workbench.execute("python", "-c", textwrap.dedent(script)) as caller:
        try:
            eventually(lambda: caller.poll() or checks(first))
            site.node.cluster.run(*kubectl, "scale", "deployment/sayso-grammar", "--replicas=2")
            _, second = site.ready("grammar", 2)
            eventually(lambda: caller.poll() or checks(second))
            site.node.cluster.run(*kubectl, "delete", "pod", first.manifest["metadata"]["name"])
        finally:
            (site.volumes["data"] / "enough").touch()
        assert (caller.communicate()[1], caller.returncode) == ("", 0)
    assert first.process.returncode == 0
    site.node.cluster.run(*kubectl, "scale", "deployment/sayso-grammar", "--replicas=1")


def test_a_studys_shards_can_call_the_releases_services(site, clips):
    (workbench,), (translation,) = site.ready("workbench"), site.ready("translation")
    data = site.volumes["data"]
    shutil.copy(clips / "cued.wav", data)
    (data / "cued.csv").write_text("audio,source,speaker\ncued.wav,I am tired.,feminine\n")
    upgrade = ["helm", "upgrade", "sayso", CHART, "-n", site.name, "--reuse-values", "--set"]
    command = "sayso study cued.csv --to es --explain off --out served --kubernetes --shards 1 --json"
    calls = partial(scraped, translation, "sayso_calls_total", service="translation")
    before = calls()
    site.node.cluster.run(*upgrade, "jobs.study.useServices=true")
    try:
        with workbench.execute(*command.split()) as caller:
            summary, told = caller.communicate()
    finally:
        site.node.cluster.run(*upgrade, "jobs.study.useServices=false")
    assert caller.returncode == 0, told
    assert json.loads(summary)["rows"] == {"input": 1, "done": 1, "skipped": 0}
    assert calls() > before
