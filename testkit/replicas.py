"""Servers behind one name, as behind a headless Service. Each that starts has a new address."""

import contextlib
import itertools

from testkit.dns import name_server
from testkit.processes import free_port, serving


class Replicas(contextlib.ExitStack):
    def __init__(self, *arguments):
        super().__init__()
        self._hosts, self._named, port = (f"127.252.0.{n}" for n in itertools.count(1)), {}, free_port()
        self._arguments = [*arguments, "--port", port, "--metrics-port", 0]
        self.address = f"dns://{self.enter_context(name_server(lambda _: [*self._named]))}/sayso.test:{port}"

    def start(self):
        """A server that the name does not list yet."""
        return self.enter_context(serving(*self._arguments, "--host", next(self._hosts)))

    def add(self, running=None):
        running = running or self.start()
        self._named[running.address.partition(":")[0]] = running
        return running

    def end(self, running, signal):
        """The name lists it until it has gone, as a stale cache would. Returns its exit status."""
        running.process.send_signal(signal)
        status = running.process.wait()
        del self._named[running.address.partition(":")[0]]
        return status
