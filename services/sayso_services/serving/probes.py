"""`/metrics`, `/readyz` and `/livez`, in plain HTTP: Kubernetes' gRPC probes can't speak TLS."""

from __future__ import annotations

import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import prometheus_client

from sayso_services.serving import metrics
from sayso_services.serving.sockets import address_of, listen
from sayso_services.serving.work_queue import longest_step_seconds

STUCK_SECONDS = 900
"""No single step of any work takes this long, unless a device has hung."""


class Probes(ThreadingHTTPServer):
    """Answers from the start, while a model may still load for minutes."""

    def __init__(self, host: str, port: int) -> None:
        prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
        super().__init__((host, port), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listen(host, port)
        self.address = f"http://{address_of(self.socket)}"
        self.is_ready = False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *request: object) -> None:
        """A client that disconnects is not worth logging."""


class _Handler(BaseHTTPRequestHandler):
    server: Probes
    timeout = 10

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        healthy = {"/metrics": True, "/readyz": self.server.is_ready}
        healthy["/livez"] = longest_step_seconds() < STUCK_SECONDS
        status = HTTPStatus(404 if path not in healthy else 200 if healthy[path] else 503)
        body = metrics.exposition() if path == "/metrics" else f"{status.phrase}\n".encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *message: object) -> None:
        """Requests for probes and metrics are not logged."""
