"""The life of the services' process, standing alone or embedded in a client."""

from __future__ import annotations

import json
import os
import queue
import signal
import sys
import threading
from typing import Any, NoReturn

from sayso.deployment import Deployment
from sayso.errors import InputError, SaysoError
from sayso_services.serving.host import Host
from sayso_services.serving.server import Server, installed

_DRAIN_SECONDS = 20


def run_standalone(deployment: Deployment) -> int:
    """Serve until SIGINT or SIGTERM, and return the exit status."""
    for each in (signal.SIGINT, signal.SIGTERM):  # A shell starts its background jobs with SIGINT ignored.
        signal.signal(each, signal.default_int_handler)
    server = None
    try:
        # The gateway takes its port first, as a model may load for minutes.
        gateway: Any = deployment.gateway and installed("sayso_services.gateway.server", "gateway").Listener(
            deployment
        )
        server = Server(Host(deployment), deployment.services) if deployment.services else None
        if gateway and server:
            print(f"sayso: the gateway is at {gateway.address}", file=sys.stderr)
        names, address = ", ".join(deployment.services or ["gateway"]), (server or gateway).address
        print(f"sayso: serving {names} at {address}", file=sys.stderr, flush=True)
        if gateway:
            gateway.run(server and server.address, _DRAIN_SECONDS)
        elif server:
            server.wait()
    except SaysoError as error:
        print(f"sayso: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 3
    except KeyboardInterrupt:
        if server:
            server.stop(_DRAIN_SECONDS)
    return 0


def run_embedded(deployment: Deployment) -> NoReturn:
    """Start the services named on each line of standard input, and answer each with a line of JSON.

    The process ends when its input does, which is when the parent closes it or dies.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal's Ctrl-C is the parent's to handle.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever a library prints is no answer.
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        os._exit(0)  # Also in the middle of a download or a model pass.

    threading.Thread(target=listen, daemon=True).start()
    host, servers = Host(deployment), []
    while True:
        try:
            servers.append(Server(host, requests.get().split()))
            answer = {"address": servers[-1].address}
        except SaysoError as error:
            answer = {"reason": error.reason, "message": str(error)}
        print(json.dumps(answer), file=answers)
