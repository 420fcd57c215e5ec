import shutil
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from huggingface_hub import snapshot_download

from sayso.transport.deployment import DEFAULT_ALIGNER
from testkit.processes import eventually
from tests.cluster.control_plane import ControlPlane
from tests.cluster.node import Node

GPU = "nvidia.com/gpu"
KEY = "a-key-of-ours"
ONE_CORE = {"resources": {"requests": {"cpu": 1}}}


@pytest.fixture(scope="package")
def cluster(programs, tmp_path_factory):
    """With a plain node, and one as NVIDIA's operator leaves it."""
    with ControlPlane(programs, tmp_path_factory.mktemp("control-plane")).running() as running:
        room = {"cpu": "256", "memory": "1Ti", "pods": "200"}
        running.create("/api/v1/nodes", metadata={"name": "plain"}, status={"capacity": room})
        running.create(
            "/api/v1/nodes",
            metadata={"name": "gpu", "labels": {f"{GPU}.present": "true"}},
            spec={"taints": [{"key": GPU, "effect": "NoSchedule"}]},
            status={"capacity": room | {GPU: "8"}},
        )
        yield running


@pytest.fixture(scope="package")
def node(cluster, tmp_path_factory):
    with Node(cluster, tmp_path_factory.mktemp("node")).running() as running:
        yield running


@pytest.fixture(scope="package")
def models(cue_model, server, tmp_path_factory):
    """A model volume with the tiny Whisper, and the aligner that `server` has downloaded."""
    folder = tmp_path_factory.mktemp("models")
    shutil.copytree(cue_model, folder / cue_model.name)
    cached = Path(snapshot_download(DEFAULT_ALIGNER, allow_patterns="*.json", local_files_only=True)).parents[
        1
    ]
    shutil.copytree(cached, folder / "huggingface/hub" / cached.name)
    yield folder
    shutil.rmtree(folder)


@dataclass
class Site:
    """A namespace at the "restricted" level, with storage for the claims of a release named sayso."""

    node: Node
    name: str
    volumes: dict

    def install(self, file=None, **values):
        return self.node.cluster.install(self.name, file, **values)

    def items(self, kind, group="api/v1", **query):
        return self.node.cluster.items(f"/{group}/namespaces/{self.name}/{kind}", **query)

    def pods(self, component):
        return self.node.of(self.name, component)

    def ready(self, component, count=1):
        """Wait for that many Pods. One that ends instead fails the test, with its log."""

        def found():
            for pod in self.pods(component):
                has_ended = pod.failure or (pod.process and pod.process.poll())
                assert not has_ended or "deletionTimestamp" in pod.manifest["metadata"], (
                    pod.failure or pod.log
                )
            return [pod for pod in self.pods(component) if pod.is_ready]

        eventually(lambda: len(found()) >= count, 600)
        return found()

    def gateway(self):
        """A client that goes by the Service's selector and port."""
        self.ready("gateway")
        (service,) = self.items("services", fieldSelector="metadata.name=sayso-gateway")
        pod = self.node.behind(service)[0]
        url = f"http://{pod.address}:{pod.port(service['spec']['ports'][0]['targetPort'])}/v1"
        return httpx.Client(base_url=url, timeout=300, trust_env=False)


@pytest.fixture(scope="package")
def new_site(cluster, node, tmp_path_factory):
    def create(name, run=True, **volumes):
        cluster.create_namespace(name)
        for volume in ("models", "corpora", "data"):
            folder = volumes.setdefault(volume, tmp_path_factory.mktemp(volume))
            spec = {
                "capacity": {"storage": "1Ti"},
                "accessModes": ["ReadWriteMany"],
                "hostPath": {"path": str(folder)},
                "claimRef": {"namespace": name, "name": f"sayso-{volume}"},
            }
            cluster.create("/api/v1/persistentvolumes", metadata={"name": f"{name}-{volume}"}, spec=spec)
        if run:
            node.namespaces.add(name)
        return Site(node, name, volumes)

    return create


@pytest.fixture(scope="package")
def site(new_site, cluster, models, cue_model, pipelines):
    """The CPU values, running on the tiny model, with a key and a corpus."""
    site = new_site("cpu", models=models)
    (site.volumes["data"] / "talks.txt").write_text("Estoy cansada.\nEstoy cansado.\nMuy cansado.\n")
    for language, folder in pipelines.items():
        shutil.copytree(folder, models / language)
    cluster.create("/api/v1/namespaces/cpu/secrets", metadata={"name": "own"}, stringData={"api-keys": KEY})
    site.install(
        "cpu",
        model={"name": f"/models/{cue_model.name}"},
        pipelines={language: f"/models/{language}" for language in pipelines},
        secrets={"apiKeys": {"name": "own"}},
        defaults={"extraEnv": [{"name": "HF_HUB_OFFLINE", "value": "1"}]},
        grammar={"autoscaling": {"enabled": False}, "extraArgs": ["--connection-seconds=2"]},
        gateway={"replicas": 1},
        jobs={
            "study": ONE_CORE,
            "names": ONE_CORE,
            "corpus": {"indexes": [{"name": "talks", "language": "es", "paths": ["/data/talks.txt"]}]},
        },
        **dict.fromkeys(("translation", "attribution"), ONE_CORE),
    )
    return site
