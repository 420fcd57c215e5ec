"""What the gateway's WebSockets share. A browser sets no header, and offers its key as a subprotocol."""

from __future__ import annotations

from starlette.types import Scope
from starlette.websockets import WebSocket

_KEY_PREFIXES = ("sayso-key.", "openai-insecure-api-key.")


def offered_key(scope: Scope) -> str | None:
    offers: list[str] = scope.get("subprotocols") or []
    return next((each.partition(".")[2] for each in offers if each.startswith(_KEY_PREFIXES)), None)


async def accept(socket: WebSocket) -> None:
    """A browser that offers subprotocols needs one of them chosen."""
    offers = sorted(socket.scope.get("subprotocols") or (), key=lambda each: each.startswith(_KEY_PREFIXES))
    await socket.accept(offers[0] if offers else None)
