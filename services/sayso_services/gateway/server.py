"""Runs the gateway, alone or beside the services of its process."""

from __future__ import annotations

import os

import uvicorn

from sayso import AsyncClient
from sayso.errors import InputError
from sayso.transport.deployment import UPSTREAM_KEY, Deployment
from sayso_services.gateway.app import build_app
from sayso_services.serving.sockets import address_of, listen


class GatewayServer:
    def __init__(self, deployment: Deployment) -> None:
        assert deployment.gateway
        self._settings, self._own = deployment.gateway, deployment.services
        self._tls = deployment.operation.tls
        self._keys = os.environ.get("SAYSO_API_KEYS", "").replace(",", " ").split()
        if "SAYSO_API_KEYS" in os.environ and not self._keys:
            raise InputError("SAYSO_API_KEYS is set but empty; give a key, or unset it to let everyone in")
        if self._tls:
            self._tls.read()
        self._socket = listen(deployment.host, self._settings.port)
        self.address = f"{'https' if self._settings.https else 'http'}://{address_of(self._socket)}"

    def run(self, own_address: str | None, drain_seconds: int) -> None:
        """Serve until a signal, which is raised again once the requests in flight are done."""
        addresses = {**self._settings.servers, **dict.fromkeys(self._own, own_address or "")}
        client, https = AsyncClient(addresses, tls=self._tls), self._tls if self._settings.https else None
        app = build_app(client, self._settings, self._keys, os.environ.get(UPSTREAM_KEY))
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=drain_seconds,
            ssl_certfile=https.certificate if https else None,
            ssl_keyfile=https.key if https else None,
        )
        uvicorn.Server(config).run([self._socket])
