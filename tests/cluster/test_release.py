"""The chart's Pods, each run by its own command in its own image's environment."""

import json
import shutil
import textwrap
from functools import partial

import httpx
import pytest

from sayso import Client, errors
from sayso.transport.deployment import SERVICES
from testkit.processes import eventually, metric
from testkit.upstream import upstream
from tests.cluster.conftest import KEY
from tests.cluster.control_plane import CHART


def gateway_of(site):
    """A client that goes by the Service's selector and port."""
    site.ready("gateway")
    (service,) = site.items("services", fieldSelector="metadata.name=sayso-gateway")
    pod = site.node.behind(service)[0]
    url = f"http://{pod.address}:{pod.port(service['spec']['ports'][0]['targetPort'])}/v1"
    return httpx.Client(base_url=url, timeout=300, trust_env=False)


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
    with gateway_of(site) as http:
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


def test_the_sidecar_checks_alone_and_corrects_its_neighbours_answers(new_site):
    site = new_site("sidecar")
    with upstream() as neighbour:
        site.install("sidecar", gateway={"upstream": neighbour.url})
        with gateway_of(site) as http:
            check = http.post("/check", json={"language": "es", "translation": "Estoy cansado."})
            fields = {"to_language": "es", "speaker": "feminine"}
            proxied = http.post("/audio/translations", data=fields, files={"file": b"audio"})
    assert (check.json()["verdict"], proxied.json()["text"]) == ("assumed", "Estoy cansada.")
    assert len(site.items("pods")) == 1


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
def test_an_image_holds_no_other_services_libraries(images, extra, libraries):
    (tag,) = (
        tag
        for tag, recipe in images.recipes.items()
        if recipe["args"] == {"EXTRA": extra} and "fairseq" not in tag
    )
    held = {path.name for path in images.named(tag).prefix.glob("lib/*/site-packages/*")}
    assert held & {"torch", "wordfreq", "skimage", "duckdb", "fastapi", "spacy", "kubernetes"} == libraries
