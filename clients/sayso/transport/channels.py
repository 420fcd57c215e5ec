"""Channels that spread calls over a service's replicas, with or without TLS."""

from __future__ import annotations

import contextlib
import json
import re

import grpc

from sayso.errors import InputError
from sayso.transport import forking
from sayso.transport.tls import Tls

_OPTIONS = [
    ("grpc.max_receive_message_length", 256 << 20),
    ("grpc.service_config", json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})),
    ("grpc.service_config_disable_resolution", 1),
    # A name is looked up again whenever a connection ends, and servers end each after a while.
    ("grpc.dns_min_time_between_resolutions_ms", 1_000),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # A node that loses power closes no connection. Only an unanswered ping shows that it is gone.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.ping_timeout_ms", 20_000),  # This, not keepalive_timeout_ms, bounds the wait for an answer.
    ("grpc.http2.max_pings_without_data", 0),
]
_THIS_MACHINE = re.compile(r"(ipv[46]:|dns:///)?(127\.|localhost:|\[::1\]:)|unix:")


class Channels:
    """One for each address."""

    def __init__(self, tls: Tls | None) -> None:
        self._tls, self._pem = tls, tls and tls.read()
        self._open: dict[str, grpc.Channel] = {}
        self._replaced: list[grpc.Channel] = []

    def to(self, address: str) -> grpc.Channel:
        if address not in self._open:
            # A proxy named in the environment must not be sent what is meant for this machine.
            options = [*_OPTIONS, ("grpc.enable_http_proxy", int(not _THIS_MACHINE.match(address)))]
            if (pem := self._pem) and not address.startswith("unix:"):
                credentials = grpc.ssl_channel_credentials(pem.ca, pem.key, pem.certificate)
                self._open[address] = grpc.secure_channel(address, credentials, options)
            else:
                self._open[address] = grpc.insecure_channel(address, options)
        return self._open[address]

    def renew(self) -> None:
        """Load certificates that have changed. Calls in flight finish on their old channels."""
        with contextlib.suppress(InputError):  # They may be half written.
            if self._tls and (pem := self._tls.read()) != self._pem:
                self._replaced += self._open.values()
                self._pem, self._open = pem, {}

    def reset_after_fork(self) -> None:
        forking.abandon((self._open, self._replaced))
        self._open, self._replaced = {}, []

    def close(self) -> None:
        for channel in [*self._replaced, *self._open.values()]:
            channel.close()
