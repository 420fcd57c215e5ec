"""Runs the gateway, alone or beside the services of its process, with a worker for each other core."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable, MutableSequence
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import cast

import uvicorn

from sayso import AsyncClient
from sayso.errors import InputError
from sayso.transport.deployment import MODEL_SERVICES, UPSTREAM_KEY, Deployment
from sayso.transport.trace_export import export_if_configured
from sayso_services.gateway.app import build_app
from sayso_services.gateway.http_protocol import GatewayProtocol
from sayso_services.gateway.slots import Kind, Slots
from sayso_services.serving import logs, metrics
from sayso_services.serving.context import ServiceContext
from sayso_services.serving.cores import core_count
from sayso_services.serving.process import start_services
from sayso_services.serving.sockets import address_of, listen
from sayso_services.serving.workers import Workers

MAX_SOCKET_MESSAGE_BYTES = 16 << 20
_MOST_WORKERS_BY_DEFAULT = 8


class GatewayServer:
    """Every process accepts from the one socket. Each has a grammar service of its own if this one has."""

    def __init__(self, deployment: Deployment) -> None:
        assert deployment.gateway
        self._deployment, settings = deployment, deployment.gateway
        if "SAYSO_API_KEYS" in os.environ and not _keys():
            raise InputError("SAYSO_API_KEYS is set but empty; give a key, or unset it to let everyone in")
        if deployment.operation.tls:
            deployment.operation.tls.read()
        self._socket = listen(deployment.host, settings.port)
        self.address = f"{'https' if settings.https else 'http'}://{address_of(self._socket)}"
        has_model = not set(MODEL_SERVICES).isdisjoint(deployment.services)
        self._size = settings.workers or (1 if has_model else min(core_count(), _MOST_WORKERS_BY_DEFAULT))
        self._counts = cast("MutableSequence[int]", multiprocessing.RawArray("i", self._size * len(Kind)))
        slots = self._slots = Slots(settings, self._counts)
        metrics.CALLS_LIMIT.labels("gateway").set(sum(slots.limits))
        metrics.CALLS_IN_FLIGHT.labels("gateway").set_function(slots.total)

    def run(self, own_address: str | None, on_ready: Callable[[], None]) -> None:
        """Serve until a signal, which is raised again once the requests in flight are done."""
        addresses = dict.fromkeys(self._deployment.services, own_address or "")
        work = partial(_work, self._deployment, addresses, self._socket, self._counts)
        with Workers(work, self._size - 1) as workers:
            server = _Server(_config(self._deployment, addresses, self._slots), workers.stop)
            workers.wait_until_ready()
            on_ready()
            server.run([self._socket])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_signal: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_signal = on_signal

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self._on_signal()


class _WorkerServer(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A terminal's Ctrl-C is the parent's to handle."""
        self.should_exit |= sig != signal.SIGINT


def _work(
    deployment: Deployment,
    addresses: dict[str, str],
    listener: socket.socket,
    counts: MutableSequence[int],
    number: int,
    on_ready: Callable[[], None],
) -> None:
    assert deployment.gateway
    logs.start(deployment.operation.json_logs, deployment.operation.log_calls)
    export_if_configured(deployment.name)
    with contextlib.ExitStack() as stack:
        if "grammar" in addresses:
            grammar = start_services(
                ServiceContext(replace(deployment, host="127.0.0.1", port=0)), ["grammar"]
            )
            stack.callback(grammar.stop, 0)
            addresses["grammar"] = grammar.inner_address
        server = _WorkerServer(_config(deployment, addresses, Slots(deployment.gateway, counts, number)))
        on_ready()
        server.run([listener])


def _config(deployment: Deployment, own_addresses: dict[str, str], slots: Slots) -> uvicorn.Config:
    settings, tls = deployment.gateway, deployment.operation.tls
    assert settings
    client, https = (
        AsyncClient({**settings.servers, **own_addresses}, tls=tls),
        tls if settings.https else None,
    )
    app = build_app(client, settings, slots, _keys(), os.environ.get(UPSTREAM_KEY))
    gc.freeze()
    return uvicorn.Config(
        app,
        http=GatewayProtocol,
        ws="websockets-sansio",
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=deployment.operation.drain_seconds,
        ssl_certfile=https.certificate if https else None,
        ssl_keyfile=https.key if https else None,
    )


def _keys() -> list[str]:
    return os.environ.get("SAYSO_API_KEYS", "").replace(",", " ").split()
