"""Callers that write HTTP/1.1 and gRPC by hand. A library would be slower than the server under test."""

from __future__ import annotations

import asyncio
import itertools
import struct
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

Latencies = dict[str, list[float]]
"""In seconds, by outcome: "answered", "refused" or "failed"."""

_MOST_CONNECTIONS = 8_000
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM = _ACK = 1
_END_HEADERS = 4


def http_request(path: str, body: bytes) -> bytes:
    head = f"POST {path} HTTP/1.1\r\nHost: sayso\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


class Callers:
    """`send` starts one call, unless there is no connection free for it."""

    def __init__(self, address: str, requests: Sequence[bytes]) -> None:
        self.host, _, port = address.rpartition("/")[2].rpartition(":")
        self.port, self.requests = int(port), itertools.cycle(requests)
        self.latencies: Latencies = defaultdict(list)
        self.in_flight, self.repeats = 0, False
        self.transports: list[asyncio.BaseTransport] = []

    async def connect(self, calls: int) -> None:
        raise NotImplementedError

    def send(self) -> None:
        raise NotImplementedError

    def note(self, outcome: str, sent: float) -> None:
        self.latencies[outcome].append(time.perf_counter() - sent)
        self.in_flight -= 1
        if self.repeats:
            self.send()

    async def in_turn(self, callers: int, seconds: float) -> Latencies:
        """Each caller sends its next call when its last is answered."""
        await self.connect(callers)
        self.repeats = True
        for _ in range(callers):
            self.send()
        await asyncio.sleep(seconds)
        self.repeats = False
        return await self._finish()

    async def at_rate(self, rate: float, seconds: float) -> Latencies:
        """Calls leave on time, whatever became of the earlier ones. One that is 10 ms late is left out."""
        await self.connect(_MOST_CONNECTIONS)
        start, due = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < seconds:
            for _ in range(min(round(elapsed * rate) - due, round(rate / 100))):
                self.send()
            due = round(elapsed * rate)
            await asyncio.sleep(0.001)
        return await self._finish()

    async def _finish(self) -> Latencies:
        while self.in_flight:
            await asyncio.sleep(0.01)
        for transport in self.transports:
            transport.close()
        return self.latencies


class HttpCallers(Callers):
    async def connect(self, calls: int) -> None:
        self.idle: list[_HttpConnection] = []
        for _ in range(calls):
            made = await asyncio.get_running_loop().create_connection(
                lambda: _HttpConnection(self), self.host, self.port
            )
            self.transports.append(made[0])

    def send(self) -> None:
        while self.idle:
            if not (connection := self.idle.pop()).transport.is_closing():
                connection.sent = time.perf_counter()
                connection.transport.write(next(self.requests))
                self.in_flight += 1
                return


class _HttpConnection(asyncio.Protocol):
    def __init__(self, callers: HttpCallers) -> None:
        self._callers, self._read, self.sent = callers, b"", 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._callers.idle.append(self)

    def data_received(self, data: bytes) -> None:
        self._read += data
        if self._read.endswith(b"}") and b"\r\n\r\n" in self._read:
            outcome = {b"200": "answered", b"429": "refused"}.get(self._read[9:12], "failed")
            sent, self._read, self.sent = self.sent, b"", 0.0
            self._callers.idle.append(self)
            self._callers.note(outcome, sent)

    def connection_lost(self, error: Exception | None) -> None:
        if self.sent:
            self._callers.note("failed", self.sent)


class GrpcCallers(Callers, asyncio.Protocol):
    """On one HTTP/2 connection. A call that ends with no message was refused."""

    def __init__(self, address: str, method: str, messages: Sequence[bytes]) -> None:
        super().__init__(address, [struct.pack(">BI", 0, len(each)) + each for each in messages])
        fields = {":method": "POST", ":scheme": "http", ":path": method, ":authority": "sayso"}
        fields |= {"content-type": "application/grpc", "te": "trailers"}
        self._head = b"".join(
            b"\0%c%s%c%s" % (len(k), k.encode(), len(v), v.encode()) for k, v in fields.items()
        )
        self._ids, self._read, self._unsent = itertools.count(1, 2), b"", list[bytes]()
        self._sent: dict[int, float] = {}
        self._answered: set[int] = set()

    async def connect(self, calls: int) -> None:
        self._transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: self, self.host, self.port
        )
        self.transports.append(self._transport)
        window = _frame(_WINDOW_UPDATE, 0, 0, struct.pack(">I", 2**31 - 2**17))
        self._transport.write(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + _frame(_SETTINGS, 0, 0, b"") + window)
        await asyncio.sleep(0.2)

    def send(self) -> None:
        self._sent[stream := next(self._ids)] = time.perf_counter()
        self.in_flight += 1
        self._write(_frame(_HEADERS, _END_HEADERS, stream, self._head))
        self._write(_frame(_DATA, _END_STREAM, stream, next(self.requests)))

    def data_received(self, data: bytes) -> None:
        read, at = self._read + data, 0
        while len(read) - at >= 9 and (end := at + 9 + int.from_bytes(read[at : at + 3], "big")) <= len(read):
            kind, flags, stream = struct.unpack_from(">BBI", read, at + 3)
            if kind in (_SETTINGS, _PING) and not flags & _ACK:
                self._write(_frame(kind, _ACK, 0, read[at + 9 : end] if kind == _PING else b""))
            elif kind == _DATA:
                self._answered.add(stream)
            elif (kind == _RESET or (kind == _HEADERS and flags & _END_STREAM)) and stream in self._sent:
                self.note("answered" if stream in self._answered else "refused", self._sent.pop(stream))
                self._answered.discard(stream)
            at = end
        self._read = read[at:]

    def connection_lost(self, error: Exception | None) -> None:
        self.repeats = False
        while self._sent:
            self.note("failed", self._sent.popitem()[1])

    def _write(self, frame: bytes) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(frame)

    def _flush(self) -> None:
        if self._transport.is_closing():
            self.connection_lost(None)
        else:
            self._transport.write(b"".join(self._unsent))
        self._unsent = []


def _frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return len(payload).to_bytes(3, "big") + struct.pack(">BBI", kind, flags, stream) + payload
