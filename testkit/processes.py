"""Runs the real `sayso` command."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

BIN = Path(sys.executable).parent
_HTTP = httpx.Client(timeout=60, trust_env=False)


def sayso(*arguments, environment=BIN, **options):
    command = [environment / "sayso", *map(str, arguments)]
    options.setdefault("input", "")
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)


def records(result):
    return [json.loads(line) for line in result.stdout.split("\n") if line]


@dataclass
class Running:
    address: str
    process: subprocess.Popen
    log: list

    @property
    def url(self):
        """The gateway's."""
        return re.search(r' at (https?://[^\s"]+)', "".join(self.log))[1]

    @property
    def probes(self):
        return re.search(r'probes are on (http://[^\s"]+)', "".join(self.log))[1]

    def metric(self, name, **labels):
        return metric(self.probes, name, **labels)


def metric(url, name, **labels):
    """The sum of the samples that have these labels."""
    families = text_string_to_metric_families(_HTTP.get(f"{url}/metrics").text)
    samples = [each for family in families for each in family.samples if each.name == name]
    return sum(each.value for each in samples if labels.items() <= each.labels.items())


@contextlib.contextmanager
def serving(*arguments, environment=BIN, **options):
    command = [environment / "sayso", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, **options
    ) as process:
        try:
            log = []
            for line in process.stderr:
                log.append(line)
                if address := re.match(r'(?:sayso: |.*"message": ")serving .* at ([^\s"]+)', line):
                    break
            else:
                raise AssertionError("the server did not start:\n" + "".join(log))
            threading.Thread(target=_read_on, args=[process.stderr, log], daemon=True).start()
            yield Running(address[1], process, log)
        finally:
            # With its children: while one of them holds the pipe open, closing it would wait.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _read_on(stream, log):
    with contextlib.suppress(ValueError):  # The stream is closed as soon as the server is killed.
        log.extend(stream)


def is_healthy(channel, service=""):
    answer = health_pb2_grpc.HealthStub(channel).Check(
        health_pb2.HealthCheckRequest(service=service), timeout=30
    )
    return answer.status == health_pb2.HealthCheckResponse.SERVING


def free_port(host="127.0.0.1"):
    with socket.create_server((host, 0)) as held:
        return held.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
