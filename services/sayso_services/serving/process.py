"""Starts and stops the services: as a server, as a client's child process, or inside the client's process."""

from __future__ import annotations

import contextlib
import gc
import json
import logging
import os
import queue
import signal
import sys
import threading
from collections.abc import Sequence
from typing import Any, NoReturn

from sayso.errors import InputError, SaysoError, as_flag
from sayso.transport.deployment import Deployment
from sayso.transport.status import metadata_of
from sayso.transport.trace_export import export_if_configured
from sayso_services.serving import logs
from sayso_services.serving.context import ServiceContext
from sayso_services.serving.extras import import_extra

_SWITCH_SECONDS = 0.0002
"""gRPC's one accepting thread releases the GIL many times in each call. While the grammar is busy, it would
wait Python's default 5 ms each time, and under overload calls would queue inside gRPC and not be refused."""


def run_standalone(deployment: Deployment) -> int:
    """Serve until SIGINT or SIGTERM, and return the exit status."""
    operation, names = deployment.operation, deployment.services or ("gateway",)
    logs.start(operation.json_logs, operation.log_calls)
    export_if_configured(deployment.name)
    for each in (signal.SIGINT, signal.SIGTERM):  # A shell starts its background jobs with SIGINT ignored.
        signal.signal(each, signal.default_int_handler)
    probes: Any = None
    gateway: Any = None
    server: Any = None

    def announce() -> None:
        if probes:
            probes.is_ready = True
        logs.log(f"serving {', '.join(names)} at {(server or gateway).address}")

    try:
        # The ports for HTTP are taken first, as a model may load for minutes.
        if operation.metrics_port is not None:
            probes = import_extra("sayso_services.serving.probes", names[0]).Probes(
                deployment.host, operation.metrics_port
            )
            logs.log(f"metrics and probes are on {probes.address}")
        if deployment.gateway:
            gateway = import_extra("sayso_services.gateway.server", "gateway").GatewayServer(deployment)
        if deployment.services:
            server = start_services(ServiceContext(deployment), deployment.services)
        if gateway and server:
            logs.log(f"the gateway is at {gateway.address}")
        if gateway:
            gateway.run(server and server.inner_address, announce)
        elif server:
            announce()
            server.wait()
    except SaysoError as error:
        logs.log(error.message.spell(as_flag), logging.ERROR)
        return 2 if isinstance(error, InputError) else 3
    except KeyboardInterrupt:
        if probes:
            probes.is_ready = False
        if server:
            with contextlib.suppress(KeyboardInterrupt):  # A second signal skips the wait.
                server.stop(operation.drain_seconds)
            server.stop(0)
    return 0


def run_embedded(deployment: Deployment) -> NoReturn:
    """Start the services named on each line of standard input, and answer each with a line of JSON.

    The process ends when its input does, which is when the parent closes it or dies.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal's Ctrl-C is the parent's to handle.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Keeps libraries' output out of the answers.
    logs.start(as_json=False, with_calls=False)
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        os._exit(0)  # Also in the middle of a download or a model pass.

    threading.Thread(target=listen, daemon=True).start()
    shared, servers = ServiceContext(deployment), []
    while True:
        try:
            servers.append(start_services(shared, requests.get().split()))
            answer = {"address": servers[-1].address}
        except SaysoError as error:
            answer = {"reason": error.reason, "message": str(error), "metadata": metadata_of(error)}
        print(json.dumps(answer), file=answers)


def start_in_process(services: Sequence[str]) -> Any:
    """Start a server on loopback inside a client's own process, and return it."""
    server = import_extra("sayso_services.serving.server", services[0])
    return server.Server(ServiceContext(Deployment()), services)


def start_services(shared: ServiceContext, services: Sequence[str]) -> Any:
    """Imported only now, so that bare Sayso can say which extra it lacks."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    # PyTorch and transformers make millions of lasting objects. Scanning them takes seconds.
    gc.disable()
    try:
        return import_extra("sayso_services.serving.server", services[0]).Server(shared, services)
    finally:
        gc.collect()
        gc.freeze()
        gc.enable()
