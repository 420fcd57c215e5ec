"""Starts services for a client that was given no server."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import subprocess
import threading
import weakref
from pathlib import Path
from typing import Any

from sayso.errors import UnavailableError
from sayso.transport import forking
from sayso.transport.deployment import Deployment
from sayso.transport.status import error_for


class EmbeddedServices:
    """Starts each service when it is first needed, all in one process that ends when this one does.

    If that process dies, the next call starts another. A fork of this process starts one of its own.
    """

    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._child: subprocess.Popen[str] | None = None
        self._addresses: dict[str, str] = {}
        self._lock = threading.Lock()
        self._started = 0
        self._finalizer: Any = None
        forking.register(self)

    def generation(self) -> int:
        """The number of the process that is running, or else of the next one."""
        started, child = self._started, self._child
        return started + (child is None or child.poll() is not None)

    def address(self, service: str) -> str:
        """Blocks until the service is ready, which may take a model's download."""
        with self._lock:
            if self.generation() > self._started:
                self._spawn()
            if service not in self._addresses:
                self._addresses[service] = self._start(service)
            return self._addresses[service]

    def close(self) -> None:
        if self._finalizer:
            self._finalizer()

    def reset_after_fork(self) -> None:
        if self._child and self._child.stdin and not self._child.stdin.closed:
            # The parent's services end when this pipe closes, so it must not stay open here.
            with Path(os.devnull).open("wb") as nothing:
                os.dup2(nothing.fileno(), self._child.stdin.fileno(), inheritable=False)
        if self._finalizer:
            self._finalizer.detach()
        forking.abandon(self._child)
        self._child, self._lock = None, threading.Lock()

    def _spawn(self) -> None:
        self.close()
        arguments, environment = self._deployment.command()
        child = subprocess.Popen(
            arguments, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._child, self._started, self._addresses = child, self._started + 1, {}
        self._finalizer = weakref.finalize(self, _terminate, child)

    def _start(self, service: str) -> str:
        assert self._child and self._child.stdin and self._child.stdout
        line = ""
        with contextlib.suppress(OSError, ValueError):  # Its pipes break or close when it ends.
            print(service, file=self._child.stdin, flush=True)
            line = self._child.stdout.readline()
        if not line:
            raise UnavailableError(
                f"the services' process ended with status {self._child.wait()}; "
                "see its messages above, and check for lack of memory"
            )
        answer: dict[str, Any] = json.loads(line)
        if "address" not in answer:
            raise error_for(answer["reason"], answer["message"], answer["metadata"])
        return str(answer["address"])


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
