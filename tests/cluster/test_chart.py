"""What the API server makes of the chart. No Pod is run here."""

import json

import pytest
import typer.main
import yaml

from sayso import __version__
from sayso.cli.main import app
from sayso.transport.deployment import SERVICES
from testkit.images import recipes
from testkit.processes import eventually
from tests.cluster.conftest import GPU
from tests.cluster.control_plane import CHART

FILES = sorted(path.stem for path in (CHART.parent / "values").iterdir())
NETWORKING = "apis/networking.k8s.io/v1"


def component(manifest):
    return manifest["metadata"]["labels"]["app.kubernetes.io/component"]


def rendered(cluster, **values):
    text = cluster.run("helm", "template", "sayso", CHART, "-f", "-", given=json.dumps(values)).stdout
    return {(each["kind"], component(each)): each for each in yaml.safe_load_all(text) if each}


@pytest.fixture(scope="module")
def installed(new_site):
    sites = {file: new_site(f"idle-{file}", run=False) for file in [*FILES, "defaults"]}
    for file, site in sites.items():
        site.install(file if file in FILES else None)
    return sites


@pytest.mark.parametrize("file", [*FILES, "defaults"])
def test_every_pod_is_admitted_and_placed_and_has_an_image_and_a_valid_command(installed, file):
    site = installed[file]
    wanted = {component(each) for each in site.items("deployments", "apis/apps/v1")}
    assert wanted - {"workbench"} == ({"gateway"} if file == "sidecar" else {*SERVICES, "gateway"})
    eventually(lambda: {component(pod) for pod in site.items("pods") if "nodeName" in pod["spec"]} == wanted)
    for pod in site.items("pods"):
        on_gpu = file == "gpu" and component(pod) in ("translation", "attribution")
        (container,) = pod["spec"]["containers"]
        assert pod["spec"].get("nodeName", "plain") == ("gpu" if on_gpu else "plain")
        assert (GPU in container["resources"]["limits"]) == ("--device=cuda" in container["args"]) == on_gpu
        assert ("UV_TORCH_BACKEND" in recipes()[container["image"]]["args"]) == on_gpu
        if "command" not in container:
            command, *arguments = container["args"]
            assert typer.main.get_command(app).commands[command].make_context(command, arguments).params
    for template in site.items("podtemplates"):
        assert template["template"]["spec"]["containers"][0]["image"] in recipes()


def test_the_restricted_level_is_really_enforced(new_site):
    with pytest.raises(AssertionError, match="violate PodSecurity"):
        careless = {"extraContainers": [{"name": "own", "image": "own"}]}
        new_site("careless", run=False).install("sidecar", gateway=careless)


def test_autoscalers_and_budgets_find_their_pods(installed):
    site = installed["gpu"]
    scalers = {
        component(each): each["spec"]
        for each in site.items("horizontalpodautoscalers", "apis/autoscaling/v2")
    }
    assert {name: [each["type"] for each in spec["metrics"]] for name, spec in scalers.items()} == {
        "translation": ["Pods"],
        "attribution": ["Pods"],
        "grammar": ["Resource"],
    }
    deployments = {each["metadata"]["name"] for each in site.items("deployments", "apis/apps/v1")}
    assert {spec["scaleTargetRef"]["name"] for spec in scalers.values()} <= deployments

    def guarded():
        budgets = site.items("poddisruptionbudgets", "apis/policy/v1")
        return {component(each): each["status"]["expectedPods"] for each in budgets}

    eventually(lambda: guarded() == dict.fromkeys(SERVICES, 1) | {"gateway": 2})


def test_the_network_policies_admit_the_calls_that_are_made_and_no_stranger(installed):
    policies = [each["spec"] for each in installed["cpu"].items("networkpolicies", NETWORKING)]
    eventually(lambda: len({*map(component, installed["cpu"].items("pods"))}) == 7)
    pods = {component(pod): pod["metadata"]["labels"] for pod in installed["cpu"].items("pods")}
    pods |= {"stranger": {}, "invited": {"sayso/client": "sayso"}}

    def selects(selector, name):
        return selector.get("matchLabels", {}).items() <= pods[name].items()

    def lets(name, direction, side, other, port):
        own = [policy for policy in policies if selects(policy["podSelector"], name)]
        return not own or any(
            port in [each["port"] for each in rule["ports"]]
            and any(selects(peer.get("podSelector", {}), other) for peer in rule.get(side) or [{}])
            for policy in own
            for rule in policy.get(direction, ())
        )

    def callers(name, port):
        reaching = (each for each in pods if lets(each, "egress", "to", name, port))
        return {each for each in reaching if lets(name, "ingress", "from", each, port)}

    for service in SERVICES:
        assert callers(service, 50051) == {"gateway", "workbench", "invited"}
        assert "stranger" in callers(service, 9464)
    assert "stranger" in callers("gateway", 8000)
    assert callers("stranger", 443) - {"stranger", "invited"} == {
        "translation",
        "ilm",
        "attribution",
        "workbench",
    }


