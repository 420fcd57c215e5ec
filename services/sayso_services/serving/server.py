"""A gRPC server for any set of services, with health and reflection."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from sayso.deployment import MAX_MESSAGE_BYTES
from sayso.errors import InputError, UnavailableError
from sayso_services.serving.guard import MAX_CALLS, Guard
from sayso_services.serving.host import Host

_SPARE_THREADS = 16
"""Threads that the services can't take, so that health checks and refusals never wait behind work."""

_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),  # Otherwise a second server on the port would silently take half the calls.
]


class Server:
    """Loads the services and starts serving them.

    A service is a module `sayso_services.NAME.servicer` with a function `add_to(server, host)`.
    """

    def __init__(self, host: Host, services: Sequence[str]) -> None:
        modules = [installed(f"sayso_services.{name}.servicer", name) for name in services]
        reflection = installed("grpc_reflection.v1alpha.reflection", services[0])
        names = [f"sayso.v1.{name.capitalize()}Service" for name in services]
        threads = ThreadPoolExecutor(MAX_CALLS * len(names) + _SPARE_THREADS)
        self._server = grpc.server(threads, interceptors=[Guard(names)], options=_OPTIONS)
        self.address = self._bind(host.deployment.host, host.deployment.port)
        for module in modules:
            module.add_to(self._server, host)

        self._health = health.HealthServicer()
        for name in names:
            self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )
        self._server.start()

    def wait(self) -> None:
        self._server.wait_for_termination()

    def stop(self, grace_seconds: float) -> None:
        """Refuse new calls, and give those in flight a while to finish."""
        self._health.enter_graceful_shutdown()
        self._server.stop(grace_seconds).wait()

    def _bind(self, host: str, port: int) -> str:
        host = f"[{host}]" if ":" in host and not host.startswith("[") else host
        try:
            return f"{host}:{self._server.add_insecure_port(f'{host}:{port}')}"
        except RuntimeError as error:
            raise InputError(f"can't listen at {host}:{port}; is the port in use?") from error


def installed(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise UnavailableError(
            f"the {extra} service needs the package {error.name}; "
            f"install Sayso with its [{extra}] or [all] extra, or use a server"
        ) from error
