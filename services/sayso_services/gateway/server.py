"""Runs the gateway, alone or beside the services of its process."""

from __future__ import annotations

import os
import socket

import uvicorn

from sayso import AsyncClient
from sayso.deployment import Deployment
from sayso.endpoint import UPSTREAM_KEY
from sayso.errors import InputError
from sayso_services.gateway.app import build_app


class Listener:
    def __init__(self, deployment: Deployment) -> None:
        assert deployment.gateway
        self._settings, self._own = deployment.gateway, deployment.services
        self._keys = os.environ.get("SAYSO_API_KEYS", "").replace(",", " ").split()
        if "SAYSO_API_KEYS" in os.environ and not self._keys:
            raise InputError("SAYSO_API_KEYS is set but empty; give a key, or unset it to let everyone in")
        host, port = deployment.host.strip("[]"), self._settings.port
        try:
            self._socket = socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
            )
        except OSError as error:
            raise InputError(f"can't listen at {host}:{port}; is the port in use?") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"

    def run(self, own_address: str | None, drain_seconds: int) -> None:
        """Serve until a signal, which is raised again once the requests in hand are done."""
        address = (own_address or "").replace("0.0.0.0:", "127.0.0.1:").replace("[::]:", "[::1]:")
        client = AsyncClient({**self._settings.servers, **dict.fromkeys(self._own, address)})
        app = build_app(client, self._settings, self._keys, os.environ.get(UPSTREAM_KEY))
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=drain_seconds,
        )
        uvicorn.Server(config).run([self._socket])
