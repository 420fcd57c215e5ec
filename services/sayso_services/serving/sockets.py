"""Listening, on IPv4 or IPv6."""

from __future__ import annotations

import socket

from sayso.errors import InputError


def format_address(host: str, port: int) -> str:
    return f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"


def listen_error(host: str, port: int) -> InputError:
    return InputError(
        f"can't listen at {format_address(host, port)}; is the port in use? Free it, or choose another"
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host.strip("[]"), port), family=family, backlog=2048, dualstack_ipv6=host.strip("[]") == "::"
        )
    except (OSError, ValueError) as error:
        raise listen_error(host, port) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return format_address(*listener.getsockname()[:2])
