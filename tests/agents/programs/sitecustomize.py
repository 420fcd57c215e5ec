"""The frameworks under test may reach only loopback."""

import sys


def _refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", b"127.0.0.1", "localhost", None):
        raise OSError(f"a test may not reach {arguments[0]}")


sys.addaudithook(_refuse_other_hosts)
