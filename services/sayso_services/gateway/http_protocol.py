"""uvicorn's faster HTTP protocol, with a limit on headers, and a cheap refusal for a flood of checks."""

from __future__ import annotations

import asyncio
import re
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sayso_services.gateway.admission import too_many
from sayso_services.gateway.problems import respond
from sayso_services.gateway.slots import Kind, Slots
from sayso_services.serving import metrics

MAX_HEADER_BYTES = 64 << 10

_CHECK = b"POST /v1/check HTTP/1.1\r\n"
_LENGTH = re.compile(rb"\r\ncontent-length: (\d{1,9})\r\n")
_NEEDS_MORE = re.compile(rb"\r\n(?:origin|expect|transfer-encoding):|\r\nconnection: close")


class LoadShedder:
    """Refuses a single check before it is parsed. Through ASGI, a refusal costs a fifth of an answer, so a
    flood would leave no time for answers, and would wait in the kernel for its refusals.
    """

    def __init__(self, slots: Slots) -> None:
        self._slots, self._arrived = slots, 0
        """Checks that were let through in this turn of the event loop, and so have no slot yet."""
        self._count = metrics.CALLS.labels("gateway", "v1/check", "429")
        response = respond(too_many(Kind.REQUESTS, slots), "/v1/check")
        head = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
        self._refusal = b"HTTP/1.1 429 Too Many Requests\r\n" + head + b"\r\n" + response.body

    def refusal_of(self, data: bytes) -> bytes | None:
        """Only for bytes that are exactly one plain check. Anything else is left to `AdmissionMiddleware`."""
        if not data.startswith(_CHECK):
            return None
        if not self._slots.is_full(Kind.REQUESTS, self._arrived):
            if not self._arrived:
                asyncio.get_running_loop().call_soon(setattr, self, "_arrived", 0)
            self._arrived += 1
            return None
        head = data[: data.find(b"\r\n\r\n") + 4].lower()
        lengths = _LENGTH.findall(head)
        if len(lengths) != 1 or len(head) + int(lengths[0]) != len(data) or _NEEDS_MORE.search(head):
            return None
        self._count.inc()
        return self._refusal


class GatewayProtocol(HttpToolsProtocol):
    def __init__(self, shedder: LoadShedder, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._shedder, self._is_between_requests = shedder, True
        self._head_bytes = 0
        """What has come with no progress in a body. It bounds trailers too."""

    def data_received(self, data: bytes) -> None:
        is_idle = self._is_between_requests and (not self.cycle or self.cycle.response_complete)
        if is_idle and not self.flow.write_paused and (refusal := self._shedder.refusal_of(data)):
            self._unset_keepalive_if_required()
            self.transport.write(refusal)
            self.on_response_complete()
            return
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"A request's headers may have at most {MAX_HEADER_BYTES:,} bytes.")

    def on_message_begin(self) -> None:
        self._is_between_requests = False
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes, self._is_between_requests = 0, True
        super().on_message_complete()
