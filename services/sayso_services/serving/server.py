"""A gRPC server for any set of services, with health and reflection."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from sayso.errors import InputError
from sayso.transport.deployment import MAX_MESSAGE_BYTES
from sayso.transport.tls import Pem, Tls
from sayso_services.serving.admission import AdmissionInterceptor
from sayso_services.serving.context import ServiceContext
from sayso_services.serving.extras import import_extra
from sayso_services.serving.sockets import format_address, listen_error

_SPARE_THREADS = 16
"""Threads that the services can't take, so that health checks and refusals never wait behind work."""

_LEAST_UNREAD_CALLS = 128

_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),  # Otherwise a second server on the port would silently take half the calls.
    ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
    ("grpc.keepalive_time_ms", 60_000),  # A caller whose node is gone must not hold a slot forever.
    ("grpc.http2.max_pings_without_data", 0),
]


class Server:
    """Loads the services and starts serving them.

    A service is a module `sayso_services.NAME.servicer` with a function `add_to(server, shared)`.
    """

    def __init__(self, shared: ServiceContext, services: Sequence[str]) -> None:
        modules = [import_extra(f"sayso_services.{name}.servicer", name) for name in services]
        deployment, operation = shared.deployment, shared.deployment.operation
        names = [f"sayso.v1.{name.capitalize()}Service" for name in services]
        threads = ThreadPoolExecutor(operation.max_calls * len(names) + _SPARE_THREADS)
        options = [*_OPTIONS]
        # gRPC itself drops what waits unread past these. Python would take as long to refuse it as to answer.
        unread = max(operation.max_calls, _LEAST_UNREAD_CALLS)
        options += [(f"grpc.server.max_pending_requests{which}", unread) for which in ("", "_hard_limit")]
        if operation.connection_seconds:  # Calls in flight go on, for as long as they take.
            options.append(("grpc.max_connection_age_ms", 1000 * operation.connection_seconds))
        self._server = grpc.server(
            threads, interceptors=[AdmissionInterceptor(names, operation.max_calls)], options=options
        )
        credentials = _credentials(operation.tls, operation.mutual_tls) if operation.tls else None
        self.address = self._bind(deployment.host, deployment.port, credentials)
        self.inner_address = self.address.replace("0.0.0.0:", "127.0.0.1:").replace("[::]:", "[::1]:")
        """For a gateway in the same process. Under TLS it is a socket that no other user can open."""
        if credentials and deployment.gateway:
            self._private = tempfile.TemporaryDirectory(prefix="sayso-")
            self.inner_address = f"unix:{self._private.name}/socket"
            self._server.add_insecure_port(self.inner_address)
        for module in modules:
            module.add_to(self._server, shared)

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

    def _bind(self, host: str, port: int, credentials: grpc.ServerCredentials | None) -> str:
        try:
            if credentials:
                return format_address(
                    host, self._server.add_secure_port(format_address(host, port), credentials)
                )
            return format_address(host, self._server.add_insecure_port(format_address(host, port)))
        except RuntimeError as error:
            raise listen_error(host, port) from error


def _credentials(tls: Tls, mutual: bool) -> grpc.ServerCredentials:
    """Each handshake looks at the files, so a renewed certificate needs no restart."""
    current = tls.read()

    def configuration(pem: Pem) -> grpc.ServerCertificateConfiguration:
        assert pem.key and pem.certificate
        return grpc.ssl_server_certificate_configuration([(pem.key, pem.certificate)], pem.ca)

    def renewed() -> grpc.ServerCertificateConfiguration | None:
        nonlocal current
        with contextlib.suppress(InputError):  # They may be half written.
            if current != (current := tls.read()):
                return configuration(current)
        return None

    return grpc.dynamic_ssl_server_credentials(configuration(current), renewed, mutual)  # type: ignore[arg-type]
