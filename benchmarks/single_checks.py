"""Single checks against the released code: their rate over HTTP, and refusals at ten times capacity.

python -m benchmarks.single_checks [rate] [overload]

The callers share the cores with the server. The released code is taken from this repository's history.
"""

from __future__ import annotations

import json
import os
import random
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import psutil
import uvloop

from benchmarks.callers import Callers, GrpcCallers, HttpCallers, http_request
from benchmarks.environment import run_named, tatoeba
from testkit import ROOT
from testkit.messages import message
from testkit.processes import Running, serving

_RELEASED = "50bf32f"
_CALLERS, _ROUNDS, _SECONDS = 50, 3, 10
_PAIRS = [
    {"source": source, "translation": text} for source, text in random.Random(0).sample(tatoeba("es"), 20_000)
]


@contextmanager
def server(code: str, *options: object) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder:
        environment = dict(os.environ)
        if code == "released":
            archive = subprocess.check_output(["git", "archive", _RELEASED, "clients", "services"], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            environment["PYTHONPATH"] = f"{folder}/clients{os.pathsep}{folder}/services"
        with serving("grammar", "--connection-seconds", 0, *options, env=environment) as running:
            yield running


def over_http(running: Running) -> Callers:
    bodies = (json.dumps({"language": "es", "speaker": "feminine", **each}).encode() for each in _PAIRS)
    return HttpCallers(running.url, [http_request("/v1/check", body) for body in bodies])


def over_grpc(running: Running) -> Callers:
    messages = [message("GrammarService/Check", segments=[each]).SerializeToString() for each in _PAIRS]
    return GrpcCallers(running.address, "/sayso.v1.GrammarService/Check", messages)


def cpu_seconds(running: Running) -> float:
    parent = psutil.Process(running.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (parent, *parent.children(recursive=True)))


def rate() -> None:
    """The servers take turns, so that a change in the machine's speed falls on all."""
    with (
        server("released", "--http-port", 0) as released,
        server("current", "--http-port", 0, "--workers", 1) as single,
        server("current", "--http-port", 0) as current,
    ):
        servers = {"released": released, "one process": single, "a process for each core": current}
        rounds: dict[str, list[tuple[float, float]]] = {name: [] for name in servers}
        for _ in range(1 + _ROUNDS):
            for name, running in servers.items():
                before, latencies = (
                    cpu_seconds(running),
                    uvloop.run(over_http(running).in_turn(_CALLERS, _SECONDS)),
                )
                assert list(latencies) == ["answered"], list(latencies)
                count = len(latencies["answered"])
                rounds[name].append((count / _SECONDS, (cpu_seconds(running) - before) / count))
    medians = {
        name: [statistics.median(each) for each in zip(*own[1:], strict=True)] for name, own in rounds.items()
    }
    for name, (each_second, cpu) in medians.items():
        ratio = each_second / medians["released"][0]
        print(f"{name}: {each_second:,.0f} a second, {ratio:.1f}×; {1000 * cpu:.2f} ms of CPU each")


def overload() -> None:
    for code in ("released", "current"):
        for name, callers, options in (("gRPC", over_grpc, ()), ("HTTP", over_http, ("--http-port", 0))):
            with server(code, *options) as running:
                _flood(f"{code}, {name}", partial(callers, running))


def _flood(label: str, callers: Callable[[], Callers]) -> None:
    """Capacity is what eight callers get through."""
    uvloop.run(callers().in_turn(8, 5))
    capacity = len(uvloop.run(callers().in_turn(8, 5))["answered"]) / 5
    latencies = uvloop.run(callers().at_rate(10 * capacity, _SECONDS))
    sent = sum(map(len, latencies.values())) / _SECONDS
    print(f"{label}: capacity {capacity:,.0f} a second; sent {sent / capacity:.1f}× that")
    for outcome, times in sorted(latencies.items()):
        median = statistics.median(times)
        share = median / statistics.median(latencies["answered"])
        print(
            f"  {outcome}: {len(times):,}, median {1000 * median:.1f} ms, {share:.3f} of an answer's",
            flush=True,
        )


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    run_named(__doc__, rate, overload)


if __name__ == "__main__":
    main()
