"""A name server on loopback, which stands for the cluster's."""

import contextlib

from dnslib import QTYPE, RCODE, RR, A
from dnslib.server import DNSLogger, DNSServer


class _Resolver:
    def __init__(self, addresses_of):
        self._addresses_of = addresses_of

    def resolve(self, request, _handler):
        reply, name = request.reply(), request.q.qname
        if not (addresses := self._addresses_of(str(name).rstrip(".").lower())):
            reply.header.rcode = RCODE.NXDOMAIN
        elif request.q.qtype == QTYPE.A:
            reply.add_answer(*(RR(name, rdata=A(address), ttl=0) for address in addresses))
        return reply


@contextlib.contextmanager
def name_server(addresses_of):
    """Yields its own `HOST:PORT`."""
    server = DNSServer(_Resolver(addresses_of), "127.0.0.1", 0, logger=DNSLogger(logf=lambda _: None))
    server.start_thread()
    try:
        yield f"127.0.0.1:{server.server.server_address[1]}"
    finally:
        server.stop()
        server.server.server_close()
