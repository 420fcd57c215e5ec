"""The Compose file and the fairseq image, neither of which the running release uses."""

import contextlib
import json
import os
import signal
import subprocess
from functools import partial

import httpx

from sayso import Client
from testkit import ROOT
from testkit.dns import name_server
from testkit.processes import eventually, serving
from tests.cluster.container import Container, etc_mounts, signal_inside


def is_healthy(container, process, probe):
    assert process.poll() is None
    return container.start(probe, stderr=subprocess.DEVNULL).wait() == 0


def test_composes_services_start_become_healthy_and_audit_together(
    programs, images, models, cue_model, clips, tmp_path
):
    command = [programs / "docker-compose", "-f", ROOT / "deploy/compose.yaml", "config", "--format", "json"]
    config = subprocess.check_output(command, env=os.environ | {"MODEL": f"/models/{cue_model.name}"})
    services = json.loads(config)["services"]
    addresses = {name: f"127.251.0.{number}" for number, name in enumerate(services, start=1)}
    volumes = {"models": models, "corpora": tmp_path}
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(name_server(lambda name: [addresses[name]] if name in addresses else []))
        etc, started = etc_mounts(tmp_path, server), {}
        for name, service in services.items():
            (own := tmp_path / name).mkdir()
            mounts = etc + [(own, path, False) for path in service["tmpfs"]]
            mounts += [
                (volumes[each["source"]], each["target"], False) for each in service.get("volumes", ())
            ]
            image = images.built(service["build"])
            assert image.environment["TORCH_DISABLE_NATIVE_JIT"] == "1"
            container = Container(
                programs, image, 65532, mounts, {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
            )
            arguments = [each.replace("0.0.0.0", addresses[name]) for each in service["command"]]
            process = stack.enter_context(container.start([*image.entrypoint, *arguments]))
            stack.callback(signal_inside, process, signal.SIGKILL)
            started[name] = container, process
        for name, (container, process) in started.items():
            probe = [
                each.replace("127.0.0.1", addresses[name])
                for each in services[name]["healthcheck"]["test"][1:]
            ]
            eventually(partial(is_healthy, container, process, probe), 600)
        (port,) = services["gateway"]["ports"]
        url, files = (
            f"http://{addresses['gateway']}:{port['target']}/v1/audit",
            {"file": (clips / "cued.wav").read_bytes()},
        )
        (audit,) = httpx.post(url, data={"language": "es"}, files=files, timeout=300, trust_env=False).json()[
            "segments"
        ]
    assert (audit["translation"], audit["missing"], port["host_ip"]) == ("Estoy cansada.", {}, "127.0.0.1")


def test_the_fairseq_image_has_fairseq_and_starts_its_service(images, cue_model, text_server, clips):
    (tag,) = (tag for tag in images.recipes if "translation" in tag and "fairseq" in tag)
    programs = images.named(tag).prefix / "bin"
    subprocess.run([programs / "python", "-c", "import sayso_services.models.fairseq.network"], check=True)
    with (
        serving("translation", "--model", cue_model, environment=programs) as running,
        Client({"translation": running.address, "grammar": text_server}) as client,
    ):
        assert client.audit(clips / "cued.wav", "es", causes=False)[0].translation == "Estoy cansada."
