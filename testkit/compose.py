"""Runs the Compose file's services from their built images, each on a loopback address of its own."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from testkit import ROOT
from testkit.container import Container, resolver_mount, signal_inside
from testkit.dns import name_server
from testkit.images import Image, cpu_tag
from testkit.processes import eventually


def services_of_compose(model: str) -> dict[str, Any]:
    compose = [ROOT / ".venv-cluster/bin/docker-compose", "-f", ROOT / "deploy/compose.yaml"]
    config = subprocess.check_output(
        [*compose, "config", "--format", "json"], env=os.environ | {"MODEL": model}
    )
    return json.loads(config)["services"]


@contextlib.contextmanager
def running_compose(model: str, models: Path, folder: Path) -> Iterator[str]:
    """The gateway's URL, once every service passes its own health check. `models` is that volume."""
    services = services_of_compose(model)
    addresses = {name: f"127.251.0.{number}" for number, name in enumerate(services, start=1)}
    volumes, checks = {"models": models, "corpora": folder}, []
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(name_server(lambda name: [addresses[name]] if name in addresses else []))
        resolver = resolver_mount(folder, server)
        for name, service in services.items():
            (own := folder / name).mkdir()
            mounts = [resolver, *((own, path, False) for path in service["tmpfs"])]
            mounts += [
                (volumes[each["source"]], each["target"], False) for each in service.get("volumes", ())
            ]
            image = Image.open(cpu_tag(service["build"]["args"]["EXTRA"]))
            container = Container(image, mounts, {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"})
            arguments = [each.replace("0.0.0.0", addresses[name]) for each in service["command"]]
            process = stack.enter_context(container.start([*image.entrypoint, *arguments]))
            stack.callback(signal_inside, process, signal.SIGKILL)
            probe = [
                each.replace("127.0.0.1", addresses[name]) for each in service["healthcheck"]["test"][1:]
            ]
            checks.append(partial(_is_healthy, container, process, probe))
        for check in checks:
            eventually(check, 600)
        yield f"http://{addresses['gateway']}:{services['gateway']['ports'][0]['target']}"


def _is_healthy(container: Container, process: subprocess.Popen[str], probe: list[str]) -> bool:
    assert process.poll() is None
    return container.start(probe, stderr=subprocess.DEVNULL).wait() == 0
