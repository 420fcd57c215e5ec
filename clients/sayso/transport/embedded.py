"""Starts services for a client that was given no server."""

from __future__ import annotations

import contextlib
import importlib
import json
import subprocess
import threading
import weakref
from typing import Any

from sayso.errors import UnavailableError
from sayso.transport.deployment import Deployment
from sayso.transport.status import error_for


class EmbeddedServices:
    """Starts each service when it is first needed, all in one process that ends when this one does."""

    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._child: subprocess.Popen[str] | None = None
        self._addresses: dict[str, str] = {}
        self._lock = threading.Lock()

    def address(self, service: str) -> str:
        """Blocks until the service is ready, which may take a model's download."""
        with self._lock:
            if service not in self._addresses:
                self._addresses[service] = self._start(service)
            return self._addresses[service]

    def close(self) -> None:
        if self._child:
            _terminate(self._child)

    def _start(self, service: str) -> str:
        if not self._child:
            arguments, environment = self._deployment.command()
            self._child = subprocess.Popen(
                arguments, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
            weakref.finalize(self, _terminate, self._child)
        assert self._child.stdin and self._child.stdout
        line = ""
        with contextlib.suppress(OSError, ValueError):  # Its pipes break or close when it ends.
            print(service, file=self._child.stdin, flush=True)
            line = self._child.stdout.readline()
        if not line:
            raise UnavailableError(
                f"the services' process ended with status {self._child.wait()}; "
                "see its messages above, and check for lack of memory"
            )
        answer: dict[str, str] = json.loads(line)
        if "address" not in answer:
            raise error_for(answer["reason"], answer["message"])
        return answer["address"]


class InProcessGrammar:
    """The grammar service on a gRPC server inside this process. It starts at its first use."""

    def __init__(self) -> None:
        self._server: Any = None

    def address(self, service: str) -> str:
        if not self._server:
            # By name, as in `Deployment.command`: the SDK starts services, but shares no code with them.
            process = importlib.import_module("sayso_services.serving.process")
            self._server = process.start_in_process(["grammar"])
        return str(self._server.address)

    def close(self) -> None:
        if self._server:
            self._server.stop(0)


def _terminate(child: subprocess.Popen[str]) -> None:
    child.kill()
    with contextlib.suppress(OSError), child:  # Leaving closes its pipes and waits for it.
        pass