def test_an_upgrade_keeps_the_certificate_and_takes_every_option(new_site):
    site = new_site("upgraded", run=False)
    site.install()
    (before,) = site.items("secrets", fieldSelector="metadata.name=sayso-tls")
    site.install(
        host="::",
        model={"name": "/models/it: #1/checkpoint.pt", "userDir": "/models/fork"},
        ilm={"enabled": False},
        translation={"variant": "fairseq", "replicas": 0, "strategy": {"type": "Recreate"}},
        grammar={"disruptionBudget": {"enabled": False}, "probes": {"liveness": {"periodSeconds": 7}}},
        gateway={"https": True, "upstream": "https://speech.example:8443/v1"},
        secrets={name: {"name": "own"} for name in ("apiKeys", "upstreamKey", "hubToken")},
        ingress={"enabled": True, "host": "sayso.example", "tlsSecretName": "public", "className": "any"},
        volumes={"data": {"existingClaim": "ours"}},
        jobs={"enabled": True, "study": {"useServices": True}},
        observability={"logCalls": True, "otlpEndpoint": "http://collector:4317"},
    )
    assert site.items("secrets", fieldSelector="metadata.name=sayso-tls")[0]["data"] == before["data"]
    specs = {component(each): each["spec"] for each in site.items("deployments", "apis/apps/v1")}
    containers = {name: spec["template"]["spec"]["containers"][0] for name, spec in specs.items()}
    assert ("ilm" in specs, specs["translation"]["replicas"]) == (False, 0)
    assert containers["translation"]["image"].endswith("-fairseq")
    assert "--model=/models/it: #1/checkpoint.pt" in containers["translation"]["args"]
    assert containers["grammar"]["livenessProbe"]["periodSeconds"] == 7
    assert not any("ilm=" in each for each in containers["gateway"]["args"])
    assert "grammar" not in map(component, site.items("poddisruptionbudgets", "apis/policy/v1"))
    assert site.items("ingresses", NETWORKING)[0]["spec"]["rules"][0]["host"] == "sayso.example"
    (gateway,) = (
        each["spec"] for each in site.items("networkpolicies", NETWORKING) if component(each) == "gateway"
    )
    assert (gateway["egress"][0]["ports"][0]["port"], gateway["ingress"][0].get("from")) == (8443, None)


@pytest.mark.parametrize(
    "release", ["a", "2024-sayso", "a-release-whose-name-is-as-long-as-helm-allows-it-to"]
)
def test_any_name_that_helm_takes_will_do(new_site, release):
    volumes = {name: {"create": True} for name in ("data", "corpora")}
    corpus = {"indexes": [{"name": "talks", "language": "es", "paths": ["/data/talks"], "split": "dev"}]}
    site = new_site(f"named-{len(release)}", run=False)
    site.install(release=release, volumes=volumes, jobs={"corpus": corpus}, defaults={"replicas": 0})
    assert len(site.items("services")) == 6


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("grammar.replica=2", "/grammar/replica"),
        ("grammar.gpus=1", "/grammar/gpus"),
        ("translation.dtype=int4", "/translation/dtype"),
        ("gateway.upstream=speech.example", "/gateway/upstream"),
        ("grammar.enabled=false", "the gateway needs grammar"),
        ("jobs.enabled=true", "needs volumes.data"),
        ("ingress.enabled=true,ingress.host=a.example", "needs secrets.apiKeys"),
        ("ingress.enabled=true,ingress.withoutKeys=true", "needs ingress.host"),
        ("gateway.https=true,tls.enabled=false", "needs tls.enabled"),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(cluster, setting, told):
    assert told in cluster.run("helm", "template", CHART, "--set", setting, check=False).stderr


def test_a_certificate_of_ones_own_replaces_the_charts(cluster):
    own, none = rendered(cluster, tls={"secretName": "own"}), rendered(cluster, tls={"enabled": False})
    assert ("Secret", "tls") not in own | none
    assert '"secretName": "own"' in json.dumps(own["Deployment", "ilm"])
    assert "tls" not in json.dumps(none["Deployment", "ilm"]).lower()


def test_the_chart_has_the_packages_version():
    chart = yaml.safe_load((CHART / "Chart.yaml").read_text())
    assert chart["version"] == chart["appVersion"] == __version__
